#include "source/parse_ahead.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/digest.h"
#include "source/pieces.h"

enum { THREAD_LIMIT = 8 };

// A declaration, which may stand in several files.
typedef struct Piece {
  Bytes text;
  size_t count;
  struct Job *parser; // The one file in which it is parsed, at `start`.
  const char *start;
} Piece;

typedef struct Job {
  SourceFile *file;
  ExtentList extents; // Of its pieces.
  Piece **pieces;     // For each of those; then for each of the gaps.
  ExtentList gaps;    // The pieces that are parsed elsewhere.
  size_t load;        // About how many bytes it has to parse.
  const Node *partial;
} Job;

typedef struct Worker {
  struct Queue *queue;
  Arena *arena, *scratch;
  pthread_t thread;
  bool has_thread;
} Worker;

typedef struct Queue {
  LIST(Job *) jobs;
  atomic_size_t next;
  void (*step)(Job *, const Worker *);
  Worker workers[THREAD_LIMIT];
  size_t worker_count;
} Queue;

static Bytes content_key(const SourceFile *file) {
  return (Bytes){(const uint8_t *)&file->hash, sizeof file->hash};
}

static void add_changed(Queue *queue, SourceFileList files, SourceFileList others, Arena *arena) {
  Table contents = {0};
  LIST_EACH (other, others)
    table_enter(arena, &contents, content_key(*other));
  LIST_EACH (file, files) {
    Job job = {.file = (SourceFile *)*file, .load = (*file)->text.size};
    if (!table_find(&contents, content_key(*file)))
      LIST_PUSH(arena, &queue->jobs, arena_copy(arena, &job, sizeof job));
  }
}

static int compare_loads(const void *left, const void *right) {
  size_t a = (*(Job *const *)left)->load, b = (*(Job *const *)right)->load;
  return (a < b) - (a > b);
}

static void *work(void *context) {
  const Worker *worker = context;
  Queue *queue = worker->queue;
  for (size_t i; !cancel_requested() && (i = queue->next++) < queue->jobs.count;)
    queue->step(queue->jobs.items[i], worker);
  queue->next = queue->jobs.count; // Only the caller's thread hears of a cancellation.
  return NULL;
}

static void run_step(Queue *queue, void (*step)(Job *, const Worker *)) {
  // With the largest first, the threads end at much the same time.
  qsort((void *)queue->jobs.items, queue->jobs.count, sizeof(Job *), compare_loads);
  queue->step = step;
  queue->next = 0;
  Worker *workers = queue->workers;
  for (size_t i = 1; i < queue->worker_count; i++)
    workers[i].has_thread = pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
  work(workers);
  for (size_t i = 1; i < queue->worker_count; i++)
    if (workers[i].has_thread)
      pthread_join(workers[i].thread, NULL);
}

// An escaped line end would put the lines of a copy wrong.
static void find_pieces(Job *job, const Worker *worker) {
  if (!job->file->text.escaped_breaks.count)
    job->extents = pieces_find(&job->file->text, worker->scratch);
}

static void count_pieces(Job *job, Table *known, Arena *arena) {
  job->pieces = ARENA_ARRAY(arena, Piece *, job->extents.count);
  job->load = 0;
  for (size_t i = 0; i < job->extents.count; i++) {
    Extent extent = job->extents.items[i];
    Piece fresh = {
        .text = {(const uint8_t *)job->file->text.data + extent.start, extent.end - extent.start}};
    uint64_t hash = hash_bytes(0, fresh.text);
    TableEntry *entry = table_enter(arena, known, (Bytes){(const uint8_t *)&hash, sizeof hash});
    if (!entry->value || !bytes_equal(((Piece *)entry->value)->text, fresh.text))
      entry->value = arena_copy(arena, &fresh, sizeof fresh);
    Piece *piece = job->pieces[i] = entry->value;
    piece->count++;
  }
}

// Each place of a piece takes it with a chance that leaves all of them equally likely to, so that
// the two versions of a large file share its work.
static void share_pieces(Job *job, Arena *arena) {
  for (size_t i = 0; i < job->extents.count; i++) {
    Piece *piece = job->pieces[i];
    if (!piece->parser && (i + piece->text.size) % piece->count-- == 0) {
      piece->parser = job;
      piece->start = job->file->text.data + job->extents.items[i].start;
      job->load += piece->text.size;
    } else {
      job->pieces[job->gaps.count] = piece;
      LIST_PUSH(arena, &job->gaps, job->extents.items[i]);
    }
  }
}

static void parse_own_pieces(Job *job, const Worker *worker) {
  job->partial = syntax_parse_around(&job->file->text, job->gaps,
                                     job->gaps.count ? worker->scratch : worker->arena);
}

static void complete_tree(Job *job, const Worker *worker) {
  SourceText *text = &job->file->text;
  const Node *tree = job->partial;
  if (tree && job->gaps.count) {
    const Node **donors = ARENA_ARRAY(worker->scratch, const Node *, job->gaps.count);
    for (size_t i = 0; i < job->gaps.count; i++) {
      const Piece *piece = job->pieces[i];
      if (piece->parser->partial)
        donors[i] = pieces_node(piece->parser->partial, piece->start, (uint32_t)piece->text.size);
    }
    tree = pieces_graft(tree, text, job->gaps, donors, worker->arena);
  }
  if (!tree && job->gaps.count)
    tree = syntax_parse_around(text, (ExtentList){0}, worker->arena);
  text->tree = tree;
}

static void free_arena(void *arena) {
  arena_free(arena);
}

static void hire_workers(Queue *queue, Arena *arena, Arena *scratch) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  do {
    Worker *worker = &queue->workers[queue->worker_count++];
    *worker = (Worker){.queue = queue, .arena = arena_new(), .scratch = arena_new()};
    arena_defer(arena, free_arena, worker->arena);
    arena_defer(scratch, free_arena, worker->scratch);
  } while (queue->worker_count < THREAD_LIMIT && (long)queue->worker_count < cores &&
           queue->worker_count < queue->jobs.count);
}

void sources_parse_ahead(SourceFileList old_files, SourceFileList new_files, Arena *arena) {
  Arena *scratch = arena_new();
  Queue queue = {0};
  add_changed(&queue, old_files, new_files, scratch);
  add_changed(&queue, new_files, old_files, scratch);
  if (queue.jobs.count) {
    hire_workers(&queue, arena, scratch);
    run_step(&queue, find_pieces);
    Table pieces = {0};
    LIST_EACH (job, queue.jobs)
      count_pieces(*job, &pieces, scratch);
    LIST_EACH (job, queue.jobs)
      share_pieces(*job, scratch);
    run_step(&queue, parse_own_pieces);
    run_step(&queue, complete_tree);
  }
  arena_free(scratch);
}
