// merge.h: records that join those of a suite out of their order. Private to this layer.
#pragma once

#include "store/records.h"

// Moves a recording to another suite.
void merge_move(Txn *txn, Bytes id, Digest suite);
