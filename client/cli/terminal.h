// terminal.h: colour and progress, which only a terminal gets.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// No style carries meaning that the words do not.
typedef enum Style { STYLE_PLAIN, STYLE_HEADING, STYLE_GOOD, STYLE_ALARM, STYLE_FAINT } Style;

// The escape sequence that starts the style, or "". STYLE_PLAIN ends any.
const char *terminal_style(FILE *stream, Style style);

// Shows on standard error how long a wait has taken, once that is worth telling. Nothing may be
// printed until it ends.
void terminal_begin_wait(void);
void terminal_end_wait(void);
