#include "classfile/attribute.h"

#include <string.h>

#include "classfile/annotation.h"
#include "classfile/constant.h"
#include "classfile/module.h"
#include "classfile/nesting.h"
#include "classfile/raw_code.h"

typedef enum Place {
  ON_CLASS = 1,
  ON_FIELD = 2,
  ON_METHOD = 4,
  ON_COMPONENT = 8,
  ON_ANY = ON_CLASS | ON_FIELD | ON_METHOD | ON_COMPONENT,
} Place;

// What a list of attributes belongs to.
typedef struct Holder {
  Place place;
  Class *class;
  Member *member; // Of a field or method.
  Declaration *declaration;
} Holder;

// A known attribute. It has at most one of the functions; with none, its content is ignored.
typedef struct Rule {
  const char *name;
  Place places;
  Aspect aspect;  // What `hash` and `annotations` fold into.
  uint32_t since; // In a class file of a lower major version the JVM does not know it.
  bool repeatable;
  uint64_t (*hash)(Cursor *in, uint64_t hash);
  uint64_t (*annotations)(Cursor *in, uint64_t hash, TextList *types);
  void (*read)(Cursor *in, const Holder *holder);
  void (*read_class)(Cursor *in, Class *class);
} Rule;

static void read_attributes(Cursor *in, const Holder *holder);

static uint64_t hash_presence(Cursor *in, uint64_t hash) {
  (void)in;
  return hash;
}

static uint64_t hash_signature(Cursor *in, uint64_t hash) {
  return pool_hash_next(in, hash, TAG_UTF8);
}

static uint64_t hash_exceptions(Cursor *in, uint64_t hash) {
  return pool_hash_list(in, hash, TAG_CLASS);
}

static uint64_t hash_parameters(Cursor *in, uint64_t hash) {
  for (uint32_t left = cursor_u1(in); left && cursor_ok(in); left--) {
    hash = pool_hash_optional(in, hash, TAG_UTF8);
    hash = hash_number(hash, cursor_u2(in));
  }
  return hash;
}

static void read_synthetic(Cursor *in, const Holder *holder) {
  (void)in;
  holder->declaration->flags |= ACC_SYNTHETIC;
}

static void read_constant_value(Cursor *in, const Holder *holder) {
  uint32_t index = cursor_u2(in);
  Tag tag = pool_tag(in->pool, index);
  if (tag < TAG_INTEGER || tag > TAG_DOUBLE)
    tag = TAG_STRING;
  holder->member->body = pool_hash(in, 0, index, tag) | 1;
}

static void read_code(Cursor *in, const Holder *holder) {
  RawCode *code = ARENA_NEW(in->pool->arena, RawCode);
  code->content = cursor_bytes(in, in->rest.size);
  holder->member->code = code;
  holder->declaration->line = raw_code_lowest_line(holder->member);
}

static void read_source_file(Cursor *in, Class *class) {
  class->source_file = pool_text(in, cursor_u2(in), SYNTAX_ANY);
}

static void read_bootstraps(Cursor *in, Class *class) {
  (void)class;
  constant_read_bootstraps(in);
}

// Each aspect of a component goes into the same aspect of its class.
static void read_component(Cursor *in, Class *class) {
  uint64_t name = pool_hash_next(in, 0, TAG_UTF8);
  Declaration component = {.hashes[ASPECT_SIGNATURE] = pool_hash_next(in, 0, TAG_UTF8)};
  read_attributes(in, &(Holder){ON_COMPONENT, class, NULL, &component});
  uint64_t *hashes = class->declaration.hashes;
  for (int aspect = 0; aspect < HASHED_ASPECT_COUNT; aspect++)
    if (component.hashes[aspect])
      hashes[aspect] = hash_number(hash_number(hashes[aspect], name), component.hashes[aspect]);
}

static void read_record(Cursor *in, Class *class) {
  uint64_t *signature = &class->declaration.hashes[ASPECT_SIGNATURE];
  *signature = hash_text(*signature, "Record");
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--)
    read_component(in, class);
}

