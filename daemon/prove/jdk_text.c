// A chain of StringBuilder calls, `+` and String.valueOf() all join the texts of their operands.
#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "prove/jdk.h"

#define STRING "java/lang/String"
#define BUILDER "java/lang/StringBuilder"

enum { RECIPE_ARGUMENT = 1, RECIPE_CONSTANT = 2 };

typedef LIST(const Term *) Pieces;

static const Term *characters(Terms *terms, const char *text) {
  return term_named(terms, TERM_CHARACTERS, SORT_OTHER, text);
}

static const Term *joined(Terms *terms, const Term *first, const Term *second) {
  return term_make(terms, (Term){TERM_JOINED, SORT_OTHER, TERM_OPERANDS(first, second)});
}

static void add_piece(Terms *terms, Pieces *pieces, const Term *text) {
  const Term **last = pieces->count ? &pieces->items[pieces->count - 1] : NULL;
  if (text->op == TERM_JOINED && pieces->count < TERM_DEPTH_LIMIT)
    for (uint32_t i = 0; i < text->count; i++)
      add_piece(terms, pieces, text->operands[i]);
  else if (text->op == TERM_CHARACTERS && last && (*last)->op == TERM_CHARACTERS)
    *last = characters(terms, text_format(terms->arena, "%s%s", (*last)->name, text->name));
  else if (text->op != TERM_CHARACTERS || *text->name)
    LIST_PUSH(terms->arena, pieces, text);
}

// `maker` names a method whose result may be a constant; it is NULL if the string is always new.
static const Term *new_string(Terms *terms, const Term *text, const char *maker) {
  Pieces pieces = {0};
  add_piece(terms, &pieces, text);
  text = term_make(terms, (Term){TERM_JOINED, SORT_OTHER, .operands = pieces.items,
                                 .count = (uint32_t)pieces.count});
  return term_make(terms, (Term){TERM_NEW_STRING, SORT_REFERENCE,
                                 .name = terms_intern(terms, maker), TERM_OPERANDS(text)});
}

static bool is_string_or_null(const Term *value) {
  return value->op == TERM_NULL || text_equal(value->traits.type, STRING);
}

// Whether writing the value out runs no code that the prover must follow.
static bool is_plain(const Term *value, const char *type) {
  return value->sort != SORT_REFERENCE || is_string_or_null(value) ||
         text_starts_with(type, "L" STRING ";") ||
         (value->traits.type && jdk_wrapped_type(value->traits.type));
}

static const Term *text_of(Terms *terms, const Term *value, char type) {
  if (value->op == TERM_NEW_STRING)
    return value->operands[0];
  if (value->op == TERM_FUNCTION && text_equal(value->name, "valueOf"))
    return text_of(terms, value->operands[0], 'L');
  if (jdk_unborn_value(value))
    return text_of(terms, jdk_unborn_value(value), jdk_wrapped_type(value->name));
  type = type == 'B' || type == 'S' ? 'I' : type == '[' ? 'L' : type;
  return term_make(terms, (Term){TERM_TEXT_OF, SORT_OTHER, type, TERM_OPERANDS(value)});
}

// Returns false after stopping at the call of toString() that the value in `slot` needs.
static bool require_plain(Machine *machine, const Term *const *slot, const char *type) {
  if (is_plain(*slot, type))
    return true;
  machine_stop_at(machine, (Event){EVENT_TO_TEXT, TERM_OPERANDS(*slot), .result = "L" STRING ";",
                                   .slot = (const Term **)slot, .may_throw = true});
  return false;
}

// Other types are appended by their content, or have other methods.
static bool is_written_by_value_of(const char *parameter) {
  return (*parameter != 'L' && *parameter != '[' && *parameter != ')' && parameter[1] == ')') ||
         text_starts_with(parameter, "L" STRING ";)") ||
         text_starts_with(parameter, "Ljava/lang/Object;)");
}

static void value_of(Machine *machine, const char *type) {
  Terms *terms = machine_terms(machine);
  const Term *const *slot = machine_top(machine, 1), *value = *slot;
  bool is_written_out = machine_frame(machine)->stage > 1;
  if (is_written_out || (value->traits.is_not_null && is_string_or_null(value))) {
    machine_finish(machine, 0, NULL);
  } else if (is_string_or_null(value)) {
    Traits traits = traits_of_descriptor(terms, "L" STRING ";");
    traits.is_not_null = true;
    machine_finish(
        machine, 1,
        term_make(terms, (Term){TERM_FUNCTION, SORT_REFERENCE, 0, terms_intern(terms, "valueOf"),
                                traits, TERM_OPERANDS(value)}));
  } else if (require_plain(machine, slot, type)) {
    machine_finish(machine, 1, new_string(terms, text_of(terms, value, *type), "valueOf"));
  }
}

