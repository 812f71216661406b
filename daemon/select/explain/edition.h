// edition.h: a stored snapshot, with the text of its sources.
#pragma once

#include "model/program.h"
#include "store/store.h"

typedef struct Edition {
  Store *store;
  const Winnow__Snapshot *snapshot;
  Program *program;
  Arena *arena;
  Table classes; // A source's path to a SnapshotClass from it.
  Table texts;   // A source's path to its TextList of lines.
} Edition;

Edition *edition_new(Store *store, const Winnow__Snapshot *snapshot, Program *program,
                     Arena *arena);

// In UTF-8 and without their ends. None if the store lacks the source.
TextList edition_lines(Edition *edition, const char *path);

const Member *edition_method(const Edition *edition, const Winnow__Method *method); // Or NULL.

// A line of the class's source, without its indentation.
Winnow__SourceLine *edition_line(Edition *edition, const Class *class, uint32_t line);
