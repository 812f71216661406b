// by_name.h: what is found by its name or its annotations, and not through a reference. A proof
// leaves that aside. Selection learns it from records; a gate has none, and looks for the signs.
#pragma once

#include "select/compare/comparison.h"

// Start one as `(ByName){.comparison = comparison}`.
typedef struct ByName {
  const Comparison *comparison;
  Table gone_classes; // A set: each as `shop.Cart$Line` and as `shop.Cart.Line`.
} ByName;

// With a ByName as its context: takes back the proof of each addition and deletion that a
// framework, serialisation or a lookup by name may see, and notes the classes that are gone.
RoundVisitor by_name_doubt_changes;

// A class that is gone and that `content` still spells with dots; or NULL.
const char *by_name_find_gone(const ByName *by_name, Bytes content, bool is_class_file);
