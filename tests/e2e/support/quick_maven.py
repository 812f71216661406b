"""Makes Maven's own JVM start cheaply, which is much of what a test with Maven costs."""

import fcntl
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from support.winnow import Winnow

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "winnow-dev" / "maven"
# A JVM passes over an archive that does not fit it.
SILENT = "-Xlog:cds*=off"
UNVERIFIED = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"


def jvm_config(winnow: Winnow, sample_build: Callable[[str], None]) -> str:
    """The text of .mvn/jvm.config, with an archive of the classes that `sample_build` loads.

    That takes JVM flags. An archive fits only the recorder that was on its boot class path.
    """
    recorder = winnow.binaries.parent / "share/winnow/winnow-recorder.jar"
    archive = CACHE / f"{hashlib.sha256(bytes(recorder)).hexdigest()[:12]}.jsa"
    built = recorder.stat().st_mtime_ns
    CACHE.mkdir(parents=True, exist_ok=True)
    with archive.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not archive.exists() or archive.stat().st_mtime_ns != built:
            archive.unlink(missing_ok=True)
            sample_build(
                f"{SILENT} -Xbootclasspath/a:{recorder} -XX:ArchiveClassesAtExit={archive}"
            )
            archive.touch()
            os.utime(archive, ns=(built, built))
    return f"{SILENT} {UNVERIFIED} -XX:SharedArchiveFile={archive}\n"
