"""Input that is over a limit is named, and every test runs."""

import os
import zipfile
from collections.abc import Callable
from pathlib import Path

import pytest

from support.plain import PlainProject


def sparse(path: Path, mebibytes: int) -> None:
    with path.open("ab") as file:
        file.truncate(mebibytes << 20)


def large_class(root: Path) -> str:
    sparse(root / "out/shop/Big.class", 33)
    return "Big.class': larger than 32 MiB"


def large_source(root: Path) -> str:
    source = root / "src/test/java/shop/CartTest.java"
    source.parent.mkdir()
    sparse((root / "src/test/java/CartTest.java").rename(source), 33)
    return "CartTest.java': larger than 32 MiB"


def deep_folders(root: Path) -> str:
    (root / "out" / ("d/" * 257)).mkdir(parents=True)
    return "out': folders are nested more than 256 deep"


def piped_configuration(root: Path) -> str:
    os.mkfifo(root / ".winnow.yml")
    return ".winnow.yml': not a regular file"


def jar_bomb(root: Path) -> str:
    with zipfile.ZipFile(root / "extra.jar", "w", zipfile.ZIP_DEFLATED) as jar:
        for number in range(5):
            jar.writestr(f"{number}.bin", b"")
            jar.filelist[-1].file_size = 255 << 20  # Only the directory is read.
    return "extra.jar': it expands to more than 1 GiB"


class WithExtraJar(PlainProject):
    def _class_path(self) -> str:
        return f"{super()._class_path()}:extra.jar"


@pytest.mark.parametrize(
    "exceed", [large_class, large_source, deep_folders, piped_configuration, jar_bomb]
)
def test_every_test_runs(plain: PlainProject, exceed: Callable[[Path], str]) -> None:
    project = WithExtraJar(plain.root, plain.winnow, plain.jars)
    project.add("class CartTest { @Test void total() {} }")
    project.record()
    refusal = exceed(project.root)
    build = project.run()
    assert (build.status, build.tests.ran) == (0, {"CartTest#total"})
    assert refusal in build.warning
