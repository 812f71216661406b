// refactor.h: what a programmer would call the differences between two versions of Java sources,
// and which old class or member became which new one. All of it is a guess: only the prover says
// whether behaviour is the same.
#pragma once

#include "change/pairing.h"
#include "source/sources.h"

// A class or member by the JVM's names: `shop/Cart$Line`, `<init>`, `(Lshop/Item;I)V`. Types are
// erased and resolved as far as the given files allow, so a package in a descriptor may be wrong.
// What lies in a lambda or in a local or anonymous class is named by the member that holds it.
typedef struct ElementName {
  const char *class_name;
  const char *name, *descriptor; // NULL for the class itself.
} ElementName;

typedef LIST(ElementName) ElementNameList;

// A class or member that lives on under another name, owner or descriptor. One element may be in
// several, as when it is pulled up from two classes or pushed down into two.
typedef struct Successor {
  ElementName sides[SIDE_COUNT];
} Successor;

typedef LIST(Successor) SuccessorList;

// Lines and columns count from 1, in characters, and the end is inclusive.
typedef struct Location {
  const char *file;
  uint32_t start_line, end_line, start_column, end_column;
  const char *element_type; // METHOD_DECLARATION.
  const char *description;  // Its part in the refactoring: "extracted method declaration".
  const char *element;      // `public total() : int`; NULL for a statement.
} Location;

typedef LIST(Location) LocationList;

typedef struct Refactoring {
  const char *type; // "Extract Method".
  const char *description;
  LocationList locations[SIDE_COUNT];
  // The classes and members that it adds, deletes, redeclares or whose code it rewrites; not those
  // that only follow it by spelling a new name. A class stands for its own declaration and, if it
  // is added, deleted, renamed or moved, for its members too.
  ElementNameList elements[SIDE_COUNT];
} Refactoring;

typedef LIST(Refactoring) RefactoringList;

typedef struct Detection {
  // Classes come first, then the likelier before the less likely. A member that only follows its
  // class, or whose descriptor differs only by a class that is here, is not listed.
  SuccessorList successors;
  RefactoringList refactorings; // Ordered by file and line.
} Detection;

// `files` may be all that each version has, or only those that differ. A file that both have is
// parsed only if a rule needs it, and one that does not parse is passed over. Results live in
// `arena`, and may point into the files.
Detection refactor_detect(const SourceFileList files[SIDE_COUNT], Arena *arena);

// The same successors, for less work.
SuccessorList refactor_successors(const SourceFileList files[SIDE_COUNT], Arena *arena);
