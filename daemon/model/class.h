// class.h: a class as the class-file reader and the source reader both describe it. Names are the
// JVM's (`shop/Cart$Line`, `<init>`), in standard UTF-8. Only classes of one origin are compared.
#pragma once

#include "base/digest.h"
#include "base/list.h"

typedef enum Origin { ORIGIN_CLASS_FILE, ORIGIN_SOURCE } Origin;

enum {
  ACC_PUBLIC = 0x0001,
  ACC_PRIVATE = 0x0002,
  ACC_PROTECTED = 0x0004,
  ACC_STATIC = 0x0008,
  ACC_FINAL = 0x0010,
  ACC_SYNCHRONIZED = 0x0020,
  ACC_VOLATILE = 0x0040,
  ACC_BRIDGE = 0x0040,
  ACC_TRANSIENT = 0x0080,
  ACC_VARARGS = 0x0080,
  ACC_NATIVE = 0x0100,
  ACC_INTERFACE = 0x0200,
  ACC_ABSTRACT = 0x0400,
  ACC_STRICT = 0x0800,
  ACC_SYNTHETIC = 0x1000,
  ACC_ANNOTATION = 0x2000,
  ACC_ENUM = 0x4000,
  ACC_MODULE = 0x8000,
};

// The ways in which two declarations of one class or member can differ.
typedef enum Aspect {
  // Aspects that a reader hashes into Declaration.hashes, free of constant-pool order.
  ASPECT_ANNOTATIONS,        // Visible at run time, on parameters and types too; AnnotationDefault.
  ASPECT_HIDDEN_ANNOTATIONS, // Invisible at run time; Deprecated.
  ASPECT_SIGNATURE,          // Generic signature, `throws`, record components.
  ASPECT_PARAMETER_NAMES,    // MethodParameters.
  ASPECT_UNKNOWN,            // Attributes that the reader does not know.
  HASHED_ASPECT_COUNT,
  // Aspects that the differ finds in the fields below.
  ASPECT_MODIFIERS = HASHED_ASPECT_COUNT,
  ASPECT_SUPERTYPES,
  ASPECT_NESTING, // Enclosing class and method, nest host, member classes, permitted subclasses.
  ASPECT_MEMBER_ORDER, // Of the members that both versions have.
  ASPECT_VERSION,      // Of the class file.
  ASPECT_NAME,         // A compiler-made name, renumbered.
  ASPECT_COUNT,
} Aspect;

typedef uint32_t Aspects;
#define ASPECT_BIT(aspect) ((Aspects)1 << (aspect))

typedef struct Declaration {
  uint32_t flags;
  uint64_t hashes[HASHED_ASPECT_COUNT]; // Zero where there is nothing.
  TextList annotations; // The types of those visible at run time, on parameters too.
  uint32_t line;        // Zero if unknown.
} Declaration;

// A name that source code mentions, for want of bound references.
typedef struct Mention {
  enum { MENTION_TYPE, MENTION_FIELD, MENTION_METHOD } kind;
  const char *name;        // A type's simple name, or the type's for a constructor call.
  uint32_t argument_count; // Of a method; UINT32_MAX in a method reference.
} Mention;

typedef struct Member {
  const struct Class *owner;
  const char *name;
  const char *descriptor; // From source, types are erased and resolved as far as imports allow.
  Declaration declaration;
  // A field's initialiser: from a class file its ConstantValue. From source also a method's body,
  // free of layout and comments. Zero if there is none.
  uint64_t body;
  const struct RawCode *code; // From a class file: see classfile/code.h. NULL if there is none.
  LIST(Mention) mentions;     // From source.
} Member;

typedef LIST(Member) MemberList;

typedef struct Class {
  Origin origin;
  const char *name;
  const char *super; // NULL for java/lang/Object and modules.
  TextList interfaces;
  Declaration declaration;
  MemberList fields, methods; // In the order of declaration.

  const char *outer;            // The class that declares or encloses this one, or NULL.
  const char *enclosing_method; // Name and descriptor, for a local or anonymous class; or NULL.
  const char *simple_name;      // Of a nested class; NULL if it is anonymous or top-level.
  uint32_t nested_flags;        // As InnerClasses has them.
  const char *nest_host;        // NULL if the class is its own.
  TextList nest_members, member_classes, permitted_subclasses;

  uint32_t version;        // Major << 16 | minor; zero from source.
  const char *source_file; // From a class file, SourceFile or NULL; from source, the file's path.
  uint64_t initialiser_blocks;     // From source: the hash of the instance initialiser blocks.
  const struct ConstantPool *pool; // From a class file.
} Class;

const Member *class_method(const Class *class, const char *name, const char *descriptor);
const Member *class_field(const Class *class, const char *name, const char *descriptor);

// A hash of all that is said above of a class from a class file, but for code, lines and the pool.
// Two versions with one outline differ at most in the bodies of their methods.
uint64_t class_hash_outline(const Class *class);

// Whether it has a static initialiser that runs when a class below it is initialised (JVMS 5.5).
bool class_initialises_with_subtypes(const Class *class);

bool member_is_method(const Member *member);
bool member_is_constructor(const Member *member);
bool member_is_class_initialiser(const Member *member);
bool member_is_virtual(const Member *method); // Calls to it go by the receiver. Accepts NULL.
bool member_has(const Member *member, uint32_t flags); // Any of them.
