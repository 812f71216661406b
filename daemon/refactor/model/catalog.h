// catalog.h: the files of two versions. Those that differ are read at once, others when asked for.
#pragma once

#include "refactor/model/entity.h"
#include "source/index.h"

// A file with the same text at another path.
typedef struct MovedFile {
  const SourceFile *sides[SIDE_COUNT];
} MovedFile;

typedef struct Catalog {
  Arena *arena;
  Index *indexes[SIDE_COUNT];
  Table files[SIDE_COUNT];        // Path to CatalogFile.
  EntityList changed[SIDE_COUNT]; // The classes of the files that differ.
  LIST(MovedFile) moved;
} Catalog;

Catalog *catalog_open(const SourceFileList files[SIDE_COUNT], Arena *arena);

// False for the entities of a file that is the same in both versions, or that parses in only one.
bool catalog_is_changed(const Catalog *catalog, const Entity *entity);

// The class that the name of a type means inside `from`, or NULL if the project has none.
Entity *catalog_class(Catalog *catalog, const Entity *from, const char *type);

Entity *catalog_first_class(Catalog *catalog, Side side, const SourceFile *file); // Or NULL.

// Whether `class` extends or implements `ancestor`, at any distance. It parses no file.
bool catalog_inherits(Catalog *catalog, const Entity *class, const Entity *ancestor);

// The JVM's names for a class or member, or for the member that has a variable.
ElementName catalog_name(Catalog *catalog, const Entity *entity);
