// location.h: where a declaration or a piece of code is, and the name of its kind in JSON.
#pragma once

#include "refactor/model/entity.h"

Location location_of_entity(const Entity *entity, const char *role, Arena *arena);
Location location_of_code(const SourceFile *file, const Node *node, const char *role, Arena *arena);
