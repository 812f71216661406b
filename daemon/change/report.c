// The words for a change.
#include "change/differ.h"
#include "model/names.h"

static const struct {
  const char *name, *cause;
} kinds[] = {
    [CHANGE_CM] = {"CM", "the code differs"},
    [CHANGE_AM] = {"AM", "the method is new"},
    [CHANGE_DM] = {"DM", "the method is gone"},
    [CHANGE_AF] = {"AF", "the field is new"},
    [CHANGE_DF] = {"DF", "the field is gone"},
    [CHANGE_CFI] = {"CFI", "the initialiser differs"},
    [CHANGE_CSFI] = {"CSFI", "the initialiser differs"},
    [CHANGE_LCM] = {"LCm", "the call lands elsewhere"},
    [CHANGE_LCF] = {"LCf", "the access lands elsewhere"},
    [CHANGE_AC] = {"AC", "the class is new"},
    [CHANGE_DC] = {"DC", "the class is gone"},
    [CHANGE_CD] = {"CD", "the declaration differs"},
};

const char *change_kind_name(ChangeKind kind) {
  return kinds[kind].name;
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {[VERDICT_UNPROVED] = "unproved",
                                      [VERDICT_PRESERVING] = "preserving",
                                      [VERDICT_DIVERGING] = "diverging"};
  return names[verdict];
}

// Where to show a change: in the new version, unless it is only in the old.
static void locate(const ChangeSet *set, Change *change, Arena *arena) {
  bool lookup = change->kind == CHANGE_LCM || change->kind == CHANGE_LCF;
  bool gone = !change->new_class || (!lookup && change->old_member && !change->new_member);
  const Class *class = gone ? change->old_class : change->new_class;
  const Member *member = gone ? change->old_member : change->new_member;
  change->file = program_source_path(gone ? set->before : set->after, class);
  if (!change->line)
    change->line =
        member && member->owner == class ? member->declaration.line : class->declaration.line;
  if (!change->subject)
    change->subject = member ? name_of_member(arena, class->name, member->name, member->descriptor)
                             : name_dotted(arena, class->name);
}

void differ_report(Differ *differ, Change change) {
  ChangeSet *set = differ->set;
  locate(set, &change, differ->arena);
  if (!change.detail)
    change.detail = "";
  if (!change.cause)
    change.cause = set->after->origin == ORIGIN_SOURCE ? "there are no class files to prove it on"
                                                       : kinds[change.kind].cause;
  LIST_PUSH(differ->arena, &set->changes, arena_copy(differ->arena, &change, sizeof change));
}
