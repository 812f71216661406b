// A project is foreign from its first import until a checkout claims it. Only foreign projects are
// ever folded into others, since no run can be recording for them.
#include "store/projects.h"

#include "base/message.h"
#include "base/text.h"
#include "store/known.h"
#include "store/merge.h"

static const char OWN[] = "project ", FOREIGN[] = "foreign ";

Digest store_suite_id(Digest project, const char *name) {
  Digester *digester = digester_new();
  digester_add(digester, digest_bytes(&project));
  digester_add(digester, bytes_of_text(name));
  return digester_finish(digester);
}

static Bytes key_of(Txn *txn, const char *kind, Digest project) {
  return key_join(txn->arena, bytes_of_text(kind), digest_bytes(&project));
}

static Winnow__KnownProject *get(Txn *txn, const char *kind, Digest project, Arena *arena) {
  return txn_get_message(txn, SHELF_META, key_of(txn, kind, project),
                         &winnow__known_project__descriptor, arena);
}

static bool is_foreign(Txn *txn, Digest project) {
  return txn_has(txn, SHELF_META, key_of(txn, FOREIGN, project));
}

typedef LIST(Digest) ProjectList;

static ProjectList list_projects(Txn *txn, const char *kind) {
  Bytes prefix = bytes_of_text(kind);
  KeyList keys = txn_keys(txn, SHELF_META, prefix, txn->arena);
  ProjectList projects = {0};
  Digest project;
  LIST_EACH (key, keys)
    if (digest_from_bytes((Bytes){key->data + prefix.size, key->size - prefix.size}, &project))
      LIST_PUSH(txn->arena, &projects, project);
  return projects;
}

static void learn(Txn *txn, const char *kind, Digest project, const Winnow__KnownProject *news) {
  const Winnow__KnownProject *known = get(txn, kind, project, txn->arena);
  if (!known_covers(known, news))
    txn_put_message(
        txn, SHELF_META, key_of(txn, kind, project),
        known_join(known ? known : MESSAGE_NEW(txn->arena, known_project), news, txn->arena));
}

static const char *kind_of(Txn *txn, Digest project) {
  return is_foreign(txn, project) ? FOREIGN : OWN;
}

static bool project_of_mark(Txn *txn, Bytes mark, Digest *out) {
  return digest_from_bytes(txn_get(txn, SHELF_MARKS, mark), out);
}

// Lets the marks of one project stand for another, or for none.
static void repoint_marks(Txn *txn, Digest from, const Digest *to) {
  KeyList marks = txn_keys(txn, SHELF_MARKS, (Bytes){0}, txn->arena);
  Digest project;
  LIST_EACH (mark, marks) {
    if (!project_of_mark(txn, *mark, &project) || !digest_equal(project, from))
      continue;
    if (to)
      txn_put(txn, SHELF_MARKS, *mark, digest_bytes(to));
    else
      txn_delete(txn, SHELF_MARKS, *mark);
  }
}

static Timeline timeline_of(Txn *txn, Digest project, const char *suite_name) {
  Digest suite = store_suite_id(project, suite_name);
  return records_timeline(txn, digest_bytes(&suite));
}

static void fold(Txn *txn, Digest foreign, Digest into, bool keeps_marks) {
  Winnow__KnownProject *known = get(txn, FOREIGN, foreign, txn->arena);
  if (!known)
    return;
  for (size_t i = 0; i < known->n_suites; i++) {
    Timeline timeline = timeline_of(txn, foreign, known->suites[i]);
    LIST_EACH (moment, timeline)
      merge_move(txn, moment->recording, store_suite_id(into, known->suites[i]));
  }
  if (known->n_lasting_marks || known->n_recent_marks)
    repoint_marks(txn, foreign, keeps_marks ? &into : NULL);
  if (!keeps_marks)
    known->n_lasting_marks = known->n_recent_marks = 0;
  learn(txn, kind_of(txn, into), into, known);
  txn_delete(txn, SHELF_META, key_of(txn, FOREIGN, foreign));
}

