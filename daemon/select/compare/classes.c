#include "select/compare/classes.h"

#include <string.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/text.h"
#include "classfile/classfile.h"

typedef struct Loader {
  const Version *version;
  Table *known; // A digest to a ClassFile that has it, in either version.
  Arena *arena;
  ClassFileList *out;
  Error *err;
} Loader;

static bool blame(const ClassFile *file, Error *err) {
  return error_wrap(err, "cannot read '%s' in '%s'", file->path, file->version_name);
}

static bool describe(ClassFile *file, Arena *arena, Error *err) {
  Arena *scratch = arena_new();
  const Class *class;
  bool ok = classfile_read(file->bytes, scratch, &class, err);
  if (ok) {
    file->entry.name = text_copy(arena, class->name);
    if (class->super)
      LIST_PUSH(arena, &file->entry.supertypes, text_copy(arena, class->super));
    LIST_EACH (interface, class->interfaces)
      LIST_PUSH(arena, &file->entry.supertypes, text_copy(arena, *interface));
  }
  arena_free(scratch);
  return ok || blame(file, err);
}

// `file` has its place, and bytes that will not last.
static bool add_class(const Loader *loader, ClassFile file) {
  Arena *arena = loader->arena;
  file.version_name = loader->version->name;
  file.entry.digest = digest_of(file.bytes);
  TableEntry *known = table_enter(arena, loader->known, digest_bytes(&file.entry.digest));
  const ClassFile *same = known->value;
  file.bytes = same ? same->bytes : bytes_copy(arena, file.bytes.data, file.bytes.size);
  if (same)
    file.entry = same->entry;
  else if (!describe(&file, arena, loader->err))
    return false;
  known->value = arena_copy(arena, &file, sizeof file);
  LIST_PUSH(arena, loader->out, known->value);
  return true;
}

static bool add_jar(const Loader *loader, const char *path, Arena *scratch) {
  Archive *jar;
  TextList names = {0};
  if (!archive_open(path_join(scratch, loader->version->folder, path), scratch, &jar,
                    loader->err) ||
      !archive_list(jar, ".class", scratch, &names, loader->err))
    return false;
  ClassFile file = {.time = version_file_time(loader->version, path, scratch), .in_jar = true};
  LIST_EACH (name, names) {
    if (!cancel_check(loader->err))
      return false;
    file.path = text_format(loader->arena, "%s!/%s", path, *name);
    if (!version_is_metadata(*name) &&
        (!archive_read(jar, *name, scratch, &file.bytes, loader->err) || !add_class(loader, file)))
      return false;
  }
  return true;
}

// A heading is the name of a class and its supertypes, each terminated.
static const char HEADING[] = "a heading;"; // Other notes go by names of classes.

static void remember_heading(FileCache *files, const ProgramEntry *entry, Arena *scratch) {
  Buffer note = {.arena = scratch};
  buffer_add(&note, entry->name, strlen(entry->name) + 1);
  LIST_EACH (supertype, entry->supertypes)
    buffer_add(&note, *supertype, strlen(*supertype) + 1);
  file_cache_put_note(files, entry->digest, HEADING, buffer_bytes(&note));
}

static bool add_known(const Loader *loader, const VersionFile *binary) {
  const Version *version = loader->version;
  Arena *arena = loader->arena;
  Bytes note = binary->state
                   ? file_cache_get_note(version->files, binary->state->digest, HEADING, arena)
                   : (Bytes){0};
  if (!note.data)
    return false;
  ClassFile *file = ARENA_NEW(arena, ClassFile);
  *file = (ClassFile){binary->path, version->name, .unread_in = version,
                      .entry = {(const char *)note.data, .digest = binary->state->digest},
                      .time = version_time_of(binary->state->modified)};
  const char *text = file->entry.name;
  while ((text += strlen(text) + 1) < (const char *)note.data + note.size)
    LIST_PUSH(arena, &file->entry.supertypes, text);
  LIST_PUSH(arena, loader->out, file);
  return true;
}

static bool add_binary(const Loader *loader, const VersionFile *binary, Arena *scratch) {
  if (text_ends_with(binary->path, ".jar"))
    return add_jar(loader, binary->path, scratch);
  ClassFile file = {.path = binary->path,
                    .time = version_file_time(loader->version, binary->path, scratch)};
  if (!version_read(loader->version, binary, scratch, &file.bytes, loader->err) ||
      !add_class(loader, file))
    return false;
  if (binary->state)
    remember_heading(loader->version->files, &loader->out->items[loader->out->count - 1]->entry,
                     scratch);
  return true;
}

static bool other_has_same(const Version *version, const VersionFile *file, const Version *other,
                           VersionFileList others, Arena *scratch) {
  Bytes own, theirs;
  Error ignored;
  LIST_EACH (candidate, others)
    if (text_equal(candidate->path, file->path))
      return version_read(version, file, scratch, &own, &ignored) &&
             version_read(other, candidate, scratch, &theirs, &ignored) && bytes_equal(own, theirs);
  return false;
}

