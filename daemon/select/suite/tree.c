#include "select/suite/tree.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/table.h"
#include "base/text.h"

// A scan is remembered anew once more than this share of its stamps, and a few, are out of date.
enum { STALE_SHARE = 64, STALE_FEW = 32, FOLDERS_PER_STEP = 4 };

typedef struct Folder {
  const char *path;
  size_t prefix_length; // In the paths of its files.
  uint64_t fingerprint;
  IdList files;
} Folder;

typedef struct Listing {
  Arena *arena;
  TextList paths;
  LIST(Folder) folders;
  uint64_t shape;
} Listing;

// A listing, with the stamps under which its folders and files are known.
typedef struct Remembered {
  const Listing *listing;
  const Stamp *folders;
  const KnownFile *files;
} Remembered;

typedef struct Visit {
  Stamp stamp;
  bool has_other_entries;
  size_t stale_count;
} Visit;

typedef struct Scan {
  FileCache *cache;
  bool only_lists;
  Remembered before;
  Visit *visits;    // By folder.
  KnownFile *fresh; // By file; only of those that `is_fresh` marks.
  FileState *states;
  bool *is_fresh, *is_read;
} Scan;

// Elsewhere, such as on a network, a folder's times may lag behind its entries.
static bool keeps_folder_times(int folder) {
  static const uint32_t types[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                   F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC};
  struct statfs info;
  if (fstatfs(folder, &info) == 0)
    for (size_t i = 0; i < COUNT_OF(types); i++)
      if ((uint32_t)info.f_type == types[i])
        return true;
  return false;
}

// The stamp is taken first, so a change during the listing leaves it out of date.
static void check_entries(int folder, const Folder *listed, const Stamp *known, Visit *visit) {
  int64_t now = clock_micros();
  struct stat info;
  Stamp stamp = fstat(folder, &info) == 0 ? stamp_of(&info) : (Stamp){0};
  if (stamp.inode && stamp_equal(&stamp, known)) {
    visit->stamp = stamp;
    return;
  }
  int copy = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  DIR *entries = copy < 0 ? NULL : fdopendir(copy);
  bool has_links = false;
  visit->has_other_entries =
      !entries || folder_fingerprint(entries, &has_links) != listed->fingerprint;
  if (!visit->has_other_entries && !has_links && stamp_has_settled(&stamp, now) &&
      keeps_folder_times(folder)) {
    visit->stamp = stamp;
    visit->stale_count += 1 + listed->files.count / 4;
  }
  if (entries)
    closedir(entries);
  else if (copy >= 0)
    close(copy);
}

// Returns whether there is a new stamp to remember.
static bool check_file(const Scan *scan, int folder, const Folder *listed, uint32_t file) {
  const char *name = scan->before.listing->paths.items[file] + listed->prefix_length;
  const KnownFile *known = &scan->before.files[file];
  struct stat info;
  if (fstatat(folder, name, &info, 0) != 0)
    return false;
  Stamp stamp = stamp_of(&info);
  scan->is_read[file] = true;
  scan->is_fresh[file] = !stamp_equal(&stamp, &known->stamp);
  if (scan->is_fresh[file]) {
    Arena *arena = arena_new();
    Error ignored;
    scan->is_read[file] = file_cache_examine(scan->cache, path_join(arena, listed->path, name),
                                             &info, &scan->fresh[file], &ignored);
    known = &scan->fresh[file];
    arena_free(arena);
  }
  scan->states[file] = (FileState){known->digest, info.st_mtim};
  return scan->is_fresh[file] && known->stamp.inode;
}

