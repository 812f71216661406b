// clock.h: the time of day.
#pragma once

#include <stdint.h>

int64_t clock_micros(void); // Since 1970, in UTC.
