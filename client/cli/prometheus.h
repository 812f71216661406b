// prometheus.h: the daemon's status in Prometheus's text format.
#pragma once

#include "protocol.pb-c.h"

void prometheus_print(const Winnow__Status *status); // NULL if no daemon is running.
