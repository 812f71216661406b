#include "select/config/parse.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "base/text.h"
#include "select/config/pattern.h"

enum { NUMBER_LIMIT = 100000, KEY_LENGTH_LIMIT = 32 };

typedef struct Key {
  const char *section; // NULL at the top.
  const char *name;
  enum { KEY_SECTION, KEY_PATTERNS, KEY_DAYS, KEY_SNAPSHOTS } type;
  RuleKind kind; // Of patterns.
} Key;

static const Key KEYS[] = {
    {NULL, "always-run", KEY_PATTERNS, RULE_ALWAYS_RUN},
    {NULL, "inputs", KEY_PATTERNS, RULE_INPUT},
    {NULL, "ignore", KEY_SECTION, 0},
    {"ignore", "files", KEY_PATTERNS, RULE_IGNORE_FILE},
    {"ignore", "variables", KEY_PATTERNS, RULE_IGNORE_VARIABLE},
    {"ignore", "properties", KEY_PATTERNS, RULE_IGNORE_PROPERTY},
    {NULL, "external", KEY_SECTION, 0},
    {"external", "programs", KEY_PATTERNS, RULE_EXTERNAL_PROGRAM},
    {"external", "addresses", KEY_PATTERNS, RULE_EXTERNAL_ADDRESS},
    {NULL, "expiry", KEY_SECTION, 0},
    {"expiry", "days", KEY_DAYS, 0},
    {"expiry", "snapshots", KEY_SNAPSHOTS, 0},
};

typedef struct Parser {
  Bytes text;
  yaml_parser_t yaml;
  yaml_event_t event;
  size_t key_lines[COUNT_OF(KEYS)]; // Where each was seen, or zero.
  Arena *arena;
  Config *config;
  Error *err;
} Parser;

static const char NO_BREAK_SPACE[] = "\xc2\xa0"; // Comes with text copied from a web page.
static const char QUOTE_HINT[] = "put a pattern that starts with *, !, [ or another sign in quotes";

static size_t event_line(const Parser *parser) {
  return parser->event.start_mark.line + 1;
}

static bool mistake_at(Parser *parser, size_t line, const char *what, const char *hint) {
  return error_set(parser->err, ERROR_BAD_INPUT, CONFIG_FILE ":%zu: %s; %s", line, what, hint);
}

static bool mistake(Parser *parser, const char *what, const char *hint) {
  return mistake_at(parser, event_line(parser), what, hint);
}

static bool encoding_mistake(Parser *parser) {
  size_t line = 1;
  for (size_t i = 0; i < parser->yaml.problem_offset && i < parser->text.size; i++)
    line += parser->text.data[i] == '\n';
  return mistake_at(parser, line, parser->yaml.problem, "save the file as plain text in UTF-8");
}

static bool syntax_mistake(Parser *parser) {
  const yaml_parser_t *yaml = &parser->yaml;
  if (yaml->error == YAML_READER_ERROR)
    return encoding_mistake(parser);
  const char *problem = yaml->problem ? yaml->problem : "cannot be read";
  const char *context = yaml->context ? yaml->context : "";
  size_t line = yaml->problem_mark.line + 1, opened = yaml->context_mark.line + 1;
  if (strstr(problem, "a tab") || (strstr(problem, "any token") && *yaml->buffer.pointer == '\t'))
    return mistake_at(parser, line, "found a tab", "indent with spaces");
  if (strstr(problem, "any token") && *yaml->buffer.pointer == '`')
    return mistake_at(parser, line, "found a backquote", "remove any Markdown around the text");
  if (strstr(context, "alias") || strstr(context, "tag") || strstr(context, "anchor") ||
      strstr(problem, "any token"))
    return mistake_at(parser, line, "YAML reads this sign as its own", QUOTE_HINT);
  if (strstr(problem, "escape"))
    return mistake_at(parser, line, problem, "write paths with /, not \\");
  if (strstr(context, "quoted"))
    return mistake_at(parser, opened, "this quote is never closed", "add the closing quote");
  if (strstr(context, "flow sequence") || strstr(context, "flow mapping"))
    return mistake_at(parser, opened, problem, "check the commas and the closing bracket");
  return mistake_at(parser, strstr(context, "simple key") ? opened : line, problem,
                    "check the indentation, and that each key is followed by ': '");
}

