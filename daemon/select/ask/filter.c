#include "select/ask/filter.h"

#include "base/file.h"
#include "base/message.h"
#include "select/ask/draft.h"

static void take_censuses(const Judgement *judgement, Draft *draft) {
  Arena *arena = draft->arena;
  TextList seen = {0};
  Table noted = {0};
  LIST_EACH (ruling, judgement->rulings) {
    Census census = census_take(ruling, arena);
    LIST_PUSH(arena, &draft->censuses, census);
    LIST_PUSH(arena, &seen, path_join(arena, ruling->suite->project->root, ruling->suite->name));
    if (census.note && table_add(arena, &noted, census.note))
      draft_note(draft, "%s: %s", ruling->suite->name, census.note);
  }
  if (draft->build)
    draft->unseen = unseen_find(draft->build, seen, arena);
  LIST_EACH (module, draft->unseen.modules)
    draft_note(draft, "'%s' has tests that winnow has not seen run",
               build_show(draft->build, *module));
}

static bool is_all_idle(const Draft *draft) {
  LIST_EACH (census, draft->censuses)
    if (!census->is_idle)
      return false;
  return draft->censuses.count && !draft->unseen.modules.count;
}

Winnow__Filter *filter_write(const Judgement *judgement, Winnow__Filter__Tool tool, Arena *arena,
                             DecisionList *left_out) {
  Draft draft = {.arena = arena,
                 .build = judgement->build,
                 .filter = MESSAGE_NEW(arena, filter),
                 .text.arena = arena};
  take_censuses(judgement, &draft);
  if (tool == WINNOW__FILTER__TOOL__SUREFIRE)
    filter_for_surefire(&draft);
  else if (tool == WINNOW__FILTER__TOOL__GRADLE)
    filter_for_gradle(&draft);
  else if (tool == WINNOW__FILTER__TOOL__CONSOLE)
    filter_for_console(&draft);
  TABLE_EACH (entry, draft.left_out)
    LIST_PUSH(arena, left_out, entry->value);
  draft.filter->text = buffer_text(&draft.text);
  draft.filter->left_out = (uint32_t)draft.left_out.entries.count;
  draft.filter->nothing_to_run = is_all_idle(&draft);
  return draft.filter;
}
