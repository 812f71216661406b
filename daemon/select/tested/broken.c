#include "select/tested/broken.h"

#include <fnmatch.h>

#include "base/message.h"
#include "base/text.h"
#include "model/names.h"
#include "select/tested/stale_uses.h"
#include "source/lexer.h"
#include "source/shape.h"

// One file of the new version.
typedef struct Walk {
  const Losses *losses;
  CompiledUses compiled;
  Unit old_unit;  // The same file, among the old sources.
  Table reported; // A set: each test is told of each subject once.
  Winnow__TestReport *report;
  Arena *answer_arena;
} Walk;

static bool is_test_source(const SourceFile *file) {
  static const char *const frameworks[] = {"org.junit", "junit.", "org.testng"};
  LIST_EACH (import, file->skim.imports)
    for (size_t i = 0; i < COUNT_OF(frameworks); i++)
      if (text_starts_with(import->name, frameworks[i]))
        return true;
  return fnmatch("@(test?(s)|?(*/)src/@(it|*([!/])[Tt]est*([!/])))/*", file->path, FNM_EXTMATCH) ==
         0;
}

// A constructor is called by its class's name, or by none.
static bool may_use_losses(const SourceFile *file, const Losses *losses, Arena *scratch) {
  if (losses->packages.entries.count || table_has(&losses->names, "<init>"))
    return true;
  for (const Token *token = lexer_split(file->text.data, file->text.size, scratch);
       token->kind != TOKEN_END; token++)
    if (table_find(&losses->names, (Bytes){(const uint8_t *)token->start, token->size}))
      return true;
  return false;
}

static void report(Walk *walk, const char *test, const Node *node, Loss loss) {
  Arena *arena = walk->answer_arena, *scratch = walk->compiled.arena;
  if (!table_add(scratch, &walk->reported, text_format(scratch, "%s %s", test, loss.subject)))
    return;
  Winnow__BrokenUse *use = MESSAGE_NEW(arena, broken_use);
  use->test = text_copy(arena, test);
  use->file = text_copy(arena, walk->old_unit.file->path);
  use->line = node->line;
  use->subject = text_copy(arena, loss.subject);
  use->problem = text_copy(arena, loss.problem);
  MESSAGE_PUSH(arena, walk->report, broken, use);
}

static const char *test_name(const Context *context, const Node *piece) {
  const Skim *skim = &context->scope.unit->file->skim;
  const SkimmedType *type = context->scope.type ? context->scope.type : skim->types.items[0];
  const char *name = name_dotted(context->scratch, type->name);
  if (!node_is(piece, "method_declaration"))
    return name;
  return text_format(context->scratch, "%s#%s", name,
                     node_text(node_field(piece, "name"), context->scratch));
}

static void inspect(Walk *walk, const Context *outer, const Node *piece) {
  Context context = context_inside(outer, piece);
  Inspection inspection = {walk->losses, &walk->compiled, typing_start(&context, piece),
                           (Scope){&walk->old_unit, context.scope.type}};
  for (const Node *node = piece; node != node_end(piece); node++) {
    Loss loss = stale_use_at(&inspection, node);
    if (loss.subject)
      report(walk, test_name(&context, piece), node, loss);
  }
}

// Ends at the depth where the index no longer knows member classes.
static void walk_members(Walk *walk, const Context *context, const Node *holder) {
  Unit *unit = context->scope.unit;
  NodeList members = shape_members(holder, context->scratch);
  LIST_EACH (each, members) {
    const Node *member = *each;
    if (!shape_is_type(member)) {
      if (!node_is(member, "package_declaration"))
        inspect(walk, context, member);
      continue;
    }
    const SourceType *type =
        index_type_in(unit, index_name_of(unit, context->scope.type, member, context->scratch));
    if (!type)
      continue;
    Context inside = context_inside(context, member);
    inside.scope.type = type->skimmed;
    NODE_EACH (part, member)
      if (part->descendants && !text_equal(part->field, "body"))
        inspect(walk, &inside, part);
    walk_members(walk, &inside, member);
  }
}

void broken_find(Comparison *comparison, const History *history, Winnow__TestReport *report) {
  Losses losses = losses_find(comparison);
  Table old_files = {0};
  LIST_EACH (file, comparison->builds[SIDE_OLD].sources)
    table_put(comparison->arena, &old_files, (*file)->path, *file);
  LIST_EACH (unit, losses.indexes[SIDE_NEW]->units) {
    const SourceFile *file = (*unit)->file;
    Arena *scratch = arena_new();
    Walk walk = {.losses = &losses,
                 .compiled = {comparison,
                              history,
                              {table_get(&old_files, file->path), file},
                              .arena = scratch},
                 .old_unit = {.file = file, .index = losses.indexes[SIDE_OLD]},
                 .report = report,
                 .answer_arena = comparison->answer_arena};
    Context context = {.scope = {*unit, NULL}, .arena = scratch, .scratch = scratch};
    const Node *root;
    Error ignored;
    if (file->skim.types.count && is_test_source(file) && may_use_losses(file, &losses, scratch) &&
        syntax_parse(file->path, &file->text, scratch, &root, &ignored))
      walk_members(&walk, &context, root);
    arena_free(scratch);
  }
}