// Finds the first project of `marks` that is not foreign, or else the first. `others` gets the
// foreign ones besides it.
static bool find_project(Txn *txn, MarkList marks, Digest *out, ProjectList *others) {
  ProjectList foreign = {0};
  bool has_own = false;
  Digest project;
  LIST_EACH (mark, marks) {
    if (!project_of_mark(txn, bytes_of_field(*mark), &project))
      continue;
    if (is_foreign(txn, project)) {
      LIST_PUSH(txn->arena, &foreign, project);
    } else if (!has_own) {
      *out = project;
      has_own = true;
    }
  }
  if (!has_own && foreign.count)
    *out = foreign.items[0];
  *others = (ProjectList){0};
  LIST_EACH (other, foreign)
    if (!digest_equal(*other, *out))
      LIST_PUSH(txn->arena, others, *other);
  return has_own || foreign.count;
}

static bool unite(Txn *txn, MarkList marks, Digest *out) {
  ProjectList others;
  bool found = find_project(txn, marks, out, &others);
  LIST_EACH (other, others)
    fold(txn, *other, *out, true);
  return found;
}

Digest projects_receive(Txn *txn, const Winnow__Provenance *provenance, Bytes recording) {
  MarkList marks = known_join_marks(MARKS(provenance, lasting_marks),
                                    MARKS(provenance, recent_marks), SIZE_MAX, txn->arena);
  Digest project = digest_of(recording);
  const char *kind = unite(txn, marks, &project) ? kind_of(txn, project) : FOREIGN;
  LIST_EACH (mark, marks)
    if (!txn_has(txn, SHELF_MARKS, bytes_of_field(*mark)))
      txn_put(txn, SHELF_MARKS, bytes_of_field(*mark), digest_bytes(&project));
  Winnow__KnownProject *news = MESSAGE_NEW(txn->arena, known_project);
  news->lasting_marks = provenance->lasting_marks;
  news->n_lasting_marks = provenance->n_lasting_marks;
  news->recent_marks = provenance->recent_marks;
  news->n_recent_marks = provenance->n_recent_marks;
  MESSAGE_PUSH(txn->arena, news, suites, provenance->suite_name);
  learn(txn, kind, project, news);
  return store_suite_id(project, provenance->suite_name);
}

static MarkList digest_marks(TextList texts, Arena *arena) {
  MarkList marks = {0};
  LIST_EACH (text, texts)
    LIST_PUSH(arena, &marks, field_of_bytes(arena, key_of_text(arena, *text)));
  return marks;
}

