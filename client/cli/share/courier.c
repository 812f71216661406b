#include "share/courier.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "exchange.h"

enum { PIECE_SIZE = 1 << 20 };

static const Winnow__ShareResponse *ask(WinnowClient *client, Winnow__ShareRequest *share,
                                        Arena *arena, WinnowError *error) {
  Winnow__Request request = WINNOW__REQUEST__INIT;
  request.body_case = WINNOW__REQUEST__BODY_SHARE;
  request.share = share;
  const Winnow__Response *response =
      exchange_send(client, &request, WINNOW__RESPONSE__BODY_SHARE, arena, error);
  return response ? response->share : NULL;
}

static void add_counts(Tally *tally, const Winnow__ShareResponse *last) {
  tally->recordings += last->recordings;
  tally->records += last->records;
  tally->new_records += last->new_records;
  tally->left_out += last->left_out;
}

bool courier_export(WinnowClient *client, const char *folder, const char *object, FILE *file,
                    Tally *tally, WinnowError *error) {
  Winnow__ShareRequest__Export export = WINNOW__SHARE_REQUEST__EXPORT__INIT;
  Winnow__ShareRequest__More more = WINNOW__SHARE_REQUEST__MORE__INIT;
  Winnow__ShareRequest request = WINNOW__SHARE_REQUEST__INIT;
  export.folder = (char *)(folder ? folder : "");
  export.object = (char *)(object ? object : "");
  request.body_case = WINNOW__SHARE_REQUEST__BODY_BEGIN_EXPORT;
  request.begin_export = &export;
  bool ok = true;
  for (bool is_done = false; ok && !is_done;) {
    Arena *arena = arena_new();
    const Winnow__ShareResponse *answer = ask(client, &request, arena, error);
    ok = answer != NULL;
    if (ok) {
      tally->bytes += fwrite(answer->piece.data, 1, answer->piece.len, file);
      is_done = answer->is_last || ferror(file);
    }
    if (ok && is_done)
      add_counts(tally, answer);
    request.body_case = WINNOW__SHARE_REQUEST__BODY_MORE;
    request.more = &more;
    arena_free(arena);
  }
  return ok;
}

static const Winnow__ShareResponse *send_piece(WinnowClient *client, FILE *file,
                                               Winnow__ShareRequest__Import *import, Arena *arena,
                                               WinnowError *error) {
  import->piece.len = fread(import->piece.data, 1, PIECE_SIZE, file);
  import->is_last = import->piece.len < PIECE_SIZE;
  if (ferror(file)) {
    exchange_fail(error, WINNOW_BAD_INPUT, strerror(errno));
    return NULL;
  }
  Winnow__ShareRequest request = WINNOW__SHARE_REQUEST__INIT;
  request.body_case = WINNOW__SHARE_REQUEST__BODY_IMPORT_PIECE;
  request.import_piece = import;
  return ask(client, &request, arena, error);
}

// A NULL `tally` only checks.
static bool send_file(WinnowClient *client, FILE *file, Tally *tally, WinnowError *error) {
  static uint8_t piece[PIECE_SIZE];
  Winnow__ShareRequest__Import import = WINNOW__SHARE_REQUEST__IMPORT__INIT;
  import.piece.data = piece;
  import.only_check = !tally;
  bool ok =
      fseek(file, 0, SEEK_SET) == 0 || exchange_fail(error, WINNOW_BAD_INPUT, strerror(errno));
  for (import.is_first = true; ok && !import.is_last; import.is_first = false) {
    Arena *arena = arena_new();
    const Winnow__ShareResponse *answer = send_piece(client, file, &import, arena, error);
    ok = answer != NULL;
    if (ok && tally)
      tally->bytes += import.piece.len;
    if (ok && tally && import.is_last)
      add_counts(tally, answer);
    arena_free(arena);
  }
  return ok;
}

bool courier_import(WinnowClient *client, FILE *file, Tally *tally, WinnowError *error) {
  return send_file(client, file, NULL, error) && send_file(client, file, tally, error);
}

const Winnow__ShareResponse *courier_plan(WinnowClient *client, Winnow__ShareRequest__Plan *plan,
                                          Arena *arena, WinnowError *error) {
  Winnow__ShareRequest request = WINNOW__SHARE_REQUEST__INIT;
  request.body_case = WINNOW__SHARE_REQUEST__BODY_PLAN;
  request.plan = plan;
  return ask(client, &request, arena, error);
}

const char *courier_folder(Arena *arena) {
  return path_real(arena, ".");
}
