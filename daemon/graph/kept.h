// kept.h: follows values that project code computed and a library may keep. Private to this folder.
//
// What a library holds is not observed. So the call tree of each callback is put aside, and a later
// span inherits it when there is a sign that the library answered from memory:
// - the same method called the library, and got no callback at all;
// - it got that callback too, which may have been for one key of several; or
// - the span made a lambda that never ran, and that could have stood for the callback.
// A method that looks a value up in a library and puts it there is put aside whole, for all that
// run it.
#pragma once

#include "graph/ledger.h"

// Works out what a recorded span may have been served.
void kept_serve(Ledger *ledger, Part *span);

// Puts aside what a recorded span may have given a library to keep.
void kept_find(Ledger *ledger, const Part *span);
