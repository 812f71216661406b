// case_file.h: the cases in cases/*.txt. Each is two versions of some files, and what the detector
// must say of them. Text before a file's first case is free.
//
//   === TITLE
//   types: Add Parameter, Add Parameter   all that are reported, as often as they are; or `none`
//   may: Inline Variable                  types that are beside its point, and are passed over
//   says: TEXT                            the description of one of them
//   old: shop/Cart.total(I)I              an element of one of them, or a class; likewise `new:`
//   at: new Cart.java:3-5 ROLE            a location of one of them, by its lines and description
//   successor: A.f()V -> B.f()V           if there is such a line, they list all; or `none`
//   -- Cart.java --                       a file; also `-- OLD_PATH -> NEW_PATH --`
//   class Cart {
//   - int total() {}                      a line of the old version alone
//   + int total(int tax) {}               and of the new
//   }
//   -- old Gone.java --                   a file of one version alone; likewise `-- new PATH --`
//
// All but `types:` may be left out or repeated. A field is written `shop/Cart.count:I`.
#pragma once

#include "base/error.h"
#include "change/pairing.h"

typedef struct CaseFile {
  const char *path;
  Buffer text;
} CaseFile;

typedef struct Case {
  const char *name; // "FILE:LINE: TITLE".
  bool has_types, has_successors;
  TextList types, optional_types, successors;
  TextList facts; // The `says:`, `old:`, `new:` and `at:` lines, whole.
  LIST(CaseFile *) files[SIDE_COUNT];
} Case;

typedef LIST(Case *) CaseList;

// Appends the cases of every .txt file in `folder`.
bool cases_read(const char *folder, Arena *arena, CaseList *out, Error *err);
