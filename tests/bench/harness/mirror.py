"""Compares a folder with a pristine copy, and puts it back, touching only what differs."""

import filecmp
import os
import shutil
import stat
from pathlib import Path


def restore(pristine: Path, folder: Path) -> None:
    """Files get their old times back, so a build finds nothing to do."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted, present = _entries(pristine), _entries(folder)
    stale = {name for name, stamp in present.items() if wanted.get(name) != stamp}
    for name in sorted(stale, reverse=True):
        path = folder / name
        if stat.S_ISDIR(present[name][0]):
            shutil.rmtree(path)
        else:
            path.unlink()
    for name in sorted(wanted):
        if os.path.lexists(folder / name):
            continue
        if stat.S_ISDIR(wanted[name][0]):
            (folder / name).mkdir()
        else:
            shutil.copy2(pristine / name, folder / name, follow_symlinks=False)


def changed_files(pristine: Path, folder: Path) -> set[str] | None:
    """The files whose content differs, or None if any was added or removed."""
    before, after = _entries(pristine), _entries(folder)
    if before.keys() != after.keys():
        return None
    filecmp.clear_cache()
    return {
        name
        for name in before
        if before[name] != after[name]
        and not filecmp.cmp(pristine / name, folder / name, shallow=False)
    }


def touched_files(pristine: Path, folder: Path) -> tuple[list[str], list[str]]:
    """The files that were written, even with what they held before, and those that are gone."""
    before, after = _entries(pristine), _entries(folder)
    written = [n for n, stamp in after.items() if stamp not in (before.get(n), (stat.S_IFDIR,))]
    gone = [n for n, stamp in before.items() if n not in after and stamp != (stat.S_IFDIR,)]
    return sorted(written), sorted(gone)


def _entries(root: Path, prefix: str = "") -> dict[str, tuple[int, ...]]:
    """Maps each path to its mode, size and time; a folder only to being one."""
    found: dict[str, tuple[int, ...]] = {}
    for entry in os.scandir(root):
        name, status = prefix + entry.name, entry.stat(follow_symlinks=False)
        if stat.S_ISDIR(status.st_mode):
            found[name] = (stat.S_IFDIR,)
            found |= _entries(Path(entry.path), name + "/")
        else:
            found[name] = (status.st_mode, status.st_size, status.st_mtime_ns)
    return found
