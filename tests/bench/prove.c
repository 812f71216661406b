// prove-bench: runs the prover on every method that differs between two class folders or jars, and
// prints a line of JSON for each change, or a summary.
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "change/change.h"
#include "classfile/archive.h"
#include "classfile/classfile.h"
#include "classfile/libraries.h"
#include "prove/prove.h"

static const char USAGE[] = "usage: prove-bench [--summary] OLD NEW [LIBRARY_JAR...]\n";

typedef struct Tally {
  size_t changes;
  size_t verdicts[VERDICT_DIVERGING + 1]; // Of the proofs.
  LIST(int64_t) microseconds;
} Tally;

static bool add_class(Program *program, Archive *archive, const char *name, Error *err) {
  Arena *arena = program->arena;
  Bytes bytes;
  const Class *class;
  if (!archive_read(archive, name, arena, &bytes, err) ||
      !classfile_read(bytes, arena, &class, err))
    return false;
  program_add_class(program, class, digest_of(bytes));
  return true;
}

static bool load(const char *path, TextList jars, Arena *arena, Program **out, Error *err) {
  Archive *archive;
  TextList names = {0};
  if (!archive_open(path, arena, &archive, err) ||
      !archive_list(archive, ".class", arena, &names, err))
    return false;
  *out = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(*out, libraries_default_java_home(arena), jars);
  LIST_EACH (name, names)
    if (!text_starts_with(*name, "META-INF/") && !add_class(*out, archive, *name, err))
      return error_wrap(err, "cannot read '%s' in '%s'", *name, path);
  return true;
}

static int64_t thread_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// A name in a class file may hold a lone surrogate, which JSON cannot.
static json_t *describe_text(const char *text) {
  json_t *value = json_string(text ? text : "");
  return value ? value : json_string("?");
}

static json_t *describe_method(const char *class, const char *name, const char *descriptor) {
  return json_pack("{s:o, s:o, s:o}", "class", describe_text(class), "method", describe_text(name),
                   "descriptor", describe_text(descriptor));
}

static json_t *describe_place(const Winnow__Place *place) {
  const Winnow__Method *method = place->method;
  json_t *object = describe_method(method->owner, method->name, method->descriptor);
  json_object_set_new(object, "pc", json_integer(place->pc));
  json_object_set_new(object, "line", json_integer(place->line));
  return object;
}

static json_t *describe_divergence(const Winnow__Divergence *divergence) {
  json_t *places = json_array();
  for (size_t i = 0; i < divergence->n_places; i++)
    json_array_append_new(places, describe_place(divergence->places[i]));
  return json_pack("{s:o, s:o, s:o}", "places", places, "receiver",
                   describe_text(divergence->receiver), "text", describe_text(divergence->text));
}

static json_t *describe_calls(Winnow__CallSite *const *calls, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++) {
    const Winnow__Method *caller = calls[i]->caller;
    json_array_append_new(
        array, json_pack("{s:o, s:o}", "caller",
                         describe_method(caller->owner, caller->name, caller->descriptor), "callee",
                         describe_text(calls[i]->callee)));
  }
  return array;
}

// The class is where a lookup starts, and `owner` where it landed in the old version.
static json_t *describe_change(const Change *change) {
  const Class *class = change->old_class ? change->old_class : change->new_class;
  const Member *member = change->old_member ? change->old_member : change->new_member;
  json_t *line = member ? describe_method(class->name, member->name, member->descriptor)
                        : describe_method(class->name, NULL, NULL);
  json_object_update_new(line, json_pack("{s:o, s:s, s:s, s:o}", "owner",
                                         describe_text(member ? member->owner->name : class->name),
                                         "kind", change_kind_name(change->kind), "verdict",
                                         verdict_name(change->verdict), "cause",
                                         describe_text(change->cause)));
  return line;
}

static Verdict verdict_of(const Winnow__Proof *proof) {
  if (proof->verdict == PROOF(PRESERVING))
    return VERDICT_PRESERVING;
  return proof->verdict == PROOF(DIVERGING) ? VERDICT_DIVERGING : VERDICT_UNPROVED;
}

