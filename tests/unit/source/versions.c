#include "versions.h"

#include <string.h>

#include "base/text.h"

static const char LIBRARY[] =
    "package java.lang; public class Object {} public class String {} public @interface Override {}"
    "public class Math { public static final double PI = 3; public static int max(int a, int b) {} }"
    "public class StrictMath { public static int max(int a, int b) {} }\n---\n"
    "package java.util; public interface List<E> {} public class Date {} class Hidden {}"
    "public interface Map<K, V> { interface Entry<K, V> {} }"
    "public class HashMap<K, V> implements Map<K, V> { static class Node {} }"
    "public class WeakHashMap<K, V> implements Map<K, V> { private static class Entry {} }\n---\n"
    "package java.sql; public class Date {}";

static SourceFileList files_of(Arena *arena, const char *text) {
  static const char divider[] = "\n---\n";
  SourceFileList files = {0};
  Table seen = {0};
  while (text) {
    const char *end = strstr(text, divider);
    Bytes raw = {(const uint8_t *)text, end ? (size_t)(end - text) : strlen(text)};
    const char *path = text_format(arena, "F%zu.java", files.count);
    LIST_PUSH(arena, &files, source_file_new(path, raw, &seen, arena));
    text = end ? end + strlen(divider) : NULL;
  }
  return files;
}

static const Class *find_in_library(void *library, const char *name) {
  return program_class(library, name);
}

static Program *new_program(Arena *arena) {
  Program *program = program_new(arena, ORIGIN_SOURCE);
  program->libraries = program_new(arena, ORIGIN_SOURCE);
  program->find_in_libraries = find_in_library;
  sources_load_one(files_of(arena, LIBRARY), program->libraries);
  return program;
}

bool versions_try(Scratch *scratch, const char *before, const char *after, Versions *out,
                  Error *err) {
  Arena *arena = scratch->arena;
  *out = (Versions){new_program(arena), new_program(arena)};
  return sources_load(files_of(arena, before), files_of(arena, after), out->before, out->after,
                      err);
}

Versions versions_load(Scratch *scratch, const char *before, const char *after) {
  Versions versions;
  Error err;
  if (!versions_try(scratch, before, after, &versions, &err))
    fail_msg("%s", err.message);
  return versions;
}

const Class *outline_of(Scratch *scratch, const char *files, const char *class_name) {
  const Class *class = program_class(versions_load(scratch, "", files).after, class_name);
  assert_non_null(class);
  return class;
}

const Member *member_named(const Class *class, const char *name) {
  LIST_EACH (field, class->fields)
    if (text_equal(field->name, name))
      return field;
  LIST_EACH (method, class->methods)
    if (text_equal(method->name, name))
      return method;
  fail_msg("%s has no %s", class->name, name);
  return NULL;
}
