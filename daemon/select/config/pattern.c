#include "select/config/pattern.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

static const char SPACES[] = " \t\r\n";

static bool is_of_files(RuleKind kind) {
  return kind == RULE_INPUT || kind == RULE_IGNORE_FILE;
}

static char *trim(Arena *arena, const char *text) {
  text += strspn(text, SPACES);
  size_t length = strlen(text);
  while (length && strchr(SPACES, text[length - 1]))
    length--;
  return text_slice(arena, text, length);
}

// Without `.` and empty segments, and with each run of `**` as one.
static const char *plain_path(Arena *arena, const char *path) {
  Buffer plain = {.arena = arena};
  const char *separator = *path == '/' ? "/" : "", *previous = "";
  char *rest = NULL;
  for (const char *segment = strtok_r(text_copy(arena, path), "/", &rest); segment;
       segment = strtok_r(NULL, "/", &rest)) {
    if (text_equal(segment, ".") || (text_equal(segment, "**") && text_equal(previous, "**")))
      continue;
    buffer_format(&plain, "%s%s", separator, segment);
    separator = "/";
    previous = segment;
  }
  return plain.size ? buffer_text(&plain) : *path == '/' ? "/**" : "**";
}

static const char *find_flaw(RuleKind kind, const char *pattern) {
  bool may_have_spaces = is_of_files(kind) || kind == RULE_EXTERNAL_PROGRAM;
  if (!*pattern)
    return "is empty; remove it";
  if (strlen(pattern) >= PATH_MAX)
    return "is too long; shorten it with *";
  if (*pattern == '-')
    return "starts with '-'; put a space after the dash of a list item, and leave out any -D";
  if (strpbrk(pattern, "{}"))
    return "has braces, which are not expanded; write one pattern for each choice";
  if (strchr(pattern, '\\'))
    return "has a backslash; write paths with /";
  if (strstr(pattern, "://"))
    return "is a URL; write a path, or an address as host:port";
  if (text_starts_with(pattern, "~/") || *pattern == '$')
    return "is not expanded as a shell would; write the name or the path itself";
  if (strstr(pattern, "\xe2\x80\x9c") || strstr(pattern, "\xe2\x80\x98"))
    return "has curly quotes; use straight ones";
  if (strchr(pattern, '\n') || strstr(pattern, ", ") ||
      (!may_have_spaces && strcspn(pattern, " ,") < strcspn(pattern, "#")))
    return "looks like several; start each on a line of its own with '- '";
  if (kind == RULE_ALWAYS_RUN && strchr(pattern, '/'))
    return "is a path; name the class, as in shop.CartTest or shop.CartTest#total";
  if (kind == RULE_ALWAYS_RUN && strchr(pattern, '(') && !strchr(pattern, '#'))
    return "has parameters but no '#'; write it as in shop.CartTest#total";
  return NULL;
}

bool pattern_check(RuleKind kind, const char *text, Arena *arena, const char **out, Error *err) {
  char *pattern = trim(arena, text);
  bool negated = *pattern == '!';
  if (negated)
    pattern = trim(arena, pattern + 1);
  if (kind == RULE_ALWAYS_RUN && strchr(pattern, '#'))
    pattern[strcspn(pattern, "(")] = '\0'; // A test is a method with all its overloads.
  const char *flaw = find_flaw(kind, pattern);
  if (negated && kind != RULE_IGNORE_FILE && kind != RULE_IGNORE_VARIABLE &&
      kind != RULE_IGNORE_PROPERTY)
    flaw = "starts with '!', which is only for 'ignore'; list what is meant instead";
  if (flaw)
    return error_set(err, ERROR_BAD_INPUT, "the pattern '%.*s' %s",
                     (int)strcspn(text_format(arena, "%.100s", text), "\n"), text, flaw);
  *out = text_format(arena, "%s%s", negated ? "!" : "",
                     is_of_files(kind) ? plain_path(arena, pattern) : pattern);
  return true;
}

