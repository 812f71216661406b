// location.h: where a declaration or a piece of code is, and the name of its kind in JSON.
#pragma once

#include "refactor/model/entity.h"

Location location_of_entity(const Entity *entity, const char *role, Arena *arena);

// `node` lies in the same top-level class as `holder`.
Location location_of_code(const Entity *holder, const Node *node, const char *role, Arena *arena);
