"""The .deb and the tarball, unpacked: installing them would change the machine."""

import os
import pwd
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.systemd import analyze
from support.winnow import QUICK_MAVEN, Winnow, run_command

DEPLOY = Path(__file__).resolve().parents[3] / "deploy"


def pack(build: Path, generator: str, folder: Path) -> Path:
    call = ["cpack", "--config", build / "CPackConfig.cmake", "-G", generator, "-B", folder]
    # For Ninja, CPack does not build first, which could replace programs that other tests run.
    subprocess.run([*call, "-D", "CPACK_CMAKE_GENERATOR=Ninja"], check=True, umask=0o077)
    (package,) = folder.glob("winnow*")
    return package


@pytest.fixture(scope="module")
def deb(build: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    return pack(build, "DEB", tmp_path_factory.mktemp("deb"))


@pytest.fixture
def public() -> Iterator[Path]:
    """A folder that any user can enter, unlike tmp_path."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def output(*call: str | Path) -> str:
    return subprocess.check_output(call, text=True)


def test_the_deb(deb: Path, tmp_path: Path) -> None:
    listing = [line.split() for line in output("dpkg-deb", "--contents", deb).splitlines()]
    assert {entry[1] for entry in listing} == {"root/root"}
    assert {entry[0] for entry in listing} == {
        "drwxr-xr-x",
        "-rwxr-xr-x",
        "-rw-r--r--",
        "lrwxrwxrwx",
    }
    assert {Path(entry[5]).parts[0] for entry in listing} == {"usr"}
    assert {entry[5] for entry in listing} >= {
        "./usr/include/winnow/winnow.h",
        "./usr/share/doc/winnow/copyright",
        "./usr/share/man/man1/winnow-run.1.gz",
        "./usr/share/winnow/winnow.init.gradle",
        "./usr/share/zsh/vendor-completions/_winnow",
    }

    output("dpkg-deb", "--extract", deb, tmp_path)
    service = (tmp_path / "usr/lib/systemd/user/winnowd.service").read_text()
    assert "\nExecStart=/usr/bin/winnowd\n" in service

    depends = re.findall(r"(?:^|, )([^ ,\n]+)", output("dpkg-deb", "--field", deb, "Depends"))
    provided = {Path(file).name for file in output("dpkg", "--listfiles", *depends).splitlines()}
    dynamic = output("readelf", "--dynamic", *(tmp_path / "usr/bin").iterdir())
    needed = set(re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic))
    assert "liblmdb.so.0" in needed
    assert {*needed, "libcurl.so.4"} - provided == set()


def test_the_tarball_works_wherever_it_is_unpacked(
    build: Path, plain: PlainProject, tmp_path: Path
) -> None:
    tarball = pack(build, "TGZ", tmp_path / "packed")
    with tarfile.open(tarball) as archive:
        (top,) = {Path(name).parts[0] for name in archive.getnames()}
    output("tar", "--extract", "--file", tarball, "--directory", tmp_path)
    plain.winnow = Winnow(tmp_path / top / "bin", plain.winnow.home)
    plain.add("class CartTest { @Test void total() {} }")
    plain.record()
    assert list(plain.run().tests.skipped) == ["CartTest#total"]

    # This fails for a unit whose program is not there.
    service = tmp_path / top / "lib/systemd/user/winnowd.service"
    assert analyze("verify", "--man=no", service) == ""
    assert "_CPack" not in service.read_text()


@pytest.mark.slow
def test_the_deb_does_its_job_for_a_user_who_is_not_root(deb: Path, public: Path) -> None:
    """That user's Maven starts with an empty repository."""
    output("dpkg-deb", "--extract", deb, public)
    shutil.copytree(DEPLOY, public / "deploy")
    home = public / "home"
    home.mkdir()
    call: list[str | Path] = [public / "deploy/check-install", f"-Dmaven.repo.local={home}/maven"]
    if os.geteuid() == 0:
        user = pwd.getpwnam("nobody")
        os.chown(home, user.pw_uid, user.pw_gid)
        call[:0] = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]
    path = f"{public}/usr/bin:{os.environ['PATH']}"
    done = run_command(call, home, {**QUICK_MAVEN, "HOME": str(home), "PATH": path})
    assert done.returncode == 0
    assert done.stdout.startswith(f"Checking {public}/usr/bin/winnow as ")
    assert "as root" not in done.stdout
