#include "select/rules/past.h"

#include "base/cancel.h"
#include "base/message.h"
#include "select/propose.h"
#include "select/rules/successors.h"

struct Pasts {
  const Suite *suite;
  bool proves;
  Arena *arena;
  ProofMemory proofs;
  Table pasts;   // By id.
  Table classes; // By digest. Most are the same in all earlier snapshots, and are read once.
};

static Bytes recall_proof(void *files, Digest key, Arena *arena) {
  return file_cache_get_note(files, key, "proof", arena);
}

static void remember_proof(void *files, Digest key, Bytes proof) {
  file_cache_put_note(files, key, "proof", proof);
}

static Digest digest_environment(const Winnow__Snapshot *snapshot) {
  Digester *digester = digester_new();
  for (size_t i = 0; i < snapshot->n_environment; i++)
    digester_add(digester, bytes_of_field(snapshot->environment[i]->digest));
  return digester_finish(digester);
}

Pasts *pasts_new(const Suite *suite, bool proves, Arena *arena) {
  Pasts pasts = {
      suite, proves, arena,
      .proofs = {suite->files, recall_proof, remember_proof, digest_environment(suite->snapshot)}};
  return arena_copy(arena, &pasts, sizeof pasts);
}

void pasts_watch(const Pasts *pasts, Past *past) {
  pasts->suite->program->consulted = past ? &past->consulted : NULL;
}

static bool read_once(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  Pasts *pasts = program->reader;
  TableEntry *slot = table_enter(pasts->arena, &pasts->classes, digest_bytes(&entry->digest));
  const Class *class = slot->value;
  if (!class && !blobs_read_class(&pasts->suite->blobs, entry, pasts->arena, &class, err))
    return false;
  *out = slot->value = (void *)class;
  return true;
}

static Impact *find_impact(Pasts *pasts, const Winnow__Snapshot *earlier, ChangeSet *set) {
  Arena *arena = pasts->arena;
  if (!pasts->proves)
    return impact_new(set, mapping_new(set->pairing, NULL, 0, arena), NULL, arena);
  Arena *sources = arena_new();
  const Winnow__Snapshot *snapshots[] = {earlier, pasts->suite->snapshot};
  SuccessorList successors = {0};
  if (propose_has_room(set))
    successors = successors_between(&pasts->suite->blobs, snapshots, sources);
  const Mapping *mapping = propose_mapping(set, successors, arena);
  arena_free(sources);
  Prover *prover = prover_new(mapping, (ProverOptions){.memory = &pasts->proofs}, arena);
  return impact_new(set, mapping, prover, arena);
}

static bool compare_with(Pasts *pasts, Digest id, Past *past, Error *err) {
  const Suite *suite = pasts->suite;
  const Winnow__Snapshot *snapshot;
  Program *program;
  if (!suite_load_snapshot(suite, id, pasts->arena, &snapshot, &program, err))
    return false;
  program->read = read_once;
  program->reader = pasts;
  const char *difference = suite_environment_difference(suite, snapshot, pasts->arena);
  if (difference) {
    past->cause = cause_new(pasts->arena, CAUSE(ENVIRONMENT), "%s", difference);
    return true;
  }
  ChangeSet *set;
  if (!cancel_check(err) || !changes_find(program, suite->program, pasts->arena, &set, err) ||
      !cancel_check(err))
    return false;
  pasts_watch(pasts, past);
  LIST_EACH (change, set->changes)
    if ((*change)->kind != CHANGE_CM && (*change)->new_class)
      program_entry(suite->program, (*change)->new_class->name);
  past->impact = find_impact(pasts, snapshot, set);
  pasts_watch(pasts, NULL);
  past->cause = impact_on_all(past->impact);
  return impact_check(past->impact, err);
}

Past *pasts_get(Pasts *pasts, Bytes snapshot) {
  TableEntry *slot = table_enter(pasts->arena, &pasts->pasts, snapshot);
  if (slot->value)
    return slot->value;
  Past *past = slot->value = ARENA_NEW(pasts->arena, Past);
  Digest id = {0};
  Error err;
  bool is_today = digest_from_bytes(snapshot, &id) && digest_equal(id, pasts->suite->snapshot_id);
  if (!is_today && !compare_with(pasts, id, past, &err))
    *past = (Past){.cause = cause_new(pasts->arena, CAUSE(DOUBT), "%s", err.message)};
  return past;
}
