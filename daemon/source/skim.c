#include "source/skim.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/class.h"
#include "source/lexer.h"

typedef struct Skimmer {
  const Token *token;
  Skim skim;
  Arena *arena;
} Skimmer;

static bool accept(Skimmer *skimmer, const char *text) {
  bool found = token_is(skimmer->token, text);
  skimmer->token += found;
  return found;
}

// Reads a name with dots, less any annotations and type arguments.
static const char *read_name(Skimmer *skimmer, const char *dot) {
  Buffer name = {.arena = skimmer->arena};
  do {
    const Token *word = skimmer->token = token_after_annotations(skimmer->token);
    if (word->kind != TOKEN_WORD)
      break;
    if (name.size)
      buffer_add(&name, dot, 1);
    buffer_add(&name, word->start, word->size);
    skimmer->token = token_after_group(word + 1, "<", ">");
  } while (accept(skimmer, "."));
  return buffer_text(&name);
}

static void read_imports(Skimmer *skimmer) {
  for (;;) {
    while (accept(skimmer, ";")) {
    }
    if (!accept(skimmer, "import"))
      return;
    Import import = {.is_static = accept(skimmer, "static")};
    import.is_module = token_is(skimmer->token, "module") && skimmer->token[1].kind == TOKEN_WORD;
    skimmer->token += import.is_module;
    import.name = read_name(skimmer, ".");
    import.on_demand = accept(skimmer, "*");
    LIST_PUSH(skimmer->arena, &skimmer->skim.imports, import);
  }
}

static SkimmedType *add_type(Skimmer *skimmer, const char *simple_name, const SkimmedType *outer) {
  Arena *arena = skimmer->arena;
  SkimmedType *type = ARENA_NEW(arena, SkimmedType);
  type->simple_name = simple_name;
  type->outer = outer;
  type->name = outer ? text_format(arena, "%s$%s", outer->name, simple_name)
                     : path_join(arena, skimmer->skim.package, simple_name);
  if (!text_equal(type->name, "java/lang/Object") && !text_equal(type->name, "module-info"))
    LIST_PUSH(arena, &type->supertypes, "java.lang.Object");
  LIST_PUSH(arena, &skimmer->skim.types, type);
  return type;
}

static bool starts_type(const Token *token) {
  if (token->kind != TOKEN_WORD || token[1].kind != TOKEN_WORD || token_is(token - 1, "."))
    return false;
  if (token_is(token, "record"))
    return token_is(token + 2, "(") || token_is(token + 2, "<");
  return token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum");
}

static void set_superclass(SkimmedType *type, const char *name) {
  if (type->supertypes.count)
    type->supertypes.items[0] = name;
}

static void read_supertypes(Skimmer *skimmer, SkimmedType *type) {
  skimmer->token = token_after_group(token_after_group(skimmer->token, "<", ">"), "(", ")");
  if (!(type->flags & ACC_INTERFACE) && accept(skimmer, "extends"))
    set_superclass(type, read_name(skimmer, "."));
  if (!accept(skimmer, "extends") && !accept(skimmer, "implements"))
    return;
  do {
    const char *name = read_name(skimmer, ".");
    LIST_PUSH(skimmer->arena, &type->supertypes, name);
  } while (accept(skimmer, ","));
}

// Reads up to the brace that opens the body.
static const SkimmedType *read_header(Skimmer *skimmer, const SkimmedType *outer, uint32_t access) {
  const Token *keyword = skimmer->token;
  SkimmedType *type = add_type(skimmer, token_text(keyword + 1, skimmer->arena), outer);
  type->flags = outer && outer->flags & ACC_INTERFACE ? ACC_PUBLIC : access;
  if (token_is(keyword, "interface"))
    type->flags |= ACC_INTERFACE;
  if (token_is(keyword, "enum"))
    set_superclass(type, "java.lang.Enum");
  if (token_is(keyword, "record"))
    set_superclass(type, "java.lang.Record");
  if (token_is(keyword - 1, "@"))
    LIST_PUSH(skimmer->arena, &type->supertypes, "java.lang.annotation.Annotation");
  skimmer->token += 2;
  read_supertypes(skimmer, type);
  while (skimmer->token->kind != TOKEN_END && !token_is(skimmer->token, "{"))
    skimmer->token++;
  return type;
}

static uint32_t access_of(const Token *token) {
  if (token_is(token, "public"))
    return ACC_PUBLIC;
  if (token_is(token, "protected"))
    return ACC_PROTECTED;
  return token_is(token, "private") ? ACC_PRIVATE : 0;
}

// Reads up to the brace that closes the body of `outer`. Returns true if it has any method.
static bool read_members(Skimmer *skimmer, const SkimmedType *outer, unsigned depth) {
  uint32_t access = 0;
  bool has_method = false;
  for (;;) {
    const Token *token = skimmer->token = token_after_annotations(skimmer->token);
    if (token->kind == TOKEN_END || accept(skimmer, "}"))
      return has_method;
    if (starts_type(token) && depth < SKIM_NESTING_LIMIT) {
      const SkimmedType *type = read_header(skimmer, outer, access);
      if (accept(skimmer, "{"))
        read_members(skimmer, type, depth + 1);
      access = 0;
    } else if (token_is(token, "{") || token_is(token, ";")) {
      skimmer->token = token_is(token, ";") ? token + 1 : token_after_group(token, "{", "}");
      access = 0;
    } else {
      has_method |= token_is(token, "(");
      access |= access_of(token);
      skimmer->token++;
    }
  }
}

static bool starts_module(const Token *token) {
  token += token_is(token, "open");
  return token_is(token, "module") && token_is(token_after_name(token + 1), "{");
}

static void read_types(Skimmer *skimmer, const char *path) {
  Skimmer start = *skimmer;
  if (!read_members(skimmer, NULL, 0))
    return;
  *skimmer = start;
  skimmer->skim.is_compact = true;
  const char *name = path_name(path);
  name = text_slice(skimmer->arena, name, strcspn(name, "."));
  read_members(skimmer, add_type(skimmer, name, NULL), 1);
}

Skim skim_file(const char *path, const SourceText *text, Arena *arena) {
  Arena *scratch = arena_new();
  const Token *first = lexer_split(text->data, text->size, scratch);
  Skimmer skimmer = {.token = token_after_annotations(first), .skim.package = "", .arena = arena};
  bool annotated = skimmer.token != first;
  if (accept(&skimmer, "package")) {
    skimmer.skim.package = read_name(&skimmer, "/");
    if (annotated) // Otherwise javac writes no class.
      add_type(&skimmer, "package-info", NULL)->flags = ACC_INTERFACE;
  }
  read_imports(&skimmer);
  if (starts_module(token_after_annotations(skimmer.token)))
    add_type(&skimmer, "module-info", NULL);
  else
    read_types(&skimmer, path);
  arena_free(scratch);
  return skimmer.skim;
}