// A name that is spelled as the pattern is matches, whatever signs it has.
static bool name_matches(const char *pattern, const char *name) {
  return text_equal(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

static const char *next_segment(const char *path) {
  const char *slash = strchr(path, '/');
  return slash ? slash + 1 : NULL;
}

static const char *first_segment(Arena *arena, const char *path) {
  return text_slice(arena, path, strcspn(path, "/"));
}

// NULL has no segments left. A pattern that names a folder matches all that lies below it.
static bool path_matches(const char *pattern, const char *path, Arena *scratch) {
  const char *resume_pattern = NULL, *resume_path = NULL; // After the last `**`.
  while (pattern && path) {
    const char *wanted = first_segment(scratch, pattern), *name = first_segment(scratch, path);
    if (text_equal(wanted, "**")) {
      pattern = resume_pattern = next_segment(pattern);
      resume_path = path;
    } else if (!*wanted == !*name && name_matches(wanted, name)) {
      pattern = next_segment(pattern);
      path = next_segment(path);
    } else {
      pattern = resume_pattern;
      path = resume_path = resume_path ? next_segment(resume_path) : NULL;
      if (!pattern)
        return false;
    }
  }
  return !pattern || text_equal(pattern, "**");
}

// By the full name or any end of it, of the class or of one around it.
static bool class_matches(const char *pattern, const char *class, Arena *scratch) {
  pattern = text_replace(scratch, pattern, "$", ".");
  char *name = text_replace(scratch, class, "$", ".");
  for (size_t end = strlen(class); end > 0; end--) {
    if (class[end] && class[end] != '$')
      continue;
    name[end] = '\0';
    for (size_t start = 0; start < end; start++)
      if ((!start || name[start - 1] == '.') && name_matches(pattern, name + start))
        return true;
  }
  return false;
}

static bool test_matches(const char *pattern, const char *test, Arena *scratch) {
  size_t length = strcspn(test, "#");
  const char *class = text_slice(scratch, test, length);
  const char *method = test[length] ? test + length + 1 : "";
  const char *split = strchr(pattern, '#');
  if (!split) {
    if (class_matches(pattern, class, scratch))
      return true;
    split = strrchr(pattern, '.'); // As Gradle writes it: shop.CartTest.total.
    if (!split || !islower((unsigned char)split[1]))
      return false;
  }
  const char *class_pattern = text_slice(scratch, pattern, (size_t)(split - pattern));
  return (!split[1] || name_matches(split + 1, method)) &&
         (!*class_pattern || class_matches(class_pattern, class, scratch));
}

// A pattern without a port stands for every port.
static bool address_matches(const char *pattern, const char *address, Arena *scratch) {
  pattern = text_replace(scratch, pattern, "[", "\\[");
  int flags = *address == '/' ? 0 : FNM_CASEFOLD;
  return fnmatch(pattern, address, flags) == 0 ||
         fnmatch(text_format(scratch, "%s:*", pattern), address, flags) == 0;
}

bool pattern_matches(RuleKind kind, const char *pattern, const char *subject, Arena *scratch) {
  switch (kind) {
  case RULE_ALWAYS_RUN:
    return test_matches(pattern, subject, scratch);
  case RULE_INPUT:
  case RULE_IGNORE_FILE:
    return path_matches(pattern, subject, scratch);
  case RULE_EXTERNAL_PROGRAM:
    return name_matches(pattern, strchr(pattern, '/') ? subject : path_name(subject));
  case RULE_EXTERNAL_ADDRESS:
    return address_matches(pattern, subject, scratch);
  default:
    return name_matches(pattern, subject);
  }
}

static bool find_at_any_depth(const char *pattern, const char *folder, Arena *arena, TextList *out,
                              Error *err) {
  Arena *scratch = arena_new();
  TextList files = {0};
  bool ok = folder_find(folder, "", scratch, &files, err);
  LIST_EACH (file, files)
    if (path_matches(pattern, *file, scratch))
      LIST_PUSH(arena, out, path_join(arena, folder, *file));
  arena_free(scratch);
  return ok;
}

// Enters only the folders that the pattern can match.
static bool find_below(const char *pattern, const char *path, Arena *arena, TextList *out,
                       Error *err) {
  if (!pattern && file_exists(path))
    LIST_PUSH(arena, out, path);
  if (!folder_exists(path))
    return true;
  const char *wanted = pattern ? first_segment(arena, pattern) : "**";
  if (text_equal(wanted, "**"))
    return find_at_any_depth(pattern, path, arena, out, err);
  if (!strpbrk(wanted, "*?["))
    return find_below(next_segment(pattern), path_join(arena, path, wanted), arena, out, err);
  TextList names = {0};
  if (!folder_list(path, arena, &names, err))
    return false;
  LIST_EACH (name, names)
    if (!text_equal(*name, ".git") && name_matches(wanted, *name) &&
        !find_below(next_segment(pattern), path_join(arena, path, *name), arena, out, err))
      return false;
  return true;
}

bool pattern_find_files(const char *pattern, const char *project_root, Arena *arena, TextList *out,
                        Error *err) {
  if (*pattern == '/')
    return find_below(pattern + 1, "/", arena, out, err);
  return find_below(pattern, project_root, arena, out, err);
}