// The calls are kept too: a builder that is born shows them in its capacity.
static const Term *new_builder(Terms *terms, const Term *text, const Term *calls) {
  return term_make(terms, (Term){TERM_NEW_BUILDER, SORT_REFERENCE, TERM_OPERANDS(text, calls)});
}

static bool construct_builder(Machine *machine, const Constant *call, uint32_t count) {
  Terms *terms = machine_terms(machine);
  const Frame *frame = machine_frame(machine);
  bool takes_string = text_equal(call->descriptor, "(L" STRING ";)V");
  const Term *placeholder = machine_peek(machine, count - 1);
  size_t copies = 0;
  for (uint32_t i = 0; i < frame->height; i++)
    copies += frame->stack[i] == placeholder;
  for (uint32_t i = 0; i < frame->body->code->max_locals; i++)
    copies += frame->locals[i] == placeholder;
  if (placeholder->op != TERM_UNINITIALISED || (count > 1 && !takes_string) || copies != 2 ||
      frame->height <= count || machine_peek(machine, count) != placeholder)
    return false;
  if (takes_string && !machine_require_not_null(machine, machine_peek(machine, 0)))
    return true;
  const Term *text =
      takes_string ? text_of(terms, machine_peek(machine, 0), 'L') : characters(terms, "");
  machine_finish(
      machine, count + 1,
      new_builder(terms, text, joined(terms, characters(terms, call->descriptor), text)));
  return true;
}

static bool call_on_builder(Machine *machine, const Constant *call, uint32_t count) {
  Terms *terms = machine_terms(machine);
  const Term *const *operands = machine_top(machine, count), *builder = operands[0];
  if (builder->op != TERM_NEW_BUILDER)
    return false;
  if (text_equal(call->name, "toString")) {
    machine_finish(machine, 1, new_string(terms, builder->operands[0], NULL));
    return true;
  }
  const char *type = call->descriptor + 1;
  if (!text_equal(call->name, "append") || !is_written_by_value_of(type))
    return false;
  if (require_plain(machine, &operands[1], type)) {
    const Term *text = text_of(terms, operands[1], *type);
    machine_finish(machine, 2,
                   new_builder(terms, joined(terms, builder->operands[0], text),
                               joined(terms, builder->operands[1], text)));
  }
  return true;
}

bool jdk_text_call(Machine *machine, const Constant *reference, uint32_t count) {
  if (text_equal(reference->owner, BUILDER) && count)
    return text_equal(reference->name, "<init>") ? construct_builder(machine, reference, count)
                                                 : call_on_builder(machine, reference, count);
  if (!text_equal(reference->owner, STRING) || !text_equal(reference->name, "valueOf") ||
      !is_written_by_value_of(reference->descriptor + 1))
    return false;
  value_of(machine, reference->descriptor + 1);
  return true;
}

// NULL if the site is not a concatenation that is understood.
static const char *recipe_of(const Constant *site, uint32_t count) {
  const Constant *bootstrap = site->target->target;
  if (!text_equal(bootstrap->owner, "java/lang/invoke/StringConcatFactory") ||
      !text_equal(bootstrap->name, "makeConcatWithConstants") || !site->arguments.count)
    return NULL;
  LIST_EACH (argument, site->arguments)
    if ((*argument)->kind != CONSTANT_STRING)
      return NULL;
  size_t arguments = 0, constants = 1;
  for (const char *next = site->arguments.items[0]->text; *next; next++) {
    arguments += *next == RECIPE_ARGUMENT;
    constants += *next == RECIPE_CONSTANT;
  }
  return arguments == count && constants == site->arguments.count ? site->arguments.items[0]->text
                                                                  : NULL;
}

bool jdk_call_site(Machine *machine, const Constant *site, uint32_t count) {
  static const char tags[] = {RECIPE_ARGUMENT, RECIPE_CONSTANT, '\0'};
  Terms *terms = machine_terms(machine);
  const char *recipe = recipe_of(site, count), *cursor = site->descriptor;
  if (!recipe)
    return false;
  const Term *const *operand = machine_top(machine, count), *text = characters(terms, "");
  const Constant **constant = site->arguments.items + 1;
  while (*recipe) {
    size_t length = strcspn(recipe, tags);
    Bytes type;
    const Term *piece;
    if (length)
      piece = characters(terms, text_slice(terms->arena, recipe, length));
    else if (*recipe == RECIPE_CONSTANT)
      piece = characters(terms, (*constant++)->text);
    else if (descriptor_next_parameter(&cursor, &type) &&
             require_plain(machine, operand, (const char *)type.data))
      piece = text_of(terms, *operand++, (char)*type.data);
    else
      return true;
    text = joined(terms, text, piece);
    recipe += length ? length : 1;
  }
  machine_finish(machine, count, new_string(terms, text, NULL));
  return true;
}
