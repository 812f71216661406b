"""`cmake --install`, and programs that are built against what it installs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.winnow import Winnow, run_command

REPOSITORY = Path(__file__).resolve().parents[3]
CLIENT = REPOSITORY / "tests/e2e/library/client.c"
CONSUMER = """\
cmake_minimum_required(VERSION 3.22)
project(consumer C)
find_package(winnow {wanted} REQUIRED)
add_executable(shared {source})
target_link_libraries(shared winnow::winnow)
add_executable(static {source})
target_link_libraries(static winnow::static)
"""


@pytest.fixture(scope="module")
def moved(prefix: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A copy of the installation, which must not lead back to the original."""
    return Path(shutil.copytree(prefix, tmp_path_factory.mktemp("moved") / "tree", symlinks=True))


def check_client(program: Path, tree: Path, winnow: Winnow, shared: bool) -> None:
    environment = winnow.environment({"PATH": str(tree / "bin")})
    done = run_command([program], program.parent, environment)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "ran 0, decided 0")
    libraries = subprocess.check_output(["ldd", program], text=True)
    assert (f"=> {tree}/" in libraries, "libwinnow" in libraries) == (shared, shared)


def configure_consumer(folder: Path, tree: Path, wanted: str) -> subprocess.CompletedProcess[str]:
    (folder / "CMakeLists.txt").write_text(CONSUMER.format(wanted=wanted, source=CLIENT))
    return run_command(["cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={tree}"], folder, os.environ)


def test_a_moved_installation_selects(moved: Path, plain: PlainProject) -> None:
    plain.winnow = Winnow(moved / "bin", plain.winnow.home)
    plain.add("class CartTest { @Test void total() {} }")
    plain.record()
    assert list(plain.run().tests.skipped) == ["CartTest#total"]
    daemon = Path(f"/proc/{plain.winnow.json('status')['pid']}/exe")
    assert daemon.resolve() == moved / "bin/winnowd"


def test_the_files_for_the_library_name_no_place(prefix: Path, build: Path) -> None:
    files = [*prefix.glob("lib*/**/winnow*.cmake"), *prefix.glob("lib*/**/winnow.pc")]
    assert len(files) == 5
    for file in files:
        text = file.read_text()
        assert [place for place in (prefix, build, REPOSITORY) if f"{place}/" in text] == [], file


@pytest.mark.parametrize("shared", [True, False], ids=["shared", "static"])
def test_pkg_config(moved: Path, winnow: Winnow, tmp_path: Path, shared: bool) -> None:
    (description,) = moved.glob("**/winnow.pc")

    def ask(*question: str) -> list[str]:
        environment = {**os.environ, "PKG_CONFIG_LIBDIR": str(description.parent)}
        call = ["pkg-config", *question, "winnow"]
        return subprocess.check_output(call, env=environment, text=True).split()

    assert ask("--modversion") == winnow("--version").stdout.split()[1:]
    if shared:
        link = [*ask("--libs"), f"-Wl,-rpath,{ask('--variable=libdir')[0]}"]
    else:
        link = ["-Wl,-Bstatic", *ask("--static", "--libs"), "-Wl,-Bdynamic"]
    subprocess.run(["cc", *ask("--cflags"), CLIENT, "-o", tmp_path / "client", *link], check=True)
    check_client(tmp_path / "client", moved, winnow, shared)


def test_find_package(moved: Path, winnow: Winnow, tmp_path: Path) -> None:
    assert configure_consumer(tmp_path, moved, "0.2 COMPONENTS shared static").returncode == 0
    subprocess.run(["cmake", "--build", tmp_path / "out"], check=True)
    check_client(tmp_path / "out/shared", moved, winnow, shared=True)
    check_client(tmp_path / "out/static", moved, winnow, shared=False)


@pytest.mark.parametrize(
    ("wanted", "complaint"), [("99", "compatible"), ("COMPONENTS dynamic", "'dynamic'")]
)
def test_find_package_refuses(moved: Path, tmp_path: Path, wanted: str, complaint: str) -> None:
    done = configure_consumer(tmp_path, moved, wanted)
    assert done.returncode != 0
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("given", "daemon"),
    [("/opt/100% ours", "/opt/100%% ours/bin/winnowd"), ("/", "/bin/winnowd")],
)
def test_destdir(build: Path, tmp_path: Path, given: str, daemon: str) -> None:
    call = ["cmake", "--install", build, "--prefix", given]
    done = run_command(call, tmp_path, {**os.environ, "DESTDIR": str(tmp_path)})
    assert done.returncode == 0
    tree = tmp_path / given.lstrip("/")
    written = re.findall(r"^-- Installing: (.*)", done.stdout, re.MULTILINE)
    assert [file for file in written if not Path(file).is_relative_to(tree)] == []
    assert (tree / "share/winnow/winnow-recorder.jar").is_file()
    assert f'\nExecStart="{daemon}"\n' in (tree / "lib/systemd/user/winnowd.service").read_text()


def test_the_notices_of_what_is_bundled_are_installed(prefix: Path, build: Path) -> None:
    notices = (prefix / "share/doc/winnow/copyright").read_text()
    licences = [prefix / "share/doc/winnow/LICENSE", *build.glob("*/*/*/package/LICENSE")]
    for licence in licences:
        (holder,) = re.findall(r"^Copyright \(c\) (.*)", licence.read_text(), re.MULTILINE)
        assert holder in notices
