"""libwinnow, from a C program that has only the public headers; and the manual's two clients."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.protocol import SCHEMAS
from support.winnow import Winnow, run_command

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
COMPILE = ["cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}"]


@pytest.mark.parametrize("header", sorted(INCLUDE.glob("winnow/*.h")), ids=lambda path: path.name)
def test_each_header_stands_alone(header: Path) -> None:
    subprocess.run([*COMPILE, "-fsyntax-only", header], check=True)


@pytest.mark.parametrize("library", ["libwinnow.so", "libwinnow.a"])
def test_only_the_public_functions_are_exported(binaries: Path, library: str) -> None:
    call = ["nm", "--extern-only", "--defined-only", "-j", str(binaries.parent / "lib" / library)]
    names = subprocess.check_output(call, text=True).split()
    header = (INCLUDE / "winnow/winnow.h").read_text()
    assert "winnow_connect" in names
    assert [name for name in names if f"{name}(" not in header] == []


@pytest.mark.parametrize("link", ["-lwinnow", "-l:libwinnow.a -lprotobuf-c"])
def test_a_program_uses_the_daemon(winnow: Winnow, tmp_path: Path, link: str) -> None:
    folder, program = winnow.binaries.parent / "lib", tmp_path / "client"
    libraries = [f"-L{folder}", f"-Wl,-rpath,{folder}", *link.split()]
    subprocess.run([*COMPILE, HERE / "library/client.c", "-o", program, *libraries], check=True)
    done = run_command([program], tmp_path, winnow.environment({"PATH": str(winnow.binaries)}))
    assert done.stdout.splitlines() == [
        "ran 0, decided 0",
        "bad input: 1",
        "stopped: 1",
        "disconnected: 1",
        f"socket: {winnow.home}/socket/winnowd.sock",
    ]


def write_client(language: str, file: Path) -> Path:
    page = (HERE.parents[1] / "docs/protocol.md").read_text()
    (source,) = re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert len([line for line in source.splitlines() if line]) <= 10
    file.write_text(source)
    return file


def test_the_clients_of_the_manual(plain: PlainProject, tmp_path: Path) -> None:
    binaries, program = plain.winnow.binaries, tmp_path / "client"
    libraries = [f"-L{binaries.parent}/lib", f"-Wl,-rpath,{binaries.parent}/lib", "-lwinnow"]
    source = write_client("c", tmp_path / "client.c")
    subprocess.run([*COMPILE, source, "-o", program, *libraries], check=True)
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{SCHEMAS}", f"--python_out={tmp_path}"]
    subprocess.run([*protoc, *SCHEMAS.glob("*.proto")], check=True)
    script = write_client("python", tmp_path / "client.py")

    plain.add(
        'class CartTest { @Test void kept() {} @Test void reads() { System.getenv("SHOP"); } }'
    )
    plain.record()
    env = plain.winnow.environment({"SHOP": "new", "PATH": f"{binaries}:{os.environ['PATH']}"})
    for done in (
        run_command([program], plain.root, env),
        run_command([sys.executable, script], plain.root, env),
    ):
        assert (done.returncode, done.stdout) == (0, "skip shop.CartTest#kept\n")
