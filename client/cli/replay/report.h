// report.h: the three forms of a replay's answer.
#pragma once

#include "base/bytes.h"
#include "replay/figures.h"

Bytes report_table(const Figures *figures, Arena *arena);
Bytes report_json(const Figures *figures, Arena *arena);
Bytes report_chart(const Figures *figures, Arena *arena); // An SVG that refers to nothing else.
