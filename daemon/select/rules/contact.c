#include "select/rules/contact.h"

#include "select/rules/looks.h"

Contact contact_find(Impact *impact, Reader *recording, Arena *arena) {
  Table inspected = looks_find_changed(impact, recording, arena);
  return (Contact){impact, inspected, threats_find(impact, recording, arena)};
}

static void add_named(const RecordingIndex *index, const char *name, Arena *arena, Bitset *out) {
  IdList facts = index_facts_named(index, name);
  LIST_EACH (fact, facts)
    bitset_add(arena, out, *fact);
}

Bitset contact_suspects(const Contact *contact, const RecordingIndex *index, Arena *arena) {
  Bitset suspects = {0};
  TextList heirs = impact_heirs(contact->impact);
  LIST_EACH (heir, heirs)
    add_named(index, *heir, arena, &suspects);
  TABLE_EACH (entry, contact->inspected)
    add_named(index, (const char *)entry->key.data, arena, &suspects);
  for (uint32_t fact = impact_may_dangle(contact->impact) ? index->facts.count : 0; fact-- > 0;)
    if (index->kinds[fact] != FACT(BLOCK) && index->kinds[fact] != FACT(CALL))
      bitset_add(arena, &suspects, fact);
  return suspects;
}

const Cause *contact_on_fact(const Contact *contact, const Winnow__Fact *fact, Arena *arena) {
  const Cause *cause = impact_on_fact(contact->impact, fact);
  if (!cause)
    cause = looks_on_scan(contact->impact, fact, arena);
  return cause || fact->kind != FACT(USE) ? cause : table_get(&contact->inspected, fact->name);
}

const Change *contact_harmless(const Contact *contact, Winnow__Fact__Kind kind, uint32_t method) {
  return kind == FACT(BLOCK) ? threats_harmless(&contact->threats, method) : NULL;
}
