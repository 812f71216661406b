// xml.h: an XML file as a tree of names and texts, without attributes.
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct Element Element;
typedef LIST(const Element *) ElementList;

struct Element {
  const char *name;
  const char *text; // Trimmed; empty if it has children.
  const Element *parent;
  ElementList children;
};

// Gives all elements in the order of the file, so the root first.
bool xml_read(const char *path, Arena *arena, ElementList *out, Error *err);

// Each accepts NULL, and gives NULL if there is no such child.
const Element *xml_child(const Element *element, const char *name);
const char *xml_text(const Element *element, const char *child);