static json_t *describe_proof(const Winnow__Proof *proof, int64_t microseconds) {
  json_t *divergences = json_array();
  for (size_t i = 0; i < proof->n_divergences; i++)
    json_array_append_new(divergences, describe_divergence(proof->divergences[i]));
  return json_pack("{s:s, s:o, s:I, s:I, s:o, s:o, s:o}", "verdict",
                   verdict_name(verdict_of(proof)), "cause", describe_text(proof->cause), "steps",
                   (json_int_t)proof->steps, "microseconds", (json_int_t)microseconds,
                   "divergences", divergences, "matched_calls",
                   describe_calls(proof->matched_calls, proof->n_matched_calls), "inlined_lambdas",
                   describe_calls(proof->inlined_lambdas, proof->n_inlined_lambdas));
}

static bool has_code(const Member *member) {
  return member && member->code;
}

static bool needs_proof(const Change *change) {
  bool is_about_code =
      change->kind == CHANGE_CM || change->kind == CHANGE_CSFI || change->kind == CHANGE_LCM;
  return is_about_code && change->verdict != VERDICT_PRESERVING && has_code(change->old_member) &&
         has_code(change->new_member);
}

static json_t *examine(Prover *prover, const Change *change, Arena *arena, Tally *tally) {
  json_t *line = describe_change(change);
  tally->changes++;
  if (!needs_proof(change))
    return line;
  int64_t start = thread_microseconds();
  const Winnow__Proof *proof = prove(prover, change->old_member, change->new_member);
  int64_t microseconds = thread_microseconds() - start;
  tally->verdicts[verdict_of(proof)]++;
  LIST_PUSH(arena, &tally->microseconds, microseconds);
  json_object_update_new(line, describe_proof(proof, microseconds));
  return line;
}

static int compare_times(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

// By nearest rank, of sorted times.
static json_int_t percentile(const Tally *tally, size_t percent) {
  size_t count = tally->microseconds.count;
  return count ? tally->microseconds.items[(count * percent + 99) / 100 - 1] : 0;
}

static json_t *summarise(Tally *tally) {
  size_t proofs = tally->microseconds.count, proved = tally->verdicts[VERDICT_PRESERVING];
  if (proofs > 0)
    qsort(tally->microseconds.items, proofs, sizeof(int64_t), compare_times);
  return json_pack("{s:I, s:I, s:I, s:I, s:I, s:f, s:I, s:I, s:I}", "changes",
                   (json_int_t)tally->changes, "proofs", (json_int_t)proofs, "preserving",
                   (json_int_t)proved, "diverging", (json_int_t)tally->verdicts[VERDICT_DIVERGING],
                   "unproved", (json_int_t)tally->verdicts[VERDICT_UNPROVED], "share_proved",
                   proofs ? (double)proved / (double)proofs : 0.0, "median_microseconds",
                   percentile(tally, 50), "p99_microseconds", percentile(tally, 99),
                   "max_microseconds", percentile(tally, 100));
}

static void print_line(const json_t *line) {
  json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(4));
  putchar('\n');
}

// `paths` are the old version, the new one, and then the libraries.
static bool run(TextList paths, bool summary, Arena *arena, Error *err) {
  TextList jars = {.items = paths.items + 2, .count = paths.count - 2};
  Program *before, *after;
  ChangeSet *set;
  if (!load(paths.items[0], jars, arena, &before, err) ||
      !load(paths.items[1], jars, arena, &after, err) ||
      !changes_find(before, after, arena, &set, err))
    return false;
  Prover *prover = prover_new(mapping_new(set->pairing, NULL, 0, arena), (ProverOptions){0}, arena);
  Tally tally = {0};
  LIST_EACH (change, set->changes) {
    json_t *line = examine(prover, *change, arena, &tally);
    if (!summary)
      print_line(line);
    json_decref(line);
  }
  if (summary) {
    json_t *line = summarise(&tally);
    print_line(line);
    json_decref(line);
  }
  return program_check(before, err) && program_check(after, err);
}

int main(int argc, char **argv) {
  Arena *arena = arena_new();
  TextList paths = {0};
  bool summary = false, understood = true;
  for (int i = 1; i < argc; i++) {
    if (text_equal(argv[i], "--summary"))
      summary = true;
    else if (argv[i][0] == '-')
      understood = false;
    else
      LIST_PUSH(arena, &paths, argv[i]);
  }
  int status = 0;
  Error err;
  if (!understood || paths.count < 2) {
    fputs(USAGE, stderr);
    status = 2;
  } else if (!run(paths, summary, arena, &err)) {
    fprintf(stderr, "error: %s\n", err.message);
    status = 1;
  }
  arena_free(arena);
  return status;
}
