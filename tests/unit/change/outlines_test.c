// Changes between outlines as the source reader makes them, with no JDK at hand.
#include "change/cases.h"
#include "change/outline.h"

typedef struct Versions {
  Arena *arena;
  Program *before, *after;
  Outline old, new; // Of the class A.
} Versions;

static Versions versions_of(void **state, const char *super) {
  Arena *arena = ((Scratch *)*state)->arena;
  Program *before = program_new(arena, ORIGIN_SOURCE);
  Program *after = program_new(arena, ORIGIN_SOURCE);
  return (Versions){arena, before, after, outline_class(before, "A", super, ""),
                    outline_class(after, "A", super, "")};
}

static ChangeSet *assert_changes(Versions versions, const char *expected) {
  ChangeSet *set;
  Error err;
  assert_true(changes_find(versions.before, versions.after, versions.arena, &set, &err));
  assert_true(changes_link(set, versions.arena, &err));
  assert_same_lines(changes_as_text(set, versions.arena), expected, versions.arena);
  return set;
}

static void add_body(Outline owner, const char *name, const char *descriptor, uint32_t flags,
                     uint64_t body) {
  outline_member(owner, name, descriptor, flags)->body = body;
}

static void bodies_and_initialisers(void **state) {
  Versions v = versions_of(state, OBJECT);
  for (uint64_t body = 1; body <= 2; body++) {
    Outline class = body == 1 ? v.old : v.new;
    add_body(class, "a", "I", 0, body);
    add_body(class, "b", "I", ACC_STATIC, body);
    add_body(class, "same", "I", 0, 7);
    add_body(class, "f", "()V", 0, body);
    add_body(class, "<clinit>", "()V", ACC_STATIC, body);
    class.class->initialiser_blocks = body;
  }
  add_body(v.old, "gone", "I", ACC_STATIC, 1);
  add_body(v.new, "set", "I", 0, 1);
  add_body(v.new, "unset", "I", 0, 0);
  ChangeSet *set = assert_changes(v, "CFI A.a\nCSFI A.b\nCM A.f()\nCSFI A.<clinit>()\n"
                                     "CFI A: initialiser blocks\nDF A.gone\nCSFI A.gone\n"
                                     "AF A.set\nCFI A.set\nAF A.unset");
  LIST_EACH (change, set->changes)
    assert_string_equal((*change)->cause, "there are no class files to prove it on");
}

static void initialised_fields_change_places(void **state) {
  Versions v = versions_of(state, OBJECT);
  add_body(v.old, "a", "I", 0, 1);
  add_body(v.old, "b", "I", 0, 2);
  add_body(v.new, "b", "I", 0, 2);
  add_body(v.new, "a", "I", 0, 1);
  assert_changes(v, "CD A: member order\nCFI A.a: order of initialisation");
}

static void static_and_instance_fields_are_initialised_apart(void **state) {
  Versions v = versions_of(state, OBJECT);
  add_body(v.old, "a", "I", 0, 1);
  add_body(v.old, "b", "I", ACC_STATIC, 2);
  add_body(v.new, "b", "I", ACC_STATIC, 2);
  add_body(v.new, "a", "I", 0, 1);
  assert_changes(v, "CD A: member order");
}

static void a_missing_supertype_declares_only_the_methods_of_object(void **state) {
  Versions v = versions_of(state, "Missing");
  outline_member(v.new, "hashCode", "()I", ACC_PUBLIC);
  outline_member(v.new, "f", "()I", ACC_PUBLIC);
  outline_member(v.old, "g", "()I", ACC_PUBLIC);
  assert_changes(v, "AM A.hashCode()\nAM A.f()\nDM A.g()\n"
                    "LCm A.hashCode(): now lands in A.hashCode() from ?");
}

static void overrides_and_hiding_need_no_equal_descriptors(void **state) {
  Versions v = versions_of(state, "Base");
  for (int i = 0; i < 2; i++) {
    Outline base = outline_class(i ? v.after : v.before, "Base", OBJECT, "");
    base.class->declaration.hashes[ASPECT_SIGNATURE] = 1;
    outline_member(base, "generic", "(L" OBJECT ";)V", 0)->declaration.hashes[ASPECT_SIGNATURE] = 1;
    outline_member(base, "plain", "(L" OBJECT ";)V", 0);
    outline_member(base, "copy", "()LBase;", 0);
    outline_member(base, "n", "I", 0);
  }
  outline_member(v.new, "generic", "(LA;)V", 0);
  outline_member(v.new, "plain", "(LA;)V", 0);
  outline_member(v.new, "copy", "()LA;", 0);
  outline_member(v.new, "n", "J", 0);
  assert_changes(v, "AM A.generic(A)\nAM A.plain(A)\nAM A.copy()\nAF A.n\n"
                    "LCm A.generic(Object): now lands in A.generic(A) from Base\n"
                    "LCm A.copy(): now lands in A.copy() from Base\n"
                    "LCf A.n: now lands in A.n from Base");
}

static void mentions_make_dependences(void **state) {
  Versions v = versions_of(state, OBJECT);
  outline_class(v.after, "shop/Cart", OBJECT, "");
  outline_member(v.old, "gone", "I", 0);
  outline_member(v.new, "g", "(I)V", 0);
  outline_member(v.new, "g", "(II)V", 0);
  Member *old = outline_member(v.old, "f", "()V", 0);
  Member *new = outline_member(v.new, "f", "()V", 0);
  new->body = 1;
  LIST_PUSH(v.arena, &old->mentions, (Mention){MENTION_FIELD, "gone", 0});
  LIST_PUSH(v.arena, &new->mentions, (Mention){MENTION_METHOD, "g", 1});
  LIST_PUSH(v.arena, &new->mentions, (Mention){MENTION_TYPE, "Cart", 0});
  ChangeSet *set = assert_changes(v, "AC shop.Cart\nDF A.gone\nAM A.g(int)\nAM A.g(int, int)\n"
                                     "CM A.f()");
  assert_same_lines(dependences_as_text(set, v.arena),
                    "CM A.f() needs AC shop.Cart\nCM A.f() needs AM A.g(int)\n"
                    "DF A.gone needs CM A.f()",
                    v.arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(bodies_and_initialisers),
      SCRATCH_TEST(initialised_fields_change_places),
      SCRATCH_TEST(static_and_instance_fields_are_initialised_apart),
      SCRATCH_TEST(a_missing_supertype_declares_only_the_methods_of_object),
      SCRATCH_TEST(overrides_and_hiding_need_no_equal_descriptors),
      SCRATCH_TEST(mentions_make_dependences),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
