// export.h: things of the store into a bundle, piece by piece.
#pragma once

#include "base/table.h"
#include "select/share/stock.h"
#include "share.pb-c.h"

typedef enum ItemKind { ITEM_BLOB, ITEM_SNAPSHOT, ITEM_RECORDING, ITEM_DROPPED } ItemKind;

// What becomes one entry.
typedef struct Item {
  ItemKind kind;
  Bytes id;
  const Holding *holding; // Of a recording.
} Item;
typedef LIST(Item) ItemList;

// Appends the class file and the source of `class`, unless `seen` has them, and adds them to that.
void export_list_blobs(const Winnow__SnapshotClass *class, Table *seen, Arena *arena,
                       ItemList *out);
// All of the stock, each recording after what it needs.
bool export_list_stock(Store *store, const Stock *stock, Arena *arena, ItemList *out, Error *err);

// The items must live as long as the exporter. What leaves the store meanwhile is passed over.
typedef struct Exporter Exporter;
Exporter *exporter_new(Store *store, ItemList items, Arena *arena);
// Gives the next piece with the counts. Not to be called after the last piece, or a failure.
bool exporter_next(Exporter *exporter, Arena *arena, Winnow__ShareResponse *out, Error *err);
size_t exporter_count_missing(const Exporter *exporter); // Items that were passed over so far.