// The output folder that a jar was packed in: `core/target/` or `core/build/`. Otherwise NULL.
static const char *output_folder(const Version *version, const char *jar, Arena *arena) {
  const char *folder = path_parent(arena, jar);
  if (text_equal(path_name(folder), "libs"))
    folder = path_parent(arena, folder);
  bool is_top = text_equal(folder, ".");
  const char *name = path_name(is_top ? version->folder : folder);
  if (!text_equal(name, "target") && !text_equal(name, "build"))
    return NULL;
  return is_top ? "" : text_format(arena, "%s/", folder);
}

static const char *jar_of(const ClassFile *file, Arena *arena) {
  return text_slice(arena, file->path, (size_t)(strstr(file->path, "!/") - file->path));
}

// A jar that repeats the classes beside it is their package, and perhaps an old one.
static ClassFileList drop_packages(const Version *version, ClassFileList files, Arena *arena) {
  bool has_jars = false;
  LIST_EACH (file, files)
    has_jars |= (*file)->in_jar;
  if (!has_jars)
    return files;
  Arena *scratch = arena_new();
  Table loose = {0}, packages = {0};
  LIST_EACH (file, files)
    if (!(*file)->in_jar)
      table_add(scratch, &loose, (*file)->path);
  LIST_EACH (file, files) {
    const char *jar = (*file)->in_jar ? jar_of(*file, scratch) : NULL;
    const char *folder = jar ? output_folder(version, jar, scratch) : NULL;
    const char *name = (*file)->entry.name;
    if (folder &&
        (table_has(&loose, text_format(scratch, "%sclasses/%s.class", folder, name)) ||
         table_has(&loose, text_format(scratch, "%sclasses/java/main/%s.class", folder, name))))
      table_add(scratch, &packages, jar);
  }
  ClassFileList kept = {0};
  LIST_EACH (file, files)
    if (!(*file)->in_jar || !table_has(&packages, jar_of(*file, scratch)))
      LIST_PUSH(arena, &kept, *file);
  arena_free(scratch);
  return kept;
}

bool compare_load_classes(const Version *const versions[2], const VersionFileList binaries[2],
                          Arena *arena, ClassFileList out[2], Error *err) {
  Table known = {0};
  for (int side = 0; side < 2; side++) {
    Loader loader = {versions[side], &known, arena, &out[side], err};
    LIST_EACH (binary, binaries[side]) {
      if (!cancel_check(err))
        return false;
      if (add_known(&loader, binary))
        continue;
      Arena *scratch = arena_new();
      bool ok = add_binary(&loader, binary, scratch) ||
                (binaries[side].count > 1 &&
                 other_has_same(versions[side], binary, versions[!side], binaries[!side], scratch));
      arena_free(scratch);
      if (!ok)
        return false;
    }
    out[side] = drop_packages(versions[side], out[side], arena);
  }
  return true;
}

static bool read_bytes(const ClassFile *file, Arena *arena, Bytes *out, Error *err) {
  *out = file->bytes;
  if (!file->unread_in)
    return true;
  return version_read(file->unread_in, &(VersionFile){.path = file->path}, arena, out, err) &&
         (digest_equal(digest_of(*out), file->entry.digest) ||
          error_set(err, ERROR_STALE, "'%s' in '%s' changed while it was read", file->path,
                    file->version_name));
}

// The program's entries are those in the files themselves.
static bool read_class(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  const ClassFile *file = (const ClassFile *)((const char *)entry - offsetof(ClassFile, entry));
  Bytes bytes;
  return read_bytes(file, program->arena, &bytes, err) &&
         (classfile_read(bytes, program->arena, out, err) || blame(file, err));
}

static void fill_program(ClassFileList classes, Program *program) {
  program->read = read_class;
  LIST_EACH (file, classes)
    program_add_shared(program, &(*file)->entry);
}

static bool check_changed(ClassFileList classes, Program *program, const Program *other,
                          Error *err) {
  LIST_EACH (file, classes) {
    const ProgramEntry *twin = program_entry(other, (*file)->entry.name);
    if (twin && digest_equal(twin->digest, (*file)->entry.digest))
      continue;
    const Class *class = program_class(program, (*file)->entry.name);
    if (!class)
      return program_check(program, err);
    if (!classfile_check_code(class, err))
      return blame(*file, err);
  }
  return true;
}

bool compare_fill_programs(const ClassFileList classes[2], Program *const programs[2], Error *err) {
  fill_program(classes[0], programs[0]);
  fill_program(classes[1], programs[1]);
  return check_changed(classes[0], programs[0], programs[1], err) &&
         check_changed(classes[1], programs[1], programs[0], err);
}
