#include "prove/referrers.h"

#include <string.h>

#include "base/text.h"
#include "change/references.h"
#include "classfile/classfile.h"

typedef LIST(const Member *) Methods;

// The methods with code of the classes that have `text` in their constant pools.
static Methods find_candidates(Program *program, const char *text, Arena *arena) {
  Methods methods = {0};
  TABLE_EACH (entry, program->entries) {
    const Class *class = program_class(program, (const char *)entry->key.data);
    if (class && classfile_has_text(class, text))
      LIST_EACH (method, class->methods)
        if (method->code)
          LIST_PUSH(arena, &methods, method);
  }
  return methods;
}

typedef struct Search {
  const char *text;
  bool names_class, has_literal, has_site, reflects, gets_class, reads_name;
} Search;

static void search_constant(const Constant *constant, void *context) {
  Search *search = context;
  const char *owner = constant->owner ? constant->owner : "";
  search->gets_class |= text_equal(constant->name, "getClass");
  search->reads_name |= text_equal(owner, "java/lang/Class") && constant->name &&
                        (strstr(constant->name, "Name") || strstr(constant->name, "Resource") ||
                         text_equal(constant->name, "getPackage"));
  search->has_site |=
      constant->kind == CONSTANT_CALL_SITE && text_equal(constant->name, search->text);
  search->names_class |= text_equal(owner, search->text);
  search->has_literal |=
      constant->kind == CONSTANT_STRING && text_equal(constant->text, search->text);
  search->reflects |=
      constant->name && (text_starts_with(owner, "java/lang/Class") ||
                         text_equal(owner, "java/lang/invoke/MethodHandles$Lookup") ||
                         text_ends_with(owner, "FieldUpdater"));
}

static Search search_method(Program *program, const Member *method, const char *text,
                            Arena *arena) {
  Search search = {.text = text};
  const Code *code;
  if (references_decode(method, arena, &code, &program->failure))
    references_visit(code, search_constant, &search);
  else
    program->failed = true;
  return search;
}

ReferrerList referrers_of_member(Program *program, const Member *member, Arena *arena) {
  Arena *scratch = arena_new();
  ReferrerList found = {0};
  Methods candidates = find_candidates(program, member->name, scratch);
  LIST_EACH (method, candidates) {
    bool implements = member_has(member, ACC_ABSTRACT) &&
                      search_method(program, *method, member->name, scratch).has_site;
    Referrer referrer = {implements ? *method : NULL, false};
    ReferenceList references = references_of(program, *method, scratch);
    LIST_EACH (reference, references)
      if (reference_may_reach(program, reference, member))
        referrer = (Referrer){*method, referrer.has_handle || reference->is_handle};
    if (referrer.method)
      LIST_PUSH(arena, &found, referrer);
  }
  arena_free(scratch);
  return found;
}

ReferrerList referrers_of_class(Program *program, const Class *class, Arena *arena) {
  Arena *scratch = arena_new();
  ReferrerList found = {0};
  Methods candidates = find_candidates(program, class->name, scratch);
  LIST_EACH (method, candidates)
    if (search_method(program, *method, class->name, scratch).names_class)
      LIST_PUSH(arena, &found, (Referrer){*method, false});
  arena_free(scratch);
  return found;
}

const Member *referrers_find_by_text(Program *program, const char *text) {
  Arena *scratch = arena_new();
  const Member *found = NULL;
  Methods candidates = find_candidates(program, text, scratch);
  for (size_t i = 0; i < candidates.count && !found; i++) {
    Search search = search_method(program, candidates.items[i], text, scratch);
    found =
        search.has_literal && (search.reflects || strchr(text, '.')) ? candidates.items[i] : NULL;
  }
  arena_free(scratch);
  return found;
}

const Member *referrers_find_name_reader(Program *program, const Class *class) {
  Arena *scratch = arena_new();
  Table above = {0};
  program_supertypes(program, class->name, scratch, &above);
  const Member *found = NULL;
  Methods candidates = find_candidates(program, "java/lang/Class", scratch);
  for (size_t i = 0; i < candidates.count && !found; i++) {
    const Member *method = candidates.items[i];
    Search search = search_method(program, method, class->name, scratch);
    bool has_class =
        search.names_class || (search.gets_class && table_has(&above, method->owner->name));
    found = has_class && search.reads_name ? method : NULL;
  }
  arena_free(scratch);
  return found;
}
