// names.h: the JVM's names as people write them.
#pragma once

#include "model/class.h"

char *name_dotted(Arena *arena, const char *class_name);   // shop/Cart$Line to shop.Cart$Line
char *name_internal(Arena *arena, const char *class_name); // And back.

// `shop.Cart.add(Item, int)`, `shop.Cart.<init>()` or, for a field, `shop.Cart.total`.
char *name_of_member(Arena *arena, const char *owner, const char *name, const char *descriptor);

bool names_share_package(const char *class_name, const char *other);
