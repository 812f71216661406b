// table.h: a hash table from bytes or text to pointers, in an arena. A zeroed table is empty. Keys
// are copied, and entries are kept in the order of their insertion.
#pragma once

#include "base/bytes.h"
#include "base/list.h"

typedef struct TableEntry {
  Bytes key; // Terminated, so a text key can be read as text.
  uint64_t hash;
  void *value;
} TableEntry;

typedef struct Table {
  uint32_t *slots; // An entry's index plus one, or zero.
  size_t slot_count;
  LIST(TableEntry) entries;
} Table;

// Returns the entry for `key`, adding one with a NULL value if there is none. The pointer is valid
// until the next addition.
TableEntry *table_enter(Arena *arena, Table *table, Bytes key);
TableEntry *table_find(const Table *table, Bytes key); // NULL if there is none.

void table_put(Arena *arena, Table *table, const char *key, const void *value);
void *table_get(const Table *table, const char *key); // NULL if there is none.
bool table_has(const Table *table, const char *key);

// Uses the table as an index: adds `id` to the IdList that is the value of `key`.
void table_enrol(Arena *arena, Table *table, Bytes key, uint32_t id);

// Uses the table as a set: returns true if `key` is new to it.
bool table_add(Arena *arena, Table *table, const char *key);

// Numbers keys from 0 in the order in which they were first entered.
uint32_t table_number(Arena *arena, Table *table, Bytes key);
const char *table_key(const Table *table, size_t number);

// A table of these entries, whose keys are distinct and have their hashes. It refers to them all.
Table table_of_entries(Arena *arena, TableEntry *entries, size_t count);

#define TABLE_EACH(entry, table) LIST_EACH (entry, (table).entries)
