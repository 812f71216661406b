// floors.h: the least work that any answer about these files takes. The paths are known, so no
// floor pays for listing a folder.
#pragma once

#include "gauge.h"

Cost floor_stat(TextList paths);          // On one core.
Cost floor_read(TextList paths);          // On one core.
Cost floor_read_and_hash(TextList paths); // With SHA-256, on all cores.
