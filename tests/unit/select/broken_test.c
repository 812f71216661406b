// The tests that no longer compile. In each test's source, a comment `//! SUBJECT PROBLEM` marks a
// line that must be reported, and no other line may be.
#include "select/tested/tested.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "support/javac.h"

#define MARK "//! "
#define TEST_FILE "src/test/java/shop/CartTest.java"

static const char ITEM[] = "package shop; public class Item {\n"
                           "  public int price() { return 7 * 6; }\n"
                           "  public int size() { return 1; }\n"
                           "}";

// The new version is the old with each `before` replaced by `after`; NULL deletes the file.
static void write_main(Scratch *scratch, const char *name, const char *text, const char *before,
                       const char *after) {
  Arena *arena = scratch->arena;
  scratch_write(scratch, text_format(arena, "old/src/main/java/%s.java", name), text);
  if (after)
    scratch_write(scratch, text_format(arena, "new/src/main/java/%s.java", name),
                  before ? text_replace(arena, text, before, after) : text);
}

static void write_test(Scratch *scratch, const char *text) {
  scratch_write(scratch, "old/" TEST_FILE, text);
  scratch_write(scratch, "new/" TEST_FILE, text);
}

static const Winnow__TestReport *ask(Scratch *scratch) {
  Winnow__Caller caller = WINNOW__CALLER__INIT;
  Winnow__ChangesRequest request = WINNOW__CHANGES_REQUEST__INIT;
  caller.folder = (char *)scratch->folder;
  request.caller = &caller;
  request.before = "old";
  request.after = "new";
  Store *store;
  Winnow__ChangeList *list;
  Error err;
  assert_true(store_open(path_join(scratch->arena, scratch->folder, "store"), &store, &err));
  bool ok = tested_versions(store, &request, scratch->arena, &list, &err);
  store_close(store);
  if (!ok)
    fail_msg("%s", err.message);
  return list->tests;
}

static void assert_marked(Scratch *scratch, const char *test) {
  Buffer expected = {.arena = scratch->arena}, found = expected;
  unsigned number = 1;
  for (char *rest = text_copy(scratch->arena, test); rest; number++) {
    const char *mark = strstr(strsep(&rest, "\n"), MARK);
    if (mark)
      buffer_format(&expected, TEST_FILE ":%u %s\n", number, mark + strlen(MARK));
  }
  const Winnow__TestReport *report = ask(scratch);
  for (size_t i = 0; i < report->n_broken; i++) {
    const Winnow__BrokenUse *use = report->broken[i];
    buffer_format(&found, "%s:%u %s %s\n", use->file, use->line, use->subject, use->problem);
  }
  assert_string_equal(buffer_text(&found), buffer_text(&expected));
}

static void check(Scratch *scratch, const char *test) {
  write_test(scratch, test);
  assert_marked(scratch, test);
}

#define PRICE MARK "shop.Item.price() is now shop.Item.cost()\n"

static void receivers_are_resolved(void **state) {
  Scratch *scratch = *state;
  write_main(scratch, "shop/Item", ITEM, "price", "cost");
  write_main(scratch, "shop/Items", "package shop; class Items extends java.util.Stack<Item> {}",
             NULL, "");
  write_main(scratch, "shop/Cart",
             "package shop; import java.util.*; public class Cart extends Item {\n"
             "  public Item first; public Item last() { return first; }\n"
             "  public List<Item> items() { return null; } }",
             NULL, "");
  check(scratch, "package shop; import java.util.*; class CartTest {\n"
                 "  Cart field; Item[] array;\n"
                 "  void local() { Item item = null; item.price(); }" PRICE
                 "  void inferred() { var item = new Item(); item.price(); }" PRICE
                 "  void inherited() { this.field.price(); }" PRICE
                 "  void chained() { field.last().price(); }" PRICE
                 "  void selected() { field.first.price(); }" PRICE
                 "  void element() { array[0].price(); }" PRICE
                 "  void cast(Object o) { ((Item) o).price(); }" PRICE
                 "  void pattern(Object o) { if (o instanceof Item i) i.price(); }" PRICE
                 "  void generic(List<Item> list) { list.get(0).price(); }" PRICE
                 "  void result() { field.items().iterator().next().price(); }" PRICE
                 "  void lambda() { field.items().forEach(each -> each.price()); }" PRICE
                 "  void loop() { for (var each : field.items()) each.price(); }" PRICE
                 "  void held(Items items) { items.get(0).price(); }" PRICE
                 "  void reference() { field.items().forEach(Item::price); }" PRICE
                 "  void anonymous() { new Item() { int f() { return price(); } }; }" PRICE
                 "  class Fake extends Item { @Override public int price() { return 1; } }" PRICE
                 "  class Heir extends Cart { int f() { return price(); } }" PRICE "}");
  const Winnow__TestReport *report = ask(scratch);
  assert_string_equal(report->broken[0]->test, "shop.CartTest#local");
  assert_int_equal(report->recorded_tests, 0);
}

static void namesakes_raise_no_alarm(void **state) {
  Scratch *scratch = *state;
  write_main(scratch, "shop/Item", ITEM, "size", "weight");
  write_main(scratch, "shop/Box", "package shop; class Box { int size() { return 2; } }", NULL, "");
  check(scratch, "package shop; import java.util.*; import static org.lib.Checks.*;\n"
                 "class CartTest { int size; int size(int n) { return n; }\n"
                 "  void other(Box item) { item.size(); }\n"
                 "  void jdk(List<Item> items) { items.size(); items.subList(0, 1).size(); }\n"
                 "  void nested(Map<Item, List<Item>> map) { map.get(null).size(); }\n"
                 "  void library(Item item) { assertThat(item).size(); }\n"
                 "  void shadowed() { { Item a = null; } { Box a = null; a.size(); } }\n"
                 "  void own() { size = size(1); String text = \"item.size()\"; }\n"
                 "  void local() { class Item { void size() {} } new Item().size(); }\n"
                 "  void added() { new Item() { int size() { return size(); } }.size(); }\n"
                 "  void updated(Item item) { item.weight(); }\n"
                 "  void neverCompiled(Item item) { item.size(1, 2); }\n"
                 "}");
}

