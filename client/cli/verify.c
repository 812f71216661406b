// verify.c: `winnow verify`.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "builds.h"
#include "claim.h"
#include "command.h"
#include "encode.h"
#include "listing.h"
#include "print.h"
#include "temporary.h"
#include "usage.h"

typedef struct Gate {
  const Invocation *invocation;
  Arena *arena;
  WinnowVerifyOptions options;
  const Commit *claim; // That makes --if-claimed apply, or NULL.
} Gate;

static json_t *encode_files(const WinnowVerification *verification) {
  json_t *array = json_array();
  for (size_t i = 0; i < verification->file_count; i++) {
    const WinnowFileDifference *file = verification->files[i];
    json_array_append_new(array, json_pack("{so so so sb}", "path", encode_text(file->path),
                                           "state", encode_text(file->state), "cause",
                                           encode_text(file->cause), "passes", file->passes));
  }
  return array;
}

static void print_json(const Gate *gate, const WinnowVerification *verification) {
  const Commit *claim = gate->claim;
  json_t *object = json_pack(
      "{sb sb so so so}", "applies", true, "proved", verification->proved, "claim",
      claim ? json_pack("{ss so}", "commit", claim->id, "subject",
                        encode_text(git_subject(claim, gate->arena)))
            : json_null(),
      "not_proved", encode_indexes(verification->not_proved, verification->not_proved_count),
      "files", encode_files(verification));
  json_object_update_new(object, encode_changes(verification->changes));
  encode_print(object);
}

static size_t count_files(const WinnowVerification *verification, bool passes) {
  size_t count = 0;
  for (size_t i = 0; i < verification->file_count; i++)
    count += verification->files[i]->passes == passes;
  return count;
}

static void print_files(const WinnowVerification *verification, bool passes) {
  for (size_t i = 0; i < verification->file_count; i++) {
    const WinnowFileDifference *file = verification->files[i];
    if (file->passes == passes)
      print_line("  %s, %s: %s", file->path, file->state, file->cause);
  }
}

static void print_conclusion(const WinnowVerification *verification, Arena *arena) {
  const WinnowChanges *changes = verification->changes;
  const char *all = show_count(arena, changes->count, "change");
  const char *refactorings = listing_count_refactorings(changes, arena);
  size_t failed = verification->not_proved_count, files = count_files(verification, false);
  if (verification->proved && !changes->count)
    print_line("proved: the classes are the same%s", refactorings);
  else if (verification->proved)
    print_line("proved: %s, %spreserving%s", all, changes->count > 1 ? "all " : "", refactorings);
  else
    print_line("not proved: %s%s%s%s",
               failed ? text_format(arena, "%s of %s", show_number(arena, failed), all) : "",
               failed && files ? ", and " : "", files ? show_count(arena, files, "file") : "",
               refactorings);
}

static void print_text(const WinnowVerification *verification, Arena *arena) {
  const WinnowChanges *changes = verification->changes;
  if (changes->refactoring_count)
    print_line("Refactorings:");
  for (size_t i = 0; i < changes->refactoring_count; i++)
    listing_print_refactoring(changes->refactorings[i], "  ", arena);
  if (count_files(verification, true))
    print_line("Passed over:");
  print_files(verification, true);
  if (!verification->proved)
    print_line("Not proved:");
  for (size_t i = 0; i < verification->not_proved_count; i++)
    if (verification->not_proved[i] < changes->count)
      listing_print_change(changes->changes[verification->not_proved[i]], "  ", arena);
  print_files(verification, false);
  print_conclusion(verification, arena);
}

static int verify_built(const Gate *gate) {
  WinnowError error;
  WinnowClient *client = command_connect_for_query(gate->invocation, &error);
  WinnowVerification *verification =
      client ? winnow_verify(client, NULL, &gate->options, &error) : NULL;
  if (!verification)
    return command_fail(&error);
  if (gate->invocation->format == FORMAT_JSON)
    print_json(gate, verification);
  else
    print_text(verification, gate->arena);
  bool proved = verification->proved;
  winnow_free(verification);
  return proved ? EXIT_OK : EXIT_NOT_PROVED;
}

