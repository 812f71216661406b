// answers.h: what libwinnow's calls return. Only the library makes these structs, and arrays hold
// pointers to them, so that later versions can add fields at the end.
//
// A text is never NULL; it is empty where there is nothing to say. It is UTF-8, except where it
// repeats a file name or other input that is not.
#ifndef WINNOW_ANSWERS_H
#define WINNOW_ANSWERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct WinnowStatus {
  uint32_t pid;
  const char *socket;
  const char *version; // The daemon's.
  const char *store;   // Its folder.
  uint64_t store_bytes;
  uint64_t records;
  uint64_t uptime_seconds;
  uint32_t connections; // This one included.
} WinnowStatus;

typedef struct WinnowRun {
  const char *id; // In hexadecimal.
} WinnowRun;

// Counts test methods. Disabled ones are in none of the counts.
typedef struct WinnowSummary {
  uint32_t jvms; // That had tests.
  uint32_t ran;
  uint32_t skipped;
  uint32_t failed;
  uint64_t saved_micros; // What the skipped tests took when they last ran.
  uint32_t left_out;     // Those of the skipped that the last filter kept from every JVM.
  bool nothing_to_run;   // As that filter said.

  uint32_t shard, shards;   // 0 if the run was no shard.
  uint32_t in_other_shards; // They are in no other count.
  uint32_t in_every_shard;  // Those that ran because nothing can skip them.

  bool shadow;
  uint32_t would_skip; // Those that ran only because it was a shadow run.
  uint64_t would_save_micros;
  uint32_t audited;          // Those that ran only because of an audit.
  const char *const *misses; // The tests that would have been skipped and failed, sorted.
  size_t miss_count;
  uint32_t unfinished; // Those that would have been skipped, and whose JVM gave no result.
} WinnowSummary;

// The shard of a test, or of a group that runs whole. Callers may make these too.
typedef struct WinnowPlacement {
  const char *name;
  uint32_t shard; // From 1.
  bool is_group;
} WinnowPlacement;

typedef struct WinnowShardPlan {
  const WinnowPlacement *const *placements; // Sorted by name.
  size_t placement_count;
  size_t shards;
  const uint64_t *expected_micros; // For each shard, the time of the tests that will run.
  const uint64_t *total_micros;    // The same of all its tests.
  const char *why_unselected;      // Why all tests were taken to run, if they were.
} WinnowShardPlan;

// An atomic change.
typedef struct WinnowChange {
  const char *kind;    // CM, AM, DM, AF, DF, CFI, CSFI, LCm, LCf, AC, DC or CD.
  const char *verdict; // preserving, diverging or unproved.
  const char *cause;   // Of the verdict.
  const char *subject; // The class or member, such as shop.Cart.add(Item, int).
  const char *detail;
  const char *file;
  uint32_t line;              // 0 if it is unknown.
  const uint32_t *depends_on; // Indexes of the changes without which this one would not compile.
  size_t depends_on_count;
} WinnowChange;

// A range of source. Lines and columns count from 1, in characters, and the end is inclusive.
typedef struct WinnowLocation {
  const char *file;
  uint32_t start_line, end_line, start_column, end_column;
  const char *element_type; // Such as METHOD_DECLARATION.
  const char *description;  // Its part in the refactoring.
  const char *element;      // The declaration in short; empty for a statement.
} WinnowLocation;

typedef struct WinnowRefactoring {
  const char *type; // Such as Extract Method.
  const char *description;
  const WinnowLocation *const *old_locations, *const *new_locations;
  size_t old_location_count, new_location_count;
  const uint32_t *changes; // Indexes of the atomic changes that it covers.
  size_t change_count;
  const char *tag; // pure, mixed or unproved.
  // Unless it is pure: why not, and where behaviour diverges or the proof is lacking.
  const char *cause, *file;
  uint32_t line;
  const uint32_t *tests; // That exercise it: indexes into the test report's `affected`.
  size_t test_count;
} WinnowRefactoring;

// A recorded test that meets some change or refactoring.
typedef struct WinnowAffectedTest {
  const char *test;
  bool only_pure; // Every change that it meets is proved preserving.
} WinnowAffectedTest;

