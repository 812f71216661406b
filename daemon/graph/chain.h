// chain.h: how a span came to run a method.
#pragma once

#include "base/list.h"

// Methods are numbered from 1, and a caller of 0 is none.
typedef struct Link {
  uint32_t caller, callee;
} Link;
typedef LIST(Link) LinkList;

// The methods on a shortest chain of calls that ends in `method`, from one that nothing calls.
IdList chain_find(LinkList links, uint32_t method, Arena *arena);
