#include "server/examine.h"

#include <stdio.h>

#include "base/message.h"
#include "select/doctor/doctor.h"
#include "server/wire/caller.h"
#include "server/wire/home.h"

bool examine_here(Arena *arena, Error *err) {
  Home home;
  Winnow__Caller *caller;
  if (!home_find(HOME_LOOK, arena, &home, err) || !caller_describe(NULL, NULL, arena, &caller, err))
    return false;
  Bytes packed = message_pack(arena, doctor_examine(caller, home.store, arena));
  return (fwrite(packed.data, 1, packed.size, stdout) == packed.size && fflush(stdout) == 0) ||
         error_from_errno(err, "write", "standard output");
}