bool store_unite_projects(Store *store, TextList marks, Error *err) {
  Digest project;
  ProjectList others;
  Txn txn = txn_read(store);
  find_project(&txn, digest_marks(marks, txn.arena), &project, &others);
  if (!txn_end(&txn, err))
    return false;
  if (!others.count)
    return true;
  txn = txn_write(store);
  do
    unite(&txn, digest_marks(marks, txn.arena), &project);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

static void claim(Txn *txn, Digest project, const Winnow__KnownProject *news) {
  const Winnow__KnownProject *imported = get(txn, FOREIGN, project, txn->arena);
  if (imported)
    learn(txn, OWN, project, imported);
  txn_delete(txn, SHELF_META, key_of(txn, FOREIGN, project));
  learn(txn, OWN, project, news);
}

static bool note(Store *store, Digest project, const Winnow__KnownProject *news, Error *err) {
  Txn txn = txn_read(store);
  bool is_known = known_covers(get(&txn, OWN, project, txn.arena), news);
  if (!txn_end(&txn, err))
    return false;
  if (is_known)
    return true;
  txn = txn_write(store);
  do
    claim(&txn, project, news);
  while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

bool store_note_project(Store *store, Digest project, const Sighting *sighting, Error *err) {
  Arena *arena = arena_new();
  Winnow__KnownProject *news = MESSAGE_NEW(arena, known_project);
  news->lasting_marks = digest_marks(sighting->lasting, arena).items;
  news->n_lasting_marks = sighting->lasting.count;
  news->recent_marks = digest_marks(sighting->recent, arena).items;
  news->n_recent_marks = sighting->recent.count;
  MESSAGE_PUSH(arena, news, checkouts, (char *)sighting->checkout);
  bool ok = note(store, project, news, err);
  arena_free(arena);
  return ok;
}

bool store_note_suite(Store *store, Digest project, const char *name, Error *err) {
  Winnow__KnownProject news = WINNOW__KNOWN_PROJECT__INIT;
  news.suites = (char **)&name;
  news.n_suites = 1;
  return note(store, project, &news, err);
}

bool store_get_project(Store *store, Digest id, Arena *arena, Winnow__KnownProject **out,
                       Error *err) {
  Txn txn = txn_read(store);
  *out = get(&txn, OWN, id, arena);
  return txn_end(&txn, err);
}

static bool is_marked(const Winnow__KnownProject *known) {
  return known && (known->n_lasting_marks || known->n_recent_marks);
}

typedef struct Adoption {
  const char *suite_name;
  Likeness *is_alike;
  const void *context;
} Adoption;

// One that has lost all its recordings goes to whoever asks first, which is the end of it.
static bool is_alike(Txn *txn, Digest foreign, const Winnow__KnownProject *known,
                     const Adoption *adoption) {
  if (!text_list_has(&TEXTS(known, suites), adoption->suite_name))
    return false;
  Timeline timeline = timeline_of(txn, foreign, adoption->suite_name);
  if (!timeline.count)
    return !is_marked(known);
  Arena *arena = arena_new();
  const Winnow__Snapshot *snapshot =
      txn_get_message(txn, SHELF_BLOBS, digest_bytes(&timeline.items[timeline.count - 1].snapshot),
                      &winnow__snapshot__descriptor, arena);
  bool alike = snapshot && adoption->is_alike(adoption->context, snapshot);
  arena_free(arena);
  return alike;
}

static ProjectList find_adoptable(Txn *txn, Digest project, const Adoption *adoption) {
  ProjectList foreign = list_projects(txn, FOREIGN), found = {0};
  bool is_own_marked = is_marked(get(txn, OWN, project, txn->arena));
  LIST_EACH (each, foreign) {
    const Winnow__KnownProject *known = get(txn, FOREIGN, *each, txn->arena);
    if (known && !(is_own_marked && is_marked(known)) && is_alike(txn, *each, known, adoption))
      LIST_PUSH(txn->arena, &found, *each);
  }
  return found;
}

bool store_adopt_projects(Store *store, Digest project, const char *suite_name, Likeness *likeness,
                          const void *context, Error *err) {
  const Adoption adoption = {suite_name, likeness, context};
  Txn txn = txn_read(store);
  bool any = find_adoptable(&txn, project, &adoption).count > 0;
  if (!txn_end(&txn, err))
    return false;
  if (!any)
    return true;
  txn = txn_write(store);
  do {
    ProjectList found = find_adoptable(&txn, project, &adoption);
    LIST_EACH (foreign, found)
      fold(&txn, *foreign, project, false);
  } while (txn_must_repeat(&txn));
  return txn_end(&txn, err);
}

static void add_owners(Txn *txn, const char *kind, Arena *arena, Table *owners) {
  ProjectList projects = list_projects(txn, kind);
  LIST_EACH (project, projects) {
    const Winnow__KnownProject *known = get(txn, kind, *project, arena);
    for (size_t i = 0; known && i < known->n_suites; i++) {
      Digest suite = store_suite_id(*project, known->suites[i]);
      table_enter(arena, owners, digest_bytes(&suite))->value =
          arena_copy(arena, &(SuiteOwner){*project, known->suites[i], known}, sizeof(SuiteOwner));
    }
  }
}

Table projects_by_suite(Txn *txn, Arena *arena) {
  Table owners = {0};
  add_owners(txn, OWN, arena, &owners);
  add_owners(txn, FOREIGN, arena, &owners);
  return owners;
}