// A place in a test's source that compiled against the old version, and does not against the new.
typedef struct WinnowBrokenUse {
  const char *test; // shop.CartTest#total, or the class if the place is in no method.
  const char *file;
  uint32_t line;
  const char *subject; // What it uses, such as shop.Cart.total().
  const char *problem; // Such as "is now shop.Cart.sum()".
} WinnowBrokenUse;

typedef struct WinnowTestReport {
  uint32_t recorded_tests;
  const WinnowAffectedTest *const *affected; // Sorted by name.
  size_t affected_count;
  uint32_t refactored_members, tested_members;
  const WinnowBrokenUse *const *broken;
  size_t broken_count;
} WinnowTestReport;

typedef struct WinnowChanges {
  const WinnowChange *const *changes;
  size_t count;
  bool from_classes;                            // Or else from sources alone.
  const WinnowRefactoring *const *refactorings; // None unless both sides have sources.
  size_t refactoring_count;
  const char *why_sources;        // Why classes were not compared, if they were not.
  const WinnowTestReport *tests;  // NULL unless it was asked for.
  const char *const *passed_over; // The error of each data file that does not parse.
  size_t passed_over_count;
} WinnowChanges;

// A file for which the changes between classes do not answer.
typedef struct WinnowFileDifference {
  const char *path;
  const char *state; // added, deleted, changed or unchanged.
  const char *cause; // Why it passes, or does not.
  bool passes;
} WinnowFileDifference;

typedef struct WinnowVerification {
  bool proved; // Every change is preserving, and every file passes.
  const WinnowChanges *changes;
  const uint32_t *not_proved; // Indexes of changes.
  size_t not_proved_count;
  const WinnowFileDifference *const *files;
  size_t file_count;
} WinnowVerification;

// Whether a test runs, and why.
typedef struct WinnowDecision {
  const char *test; // shop.CartTest#total
  const char *suite;
  bool run;
  // For programs: unaffected, disabled or other_shard if it is skipped; else new, failed,
  // incomplete, change, input, environment, other_process, group, configured, asked, doubt, shadow,
  // audit or unknown.
  const char *cause;
  const char *reason;         // One line for people.
  uint64_t duration_micros;   // When it last ran.
  int64_t record_time_micros; // Since 1970, of the record that it was judged from; 0 for none.
  const WinnowChange *change; // The one that affects it, or NULL.
  const char *inherited_from; // What met the cause, such as a class initialiser, if not the test.
  const char *const *path;    // The calls that lead to the cause.
  size_t path_count;
  bool missed; // It would have been skipped, and failed.
} WinnowDecision;

// What has a build tool leave out tests that need not run. It names no test that is unknown.
typedef struct WinnowFilter {
  const char *text;
  uint32_t left_out;        // How many of the decisions' tests.
  bool nothing_to_run;      // No test must run, and the checkout can have none that is unknown.
  const char *const *notes; // For people: why less is left out than might be.
  size_t note_count;
} WinnowFilter;

typedef struct WinnowSelection {
  const WinnowDecision *const *decisions;
  size_t count;
  const WinnowFilter *filter; // NULL unless it was asked for.
} WinnowSelection;

typedef struct WinnowExplanation {
  const WinnowSelection *last_run;
  const WinnowSelection
      *next_run;                // With the classes as they are now; empty unless a test is named.
  const char *next_run_unknown; // Why that could not be told.
} WinnowExplanation;

// A message of protocol.proto, without its frame.
typedef struct WinnowPacked {
  const uint8_t *data;
  size_t size;
} WinnowPacked;

// A pattern under one key of .winnow.yml.
typedef struct WinnowRule {
  const char *key; // Such as ignore.files.
  const char *pattern;
  const char *reason; // Of a built-in rule.
  uint32_t line;      // In .winnow.yml; 0 for a built-in rule.
} WinnowRule;

typedef struct WinnowConfig {
  const char *file;               // The path of .winnow.yml, if there is one.
  const WinnowRule *const *rules; // By key. Under one key the last match wins.
  size_t count;
  uint32_t expiry_days, expiry_snapshots;
} WinnowConfig;

#endif
