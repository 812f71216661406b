#include "prove/sites.h"

#include "base/text.h"

static const char *name_of(const char *side, const Winnow__Place *site, Arena *arena) {
  const Winnow__Method *method = site->method;
  return text_format(arena, "%s %s.%s%s %u", side, method->owner, method->name, method->descriptor,
                     site->pc);
}

static bool keep_partner(Sites *sites, const char *site, const char *partner, Arena *arena) {
  if (!table_has(&sites->partners, site))
    table_put(arena, &sites->partners, site, partner);
  return text_equal(table_get(&sites->partners, site), partner);
}

bool sites_add(Sites *sites, const Winnow__Proof *proof, Arena *arena) {
  bool agrees = true;
  for (size_t i = 0; i < proof->n_site_pairs; i++) {
    const char *old = name_of("old", proof->site_pairs[i]->old_site, arena);
    const char *new = name_of("new", proof->site_pairs[i]->new_site, arena);
    agrees &= keep_partner(sites, old, new, arena) && keep_partner(sites, new, old, arena);
  }
  return agrees;
}