static void signatures_must_still_fit(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "old/src/main/java/shop/Cart.java",
                "package shop; public class Cart { public static int LIMIT = 10; int count;\n"
                "  public Cart(int size) { count = size; }\n"
                "  public void label(String text) { System.out.println(text + count); }\n"
                "  public void grow(int by) { count += by; }\n"
                "  public void tag(String a) { System.err.print(a); }\n"
                "  public int total() { return count * 3; }\n"
                "  public static void reset() { LIMIT = 0; }\n"
                "  public void clear() { count = 0; }\n"
                "  @Override public String toString() { return \"cart\"; } }");
  scratch_write(scratch, "new/src/main/java/shop/Cart.java",
                "package shop; public class Cart { public static int MOST = 10; int count;\n"
                "  public Cart(int size, boolean open) { count = size; }\n"
                "  public void label(Cart text) { System.out.println(text + count); }\n"
                "  public void grow(long by) { count += by; }\n"
                "  public void tag(String a, String... more) { System.err.print(a); }\n"
                "  public long total() { return count * 3; }\n"
                "  public void reset() { MOST = 0; }\n"
                "  private void clear() { count = 0; } }");
  check(scratch,
        "package shop;\n"
        "import static shop.Cart.LIMIT;" MARK "shop.Cart.LIMIT is now shop.Cart.MOST\n"
        "class CartTest { Cart cart;\n"
        "  void imported() { int n = LIMIT; }" MARK "shop.Cart.LIMIT is now shop.Cart.MOST\n"
        "  void made() { new Cart(1); }" MARK
        "shop.Cart.<init>(int) is now shop.Cart.<init>(int, boolean)\n"
        "  void typed() { cart.label(\"a\"); }" MARK
        "shop.Cart.label(String) is now shop.Cart.label(Cart)\n"
        "  void narrowed() { int n = cart.total(); }" MARK
        "shop.Cart.total() now has another type\n"
        "  void unbound() { Cart.reset(); }" MARK "shop.Cart.reset() is no longer static\n"
        "  void hidden() { cart.clear(); }" MARK "shop.Cart.clear() is no longer accessible\n"
        "  void fine() { cart.grow(1); cart.tag(\"a\"); cart.label(null); cart.reset();\n"
        "    double n = cart.total(); cart.toString(); new Cart(1, true); }\n"
        "}");
}

static void classes_that_moved_are_missed(void **state) {
  Scratch *scratch = *state;
  const char *tax = "package tax; public class Tax { public static int rate() { return 20; } }";
  write_main(scratch, "shop/Item", ITEM, NULL, NULL);
  write_main(scratch, "tax/Tax", tax, NULL, NULL);
  scratch_write(scratch, "new/src/main/java/shop/Article.java",
                text_replace(scratch->arena, ITEM, "Item", "Article"));
  scratch_write(scratch, "new/src/main/java/duty/Tax.java",
                text_replace(scratch->arena, tax, "package tax", "package duty"));
  check(scratch, "package shop;\n"
                 "import tax.*;" MARK "the package tax is gone\n"
                 "class CartTest {\n"
                 "  void declared() { Item item; }" MARK "shop.Item is now shop.Article\n"
                 "  void called() { Tax.rate(); }" MARK "tax.Tax is now duty.Tax\n"
                 "  void qualified() { tax.Tax.rate(); }" MARK "tax.Tax is now duty.Tax\n"
                 "  void fine(int Item) { duty.Tax.rate(); org.lib.Item other; Item++; }\n"
                 "  <Tax> void variable(Tax tax) {}\n"
                 "}");
}

static void generated_members_are_not_missed(void **state) {
  Scratch *scratch = *state;
  write_main(scratch, "shop/Item", ITEM, NULL, NULL);
  scratch_write(scratch, "new/src/main/java/shop/Item.java",
                "package shop; import lombok.Getter; @Getter public class Item { int price; }");
  check(scratch, "package shop; class CartTest { void f(Item item) { item.price(); } }");
}

static void old_class_files_tell_what_sources_cannot(void **state) {
  Scratch *scratch = *state;
  write_main(scratch, "shop/Item", ITEM, "price", "cost");
  const char *test =
      "package shop; class CartTest {\n"
      "  java.util.function.ToIntFunction<Item> f() { return a -> a.price(); }" PRICE "}";
  write_test(scratch, test);
  assert_int_equal(ask(scratch)->n_broken, 0);
  scratch_javac(scratch, "old/src", "old/target/classes", "");
  assert_marked(scratch, test);
  test = text_replace(scratch->arena, test, "CartTest {\n", "CartTest {\n\n  int added;\n");
  scratch_write(scratch, "new/" TEST_FILE, test);
  assert_marked(scratch, test);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(receivers_are_resolved),
      SCRATCH_TEST(namesakes_raise_no_alarm),
      SCRATCH_TEST(signatures_must_still_fit),
      SCRATCH_TEST(classes_that_moved_are_missed),
      SCRATCH_TEST(generated_members_are_not_missed),
      SCRATCH_TEST(old_class_files_tell_what_sources_cannot),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
