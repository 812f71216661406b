#include "prove/remember.h"

#include "base/message.h"

Digest remember_key(const Mapping *mapping, const ProverOptions *options, const Member *old,
                    const Member *new) {
  uint64_t settings[] = {mapping_hash(mapping), options->keep_edges, options->step_budget};
  const char *texts[] = {old->owner->name, old->name, old->descriptor,
                         new->owner->name, new->name, new->descriptor};
  Digester *digester = digester_new();
  digester_add(digester, digest_bytes(&options->memory->libraries));
  digester_add(digester, (Bytes){(const uint8_t *)settings, sizeof settings});
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    Bytes text = bytes_of_text(texts[i]);
    digester_add(digester, (Bytes){text.data, text.size + 1});
  }
  return digester_finish(digester);
}

static void add_class(Digester *digester, const Program *program, const char *name) {
  const ProgramEntry *entry = program_entry(program, name);
  digester_add(digester, digest_bytes(entry ? &entry->digest : &(Digest){0}));
}

// A class counts on both sides, since whether its members have counterparts is consulted too.
static Digest digest_consulted(const Mapping *mapping, const Winnow__RememberedProof *remembered,
                               Arena *arena) {
  Digester *digester = digester_new();
  for (size_t i = 0; i < remembered->n_consulted; i++) {
    const Winnow__RememberedProof__Consulted *consulted = remembered->consulted[i];
    Side side = consulted->is_new ? SIDE_NEW : SIDE_OLD;
    const char *other = mapping_class_name(mapping, side, consulted->name);
    add_class(digester, mapping_program(mapping, side), consulted->name);
    add_class(digester, mapping_program(mapping, side_opposite(side)), other ? other : "");
    Table below = {0};
    if (consulted->subtypes)
      program_subtypes(mapping_program(mapping, side), consulted->name, arena, &below);
    digester_add(digester, (Bytes){(const uint8_t *)&below.entries.count, sizeof(size_t)});
    TABLE_EACH (subtype, below)
      add_class(digester, mapping_program(mapping, side), (const char *)subtype->key.data);
  }
  return digester_finish(digester);
}

const Winnow__Proof *remember_recall(const ProofMemory *memory, const Mapping *mapping, Digest key,
                                     Arena *arena) {
  Bytes packed = memory->recall(memory->context, key, arena);
  const Winnow__RememberedProof *remembered =
      packed.data ? message_unpack(arena, &winnow__remembered_proof__descriptor, packed) : NULL;
  if (!remembered)
    return NULL;
  Digest now = digest_consulted(mapping, remembered, arena);
  return bytes_equal(digest_bytes(&now), bytes_of_field(remembered->digest)) ? remembered->proof
                                                                             : NULL;
}

static void list_consulted(Winnow__RememberedProof *remembered, const Table *names, Side side,
                           bool subtypes, Arena *arena) {
  TABLE_EACH (entry, *names) {
    Winnow__RememberedProof__Consulted *consulted = MESSAGE_NEW(arena, remembered_proof__consulted);
    consulted->is_new = side == SIDE_NEW;
    consulted->name = (char *)entry->key.data;
    consulted->subtypes = subtypes;
    MESSAGE_PUSH(arena, remembered, consulted, consulted);
  }
}

void remember_proof(const ProofMemory *memory, const World *world, Digest key,
                    const Winnow__Proof *proof) {
  Arena *arena = world->terms->arena;
  Winnow__RememberedProof *remembered = MESSAGE_NEW(arena, remembered_proof);
  remembered->proof = (Winnow__Proof *)proof;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    if (mapping_program(world->mapping, side)->failed)
      return;
    list_consulted(remembered, &world->consulted[side], side, false, arena);
    list_consulted(remembered, &world->consulted_below[side], side, true, arena);
  }
  Digest digest = digest_consulted(world->mapping, remembered, arena);
  remembered->digest = field_of_bytes(arena, digest_bytes(&digest));
  memory->remember(memory->context, key, message_pack(arena, remembered));
}
