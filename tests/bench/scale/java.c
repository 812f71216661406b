#include "java.h"

#include "base/file.h"
#include "base/text.h"

static void add_call(const Model *model, Call call, const char *argument, Buffer *out) {
  uint32_t class = call.method / SLOTS, slot = call.method % SLOTS;
  bool is_static = model_role(model, class) == ROLE_UTILITY;
  buffer_format(out, "%s%s%s.%s(%s%u)", is_static ? "" : "new ",
                text_replace(out->arena, model->names[class], "/", "."), is_static ? "" : "()",
                slot == STEP ? "apply" : model_slot_name(slot), argument, call.shift);
}

static void add_return(const Model *model, const Branch *branch, bool is_static, Buffer *out) {
  buffer_format(out, "return %s", is_static ? "x" : "bias");
  for (unsigned i = 0; i < branch->call_count; i++) {
    buffer_format(out, " + ");
    add_call(model, branch->calls[i], "x + ", out);
  }
  buffer_format(out, " + %u;\n", branch->constant);
}

static void add_methods(const Model *model, uint32_t class, Buffer *out) {
  bool is_static = model_role(model, class) == ROLE_UTILITY;
  for (uint32_t slot = 0; slot < model_slot_count(model, class); slot++) {
    const Method *method = &model->methods[class * SLOTS + slot];
    buffer_format(out, "  public %sint %s(int x) {\n    if ((x & 7) == %u) ",
                  is_static ? "static " : "", model_slot_name(slot), method->residue);
    add_return(model, &method->branches[BRANCH_RARE], is_static, out);
    buffer_format(out, "    ");
    add_return(model, &method->branches[BRANCH_COMMON], is_static, out);
    buffer_format(out, "  }\n");
  }
}

static void add_tests(const Model *model, uint32_t class, Buffer *out) {
  uint32_t first = (class - model->main_count) * TESTS_PER_CLASS;
  for (uint32_t test = first; test < first + TESTS_PER_CLASS; test++) {
    buffer_format(out, "  @org.junit.jupiter.api.Test\n  public void %s() {\n   ",
                  model_test_method(test, out->arena));
    for (unsigned i = 0; i < model->tests[test].call_count; i++) {
      buffer_format(out, " ");
      add_call(model, model->tests[test].calls[i], "", out);
      buffer_format(out, ";");
    }
    buffer_format(out, "\n  }\n");
  }
}

Bytes java_of(const Model *model, uint32_t class, Arena *arena) {
  Buffer out = {.arena = arena};
  Role role = model_role(model, class);
  const char *name = model->names[class];
  buffer_format(&out, "package %s;\n\npublic %sclass %s",
                text_replace(arena, path_parent(arena, name), "/", "."),
                role == ROLE_BASE ? "abstract " : "", path_name(name));
  if (role == ROLE_HEIR)
    buffer_format(&out, " extends %s", path_name(model->names[model_base_of(class)]));
  bool has_limit = model_has_initialiser(model, class);
  buffer_format(&out, " {\n%s\n", has_limit ? "  private static int limit = 7;" : "");
  if (role == ROLE_HEIR || role == ROLE_PLAIN)
    buffer_format(&out, "  private int bias = %s;", has_limit ? "limit" : "7");
  buffer_format(&out, "\n");
  if (role == ROLE_BASE)
    buffer_format(&out, "  public int apply(int x) {\n    return step(x);\n  }\n"
                        "  public abstract int step(int x);\n");
  if (role == ROLE_TEST)
    add_tests(model, class, &out);
  add_methods(model, class, &out);
  buffer_format(&out, "}\n");
  return buffer_bytes(&out);
}