static const Rule rules[] = {
    {"Code", ON_METHOD, .read = read_code},
    {"Signature", ON_ANY, ASPECT_SIGNATURE, .hash = hash_signature},
    {"Exceptions", ON_METHOD, ASPECT_SIGNATURE, .hash = hash_exceptions},
    {"ConstantValue", ON_FIELD, .read = read_constant_value},
    {"MethodParameters", ON_METHOD, ASPECT_PARAMETER_NAMES, .hash = hash_parameters},
    {"Synthetic", ON_CLASS | ON_FIELD | ON_METHOD, .repeatable = true, .read = read_synthetic},
    {"Deprecated", ON_ANY, ASPECT_HIDDEN_ANNOTATIONS, .repeatable = true, .hash = hash_presence},

    {"RuntimeVisibleAnnotations", ON_CLASS, ASPECT_ANNOTATIONS,
     .annotations = annotation_hash_class},
    {"RuntimeVisibleAnnotations", ON_ANY, ASPECT_ANNOTATIONS, .annotations = annotation_hash_list},
    {"RuntimeVisibleParameterAnnotations", ON_METHOD, ASPECT_ANNOTATIONS,
     .annotations = annotation_hash_parameters},
    {"RuntimeVisibleTypeAnnotations", ON_ANY, ASPECT_ANNOTATIONS,
     .hash = annotation_hash_type_uses},
    {"AnnotationDefault", ON_METHOD, ASPECT_ANNOTATIONS, .hash = annotation_hash_default},
    {"RuntimeInvisibleAnnotations", ON_ANY, ASPECT_HIDDEN_ANNOTATIONS,
     .annotations = annotation_hash_list},
    {"RuntimeInvisibleParameterAnnotations", ON_METHOD, ASPECT_HIDDEN_ANNOTATIONS,
     .annotations = annotation_hash_parameters},
    {"RuntimeInvisibleTypeAnnotations", ON_ANY, ASPECT_HIDDEN_ANNOTATIONS,
     .hash = annotation_hash_type_uses},

    {"SourceFile", ON_CLASS, .read_class = read_source_file},
    {"SourceDebugExtension", ON_CLASS, .repeatable = false},
    {"BootstrapMethods", ON_CLASS, .read_class = read_bootstraps},
    {"InnerClasses", ON_CLASS, .read_class = nesting_read_inner_classes},
    {"EnclosingMethod", ON_CLASS, .read_class = nesting_read_enclosing_method},
    {"NestHost", ON_CLASS, .since = 55, .read_class = nesting_read_host},
    {"NestMembers", ON_CLASS, .since = 55, .read_class = nesting_read_members},
    {"Record", ON_CLASS, .since = 60, .read_class = read_record},
    {"PermittedSubclasses", ON_CLASS, .since = 61, .read_class = nesting_read_permitted},

    {"Module", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash},
    {"ModulePackages", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash_packages},
    {"ModuleMainClass", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash_main_class},
    {"ModuleTarget", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash_target},
    {"ModuleResolution", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash_resolution},
    {"ModuleHashes", ON_CLASS, ASPECT_UNKNOWN, .since = 53, .hash = module_hash_hashes},
};

static const Rule *find_rule(const char *name, const Holder *holder) {
  for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
    if (rule->places & holder->place && strcmp(rule->name, name) == 0)
      return holder->class->version >> 16 >= rule->since ? rule : NULL;
  return NULL;
}

static void apply_rule(const Rule *rule, Cursor *in, const Holder *holder) {
  uint64_t *hash = &holder->declaration->hashes[rule->aspect];
  TextList *types = rule->aspect == ASPECT_ANNOTATIONS ? &holder->declaration->annotations : NULL;
  if (rule->hash)
    *hash = rule->hash(in, hash_text(*hash, rule->name));
  else if (rule->annotations)
    *hash = rule->annotations(in, hash_text(*hash, rule->name), types);
  else if (rule->read)
    rule->read(in, holder);
  else if (rule->read_class)
    rule->read_class(in, holder->class);
  else
    return;
  cursor_end(in);
}

static void read_attributes(Cursor *in, const Holder *holder) {
  bool seen[COUNT_OF(rules)] = {0};
  uint64_t *unknown = &holder->declaration->hashes[ASPECT_UNKNOWN];
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    Attribute attribute = attribute_next(in);
    const Rule *rule = find_rule(attribute.name, holder);
    if (!rule) {
      *unknown = attribute_hash_unknown(&attribute, *unknown);
    } else if (seen[rule - rules] && !rule->repeatable) {
      cursor_fail(in, "duplicate attribute %s", rule->name);
    } else {
      seen[rule - rules] = true;
      apply_rule(rule, &attribute.content, holder);
    }
  }
}

Attribute attribute_next(Cursor *in) {
  uint32_t name_index = cursor_u2(in);
  const char *name = pool_text(in, name_index, SYNTAX_ANY);
  return (Attribute){name, name_index, cursor_on(in, cursor_bytes(in, cursor_u4(in)), name)};
}

uint64_t attribute_hash_unknown(Attribute *attribute, uint64_t hash) {
  Cursor *content = &attribute->content;
  hash = pool_hash(content, hash, attribute->name_index, TAG_UTF8);
  return pool_hash_whole(content->pool, hash_bytes(hash, content->rest));
}

void attributes_read_class(Cursor *in, Class *class) {
  read_attributes(in, &(Holder){ON_CLASS, class, NULL, &class->declaration});
  uint64_t *annotations = &class->declaration.hashes[ASPECT_ANNOTATIONS];
  in->pool->other_annotations = *annotations;
  if (in->pool->kotlin_metadata)
    *annotations = hash_number(*annotations, in->pool->kotlin_metadata);
}

void attributes_read_member(Cursor *in, Class *class, Member *member) {
  Place place = member_is_method(member) ? ON_METHOD : ON_FIELD;
  read_attributes(in, &(Holder){place, class, member, &member->declaration});
}
