#include "classfile/nesting.h"

#include "base/text.h"

static void read_inner_class(Cursor *in, Class *class) {
  const char *inner = pool_class(in, cursor_u2(in), SYNTAX_CLASS_OR_ARRAY);
  uint32_t outer_index = cursor_u2(in);
  uint32_t name_index = cursor_u2(in);
  uint32_t flags = cursor_u2(in);
  const char *outer = outer_index ? pool_class(in, outer_index, SYNTAX_CLASS_NAME) : NULL;
  // Compilers for Java 1.1 gave an anonymous class an empty name and an outer class.
  const char *name = name_index ? pool_text(in, name_index, SYNTAX_ANY) : "";
  if (text_equal(inner, outer)) {
    cursor_fail(in, "class '%s' is nested in itself", inner);
  } else if (text_equal(inner, class->name)) {
    class->outer = outer ? outer : class->outer;
    class->simple_name = *name ? name : NULL;
    class->nested_flags = flags;
  } else if (text_equal(outer, class->name)) {
    LIST_PUSH(in->pool->arena, &class->member_classes, inner);
  }
}

void nesting_read_inner_classes(Cursor *in, Class *class) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--)
    read_inner_class(in, class);
}

void nesting_read_enclosing_method(Cursor *in, Class *class) {
  class->outer = pool_class(in, cursor_u2(in), SYNTAX_CLASS_NAME);
  uint32_t index = cursor_u2(in);
  if (!index)
    return;
  NameAndType method = pool_name_and_type(in, index, true);
  class->enclosing_method = text_format(in->pool->arena, "%s%s", method.name, method.descriptor);
}

void nesting_read_host(Cursor *in, Class *class) {
  const char *host = pool_class(in, cursor_u2(in), SYNTAX_CLASS_NAME);
  class->nest_host = text_equal(host, class->name) ? NULL : host;
}

void nesting_read_members(Cursor *in, Class *class) {
  pool_read_classes(in, &class->nest_members);
}

void nesting_read_permitted(Cursor *in, Class *class) {
  pool_read_classes(in, &class->permitted_subclasses);
}
