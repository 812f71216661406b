#include "graph/desk.h"

enum { DESK_SIZE = 24 << 20 };

static void lay_out(Desk *desk, const Program *model) {
  Arena *arena = arena_new();
  desk->program = arena_copy(arena, model, sizeof *model);
  desk->program->arena = arena;
  desk->program->classes = desk->codes = (Sparse){0};
  desk->program->subtypes = desk->model->subtypes;
}

static void close_desk(void *desk) {
  arena_free(((Desk *)desk)->program->arena);
}

void desk_open(Desk *desk, const Program *model, Arena *arena) {
  desk->model = model;
  lay_out(desk, model);
  arena_defer(arena, close_desk, desk);
}

void desk_clear(Desk *desk) {
  const Program *full = desk->program;
  if (arena_size(full->arena) < DESK_SIZE)
    return;
  lay_out(desk, full);
  arena_free(full->arena);
}

const Code *desk_code(Desk *desk, uint32_t number, const char *owner, const Member *signature) {
  static const Code empty;
  Program *program = desk->program;
  const Code **code = SPARSE_AT(program->arena, &desk->codes, const Code *, number);
  const Class *class = *code ? NULL : program_class(program, owner);
  const Member *method = class ? class_method(class, signature->name, signature->descriptor) : NULL;
  if (method && !code_decode(method, program->arena, code, &program->failure))
    program->failed = true;
  return *code ? *code : &empty;
}
