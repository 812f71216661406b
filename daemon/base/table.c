#include "base/table.h"

#include "base/digest.h"
#include "base/text.h"

// Returns the slot that holds `key`, or the empty one where it belongs.
static uint32_t *find_slot(const Table *table, Bytes key, uint64_t hash) {
  size_t mask = table->slot_count - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    uint32_t *slot = &table->slots[i];
    if (!*slot)
      return slot;
    const TableEntry *entry = &table->entries.items[*slot - 1];
    if (entry->hash == hash && bytes_equal(entry->key, key))
      return slot;
  }
}

static void grow(Arena *arena, Table *table) {
  table->slot_count = 16;
  while (table->entries.count * 2 >= table->slot_count)
    table->slot_count *= 2;
  table->slots = ARENA_ARRAY(arena, uint32_t, table->slot_count);
  for (size_t i = 0; i < table->entries.count; i++) {
    const TableEntry *entry = &table->entries.items[i];
    *find_slot(table, entry->key, entry->hash) = (uint32_t)i + 1;
  }
}

Table table_of_entries(Arena *arena, TableEntry *entries, size_t count) {
  Table table = {.entries = {entries, count, count}};
  grow(arena, &table);
  return table;
}

TableEntry *table_enter(Arena *arena, Table *table, Bytes key) {
  if (table->entries.count * 2 >= table->slot_count)
    grow(arena, table);
  uint64_t hash = hash_bytes(0, key);
  uint32_t *slot = find_slot(table, key, hash);
  if (!*slot) {
    Bytes copy = {(uint8_t *)text_slice(arena, (const char *)key.data, key.size), key.size};
    LIST_PUSH(arena, &table->entries, (TableEntry){copy, hash, NULL});
    *slot = (uint32_t)table->entries.count;
  }
  return &table->entries.items[*slot - 1];
}

TableEntry *table_find(const Table *table, Bytes key) {
  if (!table->slot_count)
    return NULL;
  uint32_t slot = *find_slot(table, key, hash_bytes(0, key));
  return slot ? &table->entries.items[slot - 1] : NULL;
}

void table_put(Arena *arena, Table *table, const char *key, const void *value) {
  table_enter(arena, table, bytes_of_text(key))->value = (void *)value;
}

void *table_get(const Table *table, const char *key) {
  TableEntry *entry = table_find(table, bytes_of_text(key));
  return entry ? entry->value : NULL;
}

bool table_has(const Table *table, const char *key) {
  return table_find(table, bytes_of_text(key)) != NULL;
}

void table_enrol(Arena *arena, Table *table, Bytes key, uint32_t id) {
  TableEntry *entry = table_enter(arena, table, key);
  if (!entry->value)
    entry->value = ARENA_NEW(arena, IdList);
  LIST_PUSH(arena, (IdList *)entry->value, id);
}

bool table_add(Arena *arena, Table *table, const char *key) {
  size_t count = table->entries.count;
  return table_number(arena, table, bytes_of_text(key)) == count;
}

uint32_t table_number(Arena *arena, Table *table, Bytes key) {
  const TableEntry *entry = table_enter(arena, table, key);
  return (uint32_t)(entry - table->entries.items);
}

const char *table_key(const Table *table, size_t number) {
  return (const char *)table->entries.items[number].key.data;
}
