#include "select/share/share.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/share/import.h"
#include "select/share/plan.h"
#include "select/suite/project.h"

struct Sharing {
  Store *store;
  Importer *importer;
  Arena *export_arena; // NULL between exports.
  Exporter *exporter;
  bool is_of_object; // Whose name promises all of its items.
  uint64_t nameless;
  Arena *plan_arena;
  Table plan; // Of the last push.
};

static void end_export(Sharing *sharing) {
  arena_free(sharing->export_arena);
  sharing->export_arena = NULL;
  sharing->exporter = NULL;
  sharing->nameless = 0;
}

// An export may be of one of the plan's objects.
static void end_plan(void *resource) {
  Sharing *sharing = resource;
  end_export(sharing);
  arena_free(sharing->plan_arena);
  sharing->plan_arena = NULL;
  sharing->plan = (Table){0};
}

Sharing *sharing_new(Store *store, Arena *arena) {
  Sharing *sharing = ARENA_NEW(arena, Sharing);
  *sharing = (Sharing){.store = store, .importer = importer_new(store, arena)};
  arena_defer(arena, end_plan, sharing);
  return sharing;
}

// An empty `folder` stands for every project.
static bool take_stock(Store *store, const char *folder, Arena *arena, Stock *out, Error *err) {
  Project project;
  if (!*folder)
    return stock_take(store, NULL, arena, out, err);
  return project_open(store, folder, arena, &project, err) &&
         stock_take(store, &project.id, arena, out, err);
}

static bool list_items(Sharing *sharing, const Winnow__ShareRequest__Export *request, ItemList *out,
                       Error *err) {
  Arena *arena = sharing->export_arena;
  if (*request->object) {
    const ItemList *planned = table_get(&sharing->plan, request->object);
    if (planned)
      *out = *planned;
    return planned || error_set(err, ERROR_BAD_INPUT, "no plan names '%s'", request->object);
  }
  Stock stock;
  if (!take_stock(sharing->store, request->folder, arena, &stock, err))
    return false;
  sharing->nameless = stock.nameless;
  return export_list_stock(sharing->store, &stock, arena, out, err);
}

static bool begin_export(Sharing *sharing, const Winnow__ShareRequest__Export *request,
                         Error *err) {
  end_export(sharing);
  sharing->export_arena = arena_new();
  sharing->is_of_object = *request->object;
  ItemList items = {0};
  if (!list_items(sharing, request, &items, err))
    return false;
  sharing->exporter = exporter_new(sharing->store, items, sharing->export_arena);
  return true;
}

static bool give_piece(Sharing *sharing, Arena *arena, Winnow__ShareResponse *out, Error *err) {
  if (!sharing->exporter)
    return error_set(err, ERROR_BAD_INPUT, "this connection has begun no export");
  bool ok = exporter_next(sharing->exporter, arena, out, err);
  out->left_out = sharing->is_of_object ? exporter_count_missing(sharing->exporter)
                                        : out->left_out + sharing->nameless;
  if (!ok || out->is_last)
    end_export(sharing);
  return ok;
}

static TextList listing_of(const Winnow__ShareRequest__Plan *request) {
  return (TextList){(const char **)request->objects, request->n_objects, request->n_objects};
}

// Gives "" if the folder is in no repository, and no tests have run there.
static bool find_scope(Store *store, const char *folder, Arena *arena, const char **out,
                       Error *err) {
  Project project;
  Winnow__KnownProject *known = NULL;
  if (!project_open(store, folder, arena, &project, err) ||
      !store_get_project(store, project.id, arena, &known, err))
    return false;
  bool is_project = !known || known->n_recent_marks || known->n_suites ||
                    folder_exists(path_join(arena, project.root, ".git"));
  *out = is_project ? folder : "";
  return true;
}

static bool answer_push(Sharing *sharing, const Winnow__ShareRequest__Plan *request, Arena *arena,
                        Winnow__ShareResponse *out, Error *err) {
  end_plan(sharing);
  sharing->plan_arena = arena_new();
  Stock stock;
  const char *scope = "";
  if ((!request->all && !find_scope(sharing->store, request->folder, arena, &scope, err)) ||
      !take_stock(sharing->store, scope, sharing->plan_arena, &stock, err) ||
      !plan_push(sharing->store, &stock, listing_of(request), sharing->plan_arena, &sharing->plan,
                 err))
    return false;
  TABLE_EACH (entry, sharing->plan)
    MESSAGE_PUSH(arena, out, objects, text_copy(arena, (const char *)entry->key.data));
  out->recordings = stock.holdings.count;
  out->left_out = stock.nameless;
  return true;
}

static bool answer_pull(const Sharing *sharing, const Winnow__ShareRequest__Plan *request,
                        Arena *arena, Winnow__ShareResponse *out, Error *err) {
  const Config *config = NULL;
  if (!request->all && !config_read(project_root(request->folder, arena), arena, &config, err))
    return false;
  Expiry expiry = config ? config_expiry(config) : (Expiry){UINT32_MAX, UINT32_MAX};
  TextList objects = {0};
  bool ok =
      plan_pull(sharing->store, request->step, listing_of(request), expiry, arena, &objects, err);
  out->objects = (char **)objects.items;
  out->n_objects = objects.count;
  return ok;
}

static bool answer_plan(Sharing *sharing, const Winnow__ShareRequest__Plan *request, Arena *arena,
                        Winnow__ShareResponse *out, Error *err) {
  if (*request->folder != '/')
    return error_set(err, ERROR_BAD_INPUT, "the caller's folder must be an absolute path");
  if ((unsigned)request->step > WINNOW__SHARE_REQUEST__PLAN__STEP__PULL_RECORDINGS)
    return error_set(err, ERROR_BAD_INPUT, "the plan is for an unknown step");
  return request->step == WINNOW__SHARE_REQUEST__PLAN__STEP__PUSH
             ? answer_push(sharing, request, arena, out, err)
             : answer_pull(sharing, request, arena, out, err);
}

bool sharing_answer(Sharing *sharing, const Winnow__ShareRequest *request, Arena *arena,
                    Winnow__ShareResponse *out, Error *err) {
  switch (request->body_case) {
  case WINNOW__SHARE_REQUEST__BODY_BEGIN_EXPORT:
    return begin_export(sharing, request->begin_export, err) &&
           give_piece(sharing, arena, out, err);
  case WINNOW__SHARE_REQUEST__BODY_MORE:
    return give_piece(sharing, arena, out, err);
  case WINNOW__SHARE_REQUEST__BODY_IMPORT_PIECE:
    return importer_take(sharing->importer, request->import_piece, out, err);
  case WINNOW__SHARE_REQUEST__BODY_PLAN:
    return answer_plan(sharing, request->plan, arena, out, err);
  default:
    return error_set(err, ERROR_BAD_INPUT, "the request to share is of an unknown kind");
  }
}