static void visit_folders(void *context, size_t first, size_t end) {
  const Scan *scan = context;
  for (size_t i = first; i < end; i++) {
    const Folder *listed = &scan->before.listing->folders.items[i];
    Visit *visit = &scan->visits[i];
    int folder = open(listed->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    check_entries(folder, listed, &scan->before.folders[i], visit);
    for (size_t j = 0; !scan->only_lists && j < listed->files.count; j++)
      visit->stale_count += check_file(scan, folder, listed, listed->files.items[j]);
    if (folder >= 0)
      close(folder);
  }
}

// Gives the sum of the visits.
static Visit run_scan(Scan *scan, Arena *arena, Arena *scratch) {
  const Listing *listing = scan->before.listing;
  scan->visits = ARENA_ARRAY(scratch, Visit, listing->folders.count);
  scan->fresh = ARENA_ARRAY(scratch, KnownFile, listing->paths.count);
  scan->is_fresh = ARENA_ARRAY(scratch, bool, listing->paths.count);
  scan->states = ARENA_ARRAY(arena, FileState, listing->paths.count);
  scan->is_read = ARENA_ARRAY(arena, bool, listing->paths.count);
  parallel_for(listing->folders.count, FOLDERS_PER_STEP, visit_folders, scan);
  Visit total = {0};
  for (size_t i = 0; i < listing->folders.count; i++) {
    total.has_other_entries |= scan->visits[i].has_other_entries;
    total.stale_count += scan->visits[i].stale_count;
  }
  return total;
}

static bool ends_in_any(const char *path, const char *const *suffixes) {
  while (*suffixes && !text_ends_with(path, *suffixes))
    suffixes++;
  return *suffixes;
}

static void fill_listing(Listing *listing, const char *root, TextList paths, FoundFolderList found,
                         Arena *scratch) {
  Arena *arena = listing->arena;
  Table numbers = {0};
  LIST_EACH (folder, found) {
    table_add(scratch, &numbers, folder->prefix);
    LIST_PUSH(arena, &listing->folders,
              (Folder){text_format(arena, "%s/%s", root, folder->prefix),
                       strlen(folder->prefix),
                       folder->fingerprint,
                       {0}});
  }
  listing->shape = hash_text(0, root);
  LIST_EACH (path, paths) {
    Bytes prefix = {(const uint8_t *)*path, (size_t)(path_name(*path) - *path)};
    IdList *files = &listing->folders.items[table_number(scratch, &numbers, prefix)].files;
    LIST_PUSH(arena, files, (uint32_t)listing->paths.count);
    LIST_PUSH(arena, &listing->paths, text_copy(arena, *path));
    listing->shape = hash_text(listing->shape, *path);
  }
}

// The listing lasts as long as `holder`, and its stamps, which are all zeroed, as long as
// `scratch`.
static bool list_anew(const char *root, const char *const *suffixes, Arena *holder, Arena *scratch,
                      Remembered *out, Error *err) {
  TextList all = {0}, paths = {0};
  FoundFolderList found = {0};
  if (!folder_find_with_folders(root, suffixes[1] ? "" : suffixes[0], scratch, &all, &found, err))
    return false;
  LIST_EACH (path, all)
    if (ends_in_any(*path, suffixes))
      LIST_PUSH(scratch, &paths, *path);
  Arena *arena = arena_new();
  Listing *listing = arena_copy(arena, &(Listing){.arena = arena}, sizeof(Listing));
  fill_listing(listing, root, paths, found, scratch);
  arena_retain(holder, arena);
  arena_free(arena);
  *out = (Remembered){listing, ARENA_ARRAY(scratch, Stamp, found.count),
                      ARENA_ARRAY(scratch, KnownFile, paths.count)};
  return true;
}

static void remember(const Scan *scan, Digest slot) {
  const Listing *listing = scan->before.listing;
  Arena *arena = arena_new();
  Stamp *folders = ARENA_ARRAY(arena, Stamp, listing->folders.count);
  KnownFile *files = ARENA_ARRAY(arena, KnownFile, listing->paths.count);
  for (size_t i = 0; i < listing->folders.count; i++)
    folders[i] = scan->visits[i].stamp;
  for (size_t i = 0; i < listing->paths.count; i++)
    if (scan->is_read[i])
      files[i] = scan->is_fresh[i] ? scan->fresh[i] : scan->before.files[i];
  arena_retain(arena, listing->arena);
  cache_put(file_cache_values(scan->cache), slot,
            arena_copy(arena, &(Remembered){listing, folders, files}, sizeof(Remembered)), arena);
  arena_free(arena);
}

static Digest slot_of(const Scan *scan, const char *root, const char *const *suffixes,
                      Arena *scratch) {
  Buffer kind = {.arena = scratch};
  for (; *suffixes; suffixes++)
    buffer_format(&kind, "%s/", *suffixes);
  return cache_slot(scan->only_lists ? "listing" : "tree", root, buffer_bytes(&kind));
}

static bool scan_tree(Scan *scan, const char *root, const char *const *suffixes, Arena *arena,
                      Arena *scratch, Error *err) {
  Digest slot = slot_of(scan, root, suffixes, scratch);
  const Remembered *known = cache_get(file_cache_values(scan->cache), slot, arena);
  if (known) {
    scan->before = *known;
    Visit total = run_scan(scan, arena, scratch);
    if (!total.has_other_entries &&
        total.stale_count > STALE_FEW + known->listing->paths.count / STALE_SHARE)
      remember(scan, slot);
    if (!total.has_other_entries)
      return true;
  }
  if (!list_anew(root, suffixes, arena, scratch, &scan->before, err))
    return false;
  run_scan(scan, arena, scratch);
  remember(scan, slot);
  return true;
}

bool tree_scan(FileCache *files, const char *root, const char *const *suffixes, Arena *arena,
               Tree *out, Error *err) {
  Arena *scratch = arena_new();
  Scan scan = {.cache = files};
  bool ok = scan_tree(&scan, root, suffixes, arena, scratch, err);
  arena_free(scratch);
  if (!ok)
    return false;
  const Listing *listing = scan.before.listing;
  *out = (Tree){text_copy(arena, root), listing->paths, scan.states, scan.is_read,
                hash_bytes(listing->shape, (Bytes){(uint8_t *)scan.is_read, listing->paths.count})};
  return true;
}

bool tree_list(FileCache *files, const char *root, const char *const *suffixes, Arena *arena,
               TextList *out, Error *err) {
  Arena *scratch = arena_new();
  Scan scan = {files, .only_lists = true};
  bool ok = scan_tree(&scan, root, suffixes, arena, scratch, err);
  arena_free(scratch);
  if (ok)
    LIST_EACH (path, scan.before.listing->paths)
      LIST_PUSH(arena, out, *path);
  return ok;
}