static bool is_event(const Parser *parser, yaml_event_type_t type) {
  return parser->event.type == type;
}

static bool has_tag(const yaml_event_t *event) {
  return (event->type == YAML_SCALAR_EVENT && event->data.scalar.tag) ||
         (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.tag) ||
         (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.tag);
}

static const char *scalar(const Parser *parser) {
  return (const char *)parser->event.data.scalar.value;
}

static bool advance(Parser *parser) {
  yaml_event_delete(&parser->event);
  if (!yaml_parser_parse(&parser->yaml, &parser->event))
    return syntax_mistake(parser);
  if (is_event(parser, YAML_ALIAS_EVENT))
    return mistake(parser, "YAML reads a leading * as an alias", QUOTE_HINT);
  if (has_tag(&parser->event))
    return mistake(parser, "YAML reads a leading ! as a tag", QUOTE_HINT);
  if (is_event(parser, YAML_SCALAR_EVENT) && strstr(scalar(parser), NO_BREAK_SPACE))
    return mistake(parser, "found a no-break space", "type an ordinary space");
  if (is_event(parser, YAML_SCALAR_EVENT) &&
      strlen(scalar(parser)) != parser->event.data.scalar.length)
    return mistake(parser, "found a zero character", "remove it");
  return true;
}

static bool is_plain_scalar(const Parser *parser) {
  return is_event(parser, YAML_SCALAR_EVENT) &&
         parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static bool is_nothing(const Parser *parser) {
  return is_plain_scalar(parser) && (!*scalar(parser) || text_equal(scalar(parser), "~") ||
                                     strcasecmp(scalar(parser), "null") == 0);
}

static bool read_pattern(Parser *parser, const Key *key) {
  Arena *arena = parser->arena;
  if (!is_event(parser, YAML_SCALAR_EVENT))
    return mistake(parser, text_format(arena, "'%s' takes a list of patterns", key->name),
                   "write each as - \"PATTERN\" on a line of its own");
  if (is_nothing(parser))
    return true;
  if (is_plain_scalar(parser) && parser->event.end_mark.line != parser->event.start_mark.line)
    return mistake(parser, "these lines run together", "start each pattern with '- '");
  Rule rule = {.kind = key->kind, .line = (uint32_t)event_line(parser)};
  Error flaw;
  if (!pattern_check(key->kind, scalar(parser), arena, &rule.pattern, &flaw))
    return error_set(parser->err, flaw.kind, CONFIG_FILE ":%u: %s", rule.line, flaw.message);
  LIST_PUSH(arena, &parser->config->rules[key->kind], rule);
  return true;
}

static bool read_patterns(Parser *parser, const Key *key) {
  if (!is_event(parser, YAML_SEQUENCE_START_EVENT))
    return read_pattern(parser, key);
  while (advance(parser)) {
    if (is_event(parser, YAML_SEQUENCE_END_EVENT))
      return true;
    if (!read_pattern(parser, key))
      break;
  }
  return false;
}

static bool read_number(Parser *parser, const Key *key, uint32_t *out) {
  if (is_nothing(parser))
    return true;
  const char *text = is_event(parser, YAML_SCALAR_EVENT) ? scalar(parser) : "";
  unsigned long number = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
  if (number < 1 || number > NUMBER_LIMIT)
    return mistake(parser,
                   text_format(parser->arena, "'%s' takes a whole number from 1 to %d", key->name,
                               NUMBER_LIMIT),
                   text_format(parser->arena, "write it as in '%s: %u'", key->name, *out));
  *out = (uint32_t)number;
  return true;
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

// Levenshtein's, without regard to case. `known` is one of KEYS.
static size_t edit_distance(const char *given, const char *known) {
  size_t row[KEY_LENGTH_LIMIT] = {0}, length = strlen(known);
  for (size_t j = 0; j <= length; j++)
    row[j] = j;
  for (; *given; given++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (strncasecmp(given, known + j - 1, 1) != 0);
      diagonal = row[j];
      row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

static const char *list_keys(Arena *arena, const char *section) {
  Buffer names = {.arena = arena};
  for (const Key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++)
    if (text_equal(key->section, section))
      buffer_format(&names, "%s%s", names.size ? ", " : "the keys here are ", key->name);
  return buffer_text(&names);
}

static const char *suggest_key(Arena *arena, const char *section, const char *name) {
  const Key *nearest = NULL;
  size_t least = 4;
  for (const Key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
    size_t distance = edit_distance(name, key->name);
    if (distance < least && 2 * distance <= strlen(key->name)) {
      nearest = key;
      least = distance;
    }
  }
  if (!nearest)
    return list_keys(arena, section);
  if (text_equal(nearest->section, section))
    return text_format(arena, "did you mean '%s'?", nearest->name);
  if (nearest->section)
    return text_format(arena, "did you mean '%s', indented under '%s'?", nearest->name,
                       nearest->section);
  return text_format(arena, "did you mean '%s', not indented?", nearest->name);
}

// Returns NULL after a mistake.
static const Key *read_key(Parser *parser, const char *section) {
  Arena *arena = parser->arena;
  const char *name = is_event(parser, YAML_SCALAR_EVENT) ? scalar(parser) : "";
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    if (!text_equal(KEYS[i].section, section) || !text_equal(KEYS[i].name, name))
      continue;
    if (parser->key_lines[i]) {
      mistake(parser, text_format(arena, "'%s' is given twice", name),
              text_format(arena, "merge it with the one on line %zu", parser->key_lines[i]));
      return NULL;
    }
    parser->key_lines[i] = event_line(parser);
    return &KEYS[i];
  }
  mistake(parser, text_format(arena, "unknown key '%.100s'", name),
          suggest_key(arena, section, name));
  return NULL;
}

static bool read_section(Parser *parser, const char *section);

static bool read_value(Parser *parser, const Key *key) {
  switch (key->type) {
  case KEY_SECTION:
    return read_section(parser, key->name);
  case KEY_PATTERNS:
    return read_patterns(parser, key);
  case KEY_DAYS:
    return read_number(parser, key, &parser->config->expiry.days);
  case KEY_SNAPSHOTS:
    return read_number(parser, key, &parser->config->expiry.snapshots);
  }
  return false;
}

static bool read_section(Parser *parser, const char *section) {
  if (is_nothing(parser))
    return true;
  if (!is_event(parser, YAML_MAPPING_START_EVENT))
    return mistake(parser, "expected a key, followed by ': '", list_keys(parser->arena, section));
  while (advance(parser)) {
    if (is_event(parser, YAML_MAPPING_END_EVENT))
      return true;
    const Key *key = read_key(parser, section);
    if (!key || !advance(parser) || !read_value(parser, key))
      break;
  }
  return false;
}

static bool read_stream(Parser *parser) {
  bool seen = false;
  while (advance(parser)) {
    if (is_event(parser, YAML_STREAM_END_EVENT))
      return true;
    if (!is_event(parser, YAML_DOCUMENT_START_EVENT))
      continue;
    size_t line = event_line(parser);
    if (!advance(parser))
      break;
    if (is_nothing(parser))
      continue;
    if (seen)
      return mistake_at(parser, line, "a second document starts here", "remove the '---'");
    seen = true;
    if (!read_section(parser, NULL))
      break;
  }
  return false;
}

bool config_parse(Bytes text, Arena *arena, Config *config, Error *err) {
  Parser parser = {.text = text, .arena = arena, .config = config, .err = err};
  if (!yaml_parser_initialize(&parser.yaml))
    abort();
  yaml_parser_set_input_string(&parser.yaml, text.data, text.size);
  // libyaml knows UTF-16 only by its byte order mark.
  if (text.size >= 2 && !text.data[0] != !text.data[1])
    yaml_parser_set_encoding(&parser.yaml,
                             text.data[0] ? YAML_UTF16LE_ENCODING : YAML_UTF16BE_ENCODING);
  bool ok = read_stream(&parser);
  yaml_event_delete(&parser.event);
  yaml_parser_delete(&parser.yaml);
  return ok;
}
