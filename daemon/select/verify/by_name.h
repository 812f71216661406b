// by_name.h: what is found by its name or its place, and not through a reference. Selection learns
// that from records. A gate has none, so it looks for more signs than prove/observers.h does.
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
