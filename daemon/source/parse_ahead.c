#include "source/parse_ahead.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "source/syntax.h"

enum { THREAD_LIMIT = 8 };

typedef struct Queue {
  LIST(SourceFile *) files;
  atomic_size_t next;
} Queue;

typedef struct Worker {
  Queue *queue;
  Arena *arena;
  pthread_t thread;
  bool has_thread;
} Worker;

static Bytes content_key(const SourceFile *file) {
  return (Bytes){(const uint8_t *)&file->hash, sizeof file->hash};
}

static void add_changed(Queue *queue, SourceFileList files, SourceFileList others, Arena *arena) {
  Table contents = {0};
  LIST_EACH (other, others)
    table_enter(arena, &contents, content_key(*other));
  LIST_EACH (file, files)
    if (!table_find(&contents, content_key(*file)))
      LIST_PUSH(arena, &queue->files, (SourceFile *)*file);
}

static int compare_sizes(const void *left, const void *right) {
  uint32_t a = (*(SourceFile *const *)left)->text.size,
           b = (*(SourceFile *const *)right)->text.size;
  return (a < b) - (a > b);
}

static void *work(void *context) {
  const Worker *worker = context;
  Queue *queue = worker->queue;
  for (size_t i; (i = queue->next++) < queue->files.count;) {
    SourceFile *file = queue->files.items[i];
    const Node *root;
    Error ignored;
    if (syntax_parse(file->path, &file->text, worker->arena, &root, &ignored))
      file->text.tree = root;
  }
  return NULL;
}

static void free_arena(void *arena) {
  arena_free(arena);
}

void sources_parse_ahead(SourceFileList old_files, SourceFileList new_files, Arena *arena) {
  Queue queue = {0};
  add_changed(&queue, old_files, new_files, arena);
  add_changed(&queue, new_files, old_files, arena);
  if (!queue.files.count)
    return;
  // With the largest first, the threads end at much the same time.
  qsort((void *)queue.files.items, queue.files.count, sizeof(SourceFile *), compare_sizes);
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  Worker workers[THREAD_LIMIT];
  size_t count = 0;
  for (; count < THREAD_LIMIT && (long)count + 1 < cores && count + 1 < queue.files.count;
       count++) {
    Worker *worker = &workers[count];
    *worker = (Worker){.queue = &queue, .arena = arena_new()};
    arena_defer(arena, free_arena, worker->arena);
    worker->has_thread = pthread_create(&worker->thread, NULL, work, worker) == 0;
  }
  work(&(Worker){.queue = &queue, .arena = arena});
  while (count--)
    if (workers[count].has_thread)
      pthread_join(workers[count].thread, NULL);
}
