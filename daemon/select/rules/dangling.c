#include "select/rules/dangling.h"

#include "base/text.h"
#include "classfile/classfile.h"
#include "model/names.h"

typedef struct Gone {
  const Change *change;
  const char *descriptor;
} Gone;

struct Dangling {
  Program *after;
  Arena *arena;
  LIST(Gone) gone;
  Table causes; // By class; NULL for one that is sound.
};

Dangling *dangling_new(const ChangeSet *set, Arena *arena) {
  Dangling dangling = {set->after, .arena = arena};
  LIST_EACH (change, set->changes) {
    const char *name = (*change)->kind == CHANGE_DC ? (*change)->old_class->name : NULL;
    if (name && !program_find(set->after, name))
      LIST_PUSH(arena, &dangling.gone, (Gone){*change, text_format(arena, "L%s;", name)});
  }
  return arena_copy(arena, &dangling, sizeof dangling);
}

bool dangling_is_possible(const Dangling *dangling) {
  return dangling->gone.count > 0;
}

static const Cause *find_in(const Dangling *dangling, const Class *class) {
  LIST_EACH (gone, dangling->gone)
    if (classfile_has_text(class, gone->change->old_class->name) ||
        classfile_has_fragment(class, gone->descriptor))
      return cause_of_change(dangling->arena, gone->change,
                             text_format(dangling->arena, "%s still names it",
                                         name_dotted(dangling->arena, class->name)));
  return NULL;
}

const Cause *dangling_in(Dangling *dangling, const char *class_name) {
  if (!dangling->gone.count || table_has(&dangling->causes, class_name))
    return table_get(&dangling->causes, class_name);
  table_put(dangling->arena, &dangling->causes, class_name, NULL);
  const Class *class = program_class(dangling->after, class_name);
  if (!class)
    return NULL;
  const Cause *cause = find_in(dangling, class);
  if (!cause && class->super)
    cause = dangling_in(dangling, class->super);
  LIST_EACH (interface, class->interfaces)
    cause = cause ? cause : dangling_in(dangling, *interface);
  table_put(dangling->arena, &dangling->causes, class_name, cause);
  return cause;
}