static int build_and_verify(Gate *gate, const Repository *repository, const Revision revisions[2]) {
  Arena *arena = gate->arena;
  Error err;
  const char *folder =
      git_forget_repository(arena, &err) ? temporary_create("verify", arena, &err) : NULL;
  if (!folder)
    return command_fail_locally(&err);
  if (!temporary_guard(folder, &err)) {
    temporary_remove(folder);
    return command_fail_locally(&err);
  }
  WinnowVerifyOptions *options = &gate->options;
  options->before_name = revisions[0].name;
  options->after_name = revisions[1].name;
  char **build = gate->invocation->build;
  int status = build_revision(repository, &revisions[0], build, path_join(arena, folder, "old"),
                              arena, &options->before);
  if (!status)
    status = build_revision(repository, &revisions[1], build, path_join(arena, folder, "new"),
                            arena, &options->after);
  if (!status)
    status = verify_built(gate);
  temporary_release();
  return status;
}

// Leaves the claim NULL if there is none for certain.
static bool find_claim(Gate *gate, const Repository *repository, const Revision revisions[2],
                       Commits *commits, Error *err) {
  if (!git_list_commits(revisions, gate->arena, commits, err))
    return false;
  bool is_cut_short = false;
  LIST_EACH (commit, *commits) {
    const char *words = claim_find(commit->message, gate->arena);
    if (words) {
      gate->claim = commit;
      print_note("%.12s says '%s': %s", commit->id, words, git_subject(commit, gate->arena));
      return true;
    }
    is_cut_short |= !commit->has_parent && file_exists(repository->shallow);
  }
  return !is_cut_short ||
         error_set(err, ERROR_BAD_INPUT,
                   "the clone is too shallow to show every commit from '%s' to '%s'; fetch more "
                   "history",
                   revisions[0].name, revisions[1].name);
}

static int pass_unclaimed(const Gate *gate, size_t commits) {
  if (gate->invocation->format == FORMAT_JSON)
    encode_print(json_pack("{sb sb sn}", "applies", false, "proved", false, "claim"));
  else
    print_line("not verified: no refactoring is claimed in %s",
               show_count(gate->arena, commits, "commit message"));
  return EXIT_OK;
}

static int verify_revisions(Gate *gate) {
  const Invocation *invocation = gate->invocation;
  Repository repository;
  Revision revisions[2];
  Commits commits = {0};
  Error err;
  if (!git_find_repository(gate->arena, &repository, &err) ||
      !git_find_revisions(invocation->arguments, gate->arena, revisions, &err) ||
      (invocation->if_claimed && !find_claim(gate, &repository, revisions, &commits, &err)))
    return command_fail_locally(&err);
  if (invocation->if_claimed && !gate->claim)
    return pass_unclaimed(gate, commits.count);
  if (!invocation->build)
    return usage_mistake(&verify_command, "revisions must be built, as in '-- mvn test-compile'");
  return build_and_verify(gate, &repository, revisions);
}

static int run(const Invocation *invocation) {
  char **arguments = invocation->arguments;
  if (!arguments[1] && !strstr(arguments[0], ".."))
    return usage_mistake(&verify_command, "NEW is missing");
  if (!*arguments[0] || (arguments[1] && !*arguments[1]))
    return usage_mistake(&verify_command, "%s is empty", *arguments[0] ? "NEW" : "OLD");
  Gate gate = {.invocation = invocation,
               .arena = invocation->arena,
               .options = {.before = arguments[0],
                           .after = arguments[1],
                           .ignored = invocation->ignored.items,
                           .ignored_count = invocation->ignored.count}};
  return invocation->build || invocation->if_claimed ? verify_revisions(&gate)
                                                     : verify_built(&gate);
}

const Command verify_command = {
    .name = "verify",
    .synopsis = "[OPTION...] OLD NEW [-- BUILD...]",
    .summary = "succeed only if every change is proved to preserve behaviour",
    .description =
        "A gate for changes that are meant to be refactorings only. OLD and NEW are class\n"
        "folders, jars or built projects. With BUILD they are git revisions, or one range\n"
        "such as main...HEAD, and each is built in a scratch checkout:\n"
        "\n"
        "  winnow verify --if-claimed origin/main...HEAD -- mvn -q test-compile\n"
        "\n"
        "Lists the refactorings, and all that is not proved: changes, and any resource,\n"
        "build file or uncompiled source that differs.\n"
        "\n"
        "Exits with 0 if all is proved or no refactoring is claimed, 8 if something is not\n"
        "proved, and 9 if a build fails.",
    .options = OPTION_FORMAT | OPTION_IF_CLAIMED | OPTION_IGNORE,
    .fewest_arguments = 1,
    .most_arguments = 2,
    .takes_build = true,
    .run = run,
};
