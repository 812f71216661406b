#include "select/rules/contact.h"

#include "select/rules/looks.h"

Contact contact_find(Impact *impact, const Recording *recording, Arena *arena) {
  Table inspected = looks_find_changed(impact, recording, arena);
  return (Contact){impact, inspected, threats_find(impact, recording, arena)};
}

const Cause *contact_on_fact(const Contact *contact, const Winnow__Fact *fact, Arena *arena) {
  const Cause *cause = impact_on_fact(contact->impact, fact);
  if (!cause)
    cause = looks_on_scan(contact->impact, fact, arena);
  return cause || fact->kind != FACT(USE) ? cause : table_get(&contact->inspected, fact->name);
}

const Change *contact_harmless(const Contact *contact, const Winnow__Fact *fact) {
  return fact->kind == FACT(BLOCK) ? contact->threats.harmless[fact->method] : NULL;
}
