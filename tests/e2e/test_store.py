"""The store under damage, under a newer version and under its size cap."""

import random
import re
from collections.abc import Callable
from pathlib import Path

import pytest

from support.plain import PlainProject
from support.processes import has_ended, wait_until
from support.winnow import Winnow

BOTH = {"CartTest#total", "CartTest#empty"}


@pytest.fixture
def shop(plain: PlainProject) -> PlainProject:
    plain.add(
        "class Cart { static int total() { return 7; } }",
        """class CartTest {
          @Test void total() { assertEquals(7, Cart.total()); }
          @Test void empty() {}
        }""",
    )
    plain.record()
    return plain


def data_of(winnow: Winnow) -> Path:
    return winnow.home / "store" / "data.mdb"


def overwrite(file: Path, content: bytes) -> None:
    """In place, as a daemon has the file mapped."""
    with file.open("r+b") as opened:
        opened.write(content)
        opened.truncate()


def assert_resumes(shop: PlainProject) -> None:
    assert shop.run().tests.ran == set()
    shop.change("Cart", "7", "8")
    build = shop.compile().run()
    assert build.tests.ran == build.tests.failed == {"CartTest#total"}


DAMAGE = {
    "header": lambda data: b"not a store" * 400 + data[4400:],
    "cut short": lambda data: data[:8192],
    "pages": lambda data: data[:8192] + random.Random(1).randbytes(len(data) - 8192),
    "one letter": lambda data: data.replace(b"CartTest#total", b"CartTest#tota1"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store_is_set_aside(
    shop: PlainProject, winnow: Winnow, damage: Callable[[bytes], bytes]
) -> None:
    winnow.stop()
    damaged = damage(data_of(winnow).read_bytes())
    overwrite(data_of(winnow), damaged)
    build = shop.run()
    [aside] = winnow.home.glob("store.damaged-*")
    assert (build.status, build.tests.ran) == (0, BOTH)
    assert re.match(f"warning: .* is damaged .* set aside as '{aside}'", build.notes[0])
    assert build.notes[1:] == ["ran 2 of 2 tests"]
    assert (aside / "data.mdb").read_bytes() == damaged
    assert winnow.json("status")["stores_set_aside"] == 1
    assert_resumes(shop)


@pytest.mark.parametrize("kind", ["cut short", "pages", "one letter"])
def test_damage_under_a_running_daemon(shop: PlainProject, winnow: Winnow, kind: str) -> None:
    pid = winnow.json("status")["pid"]
    overwrite(data_of(winnow), DAMAGE[kind](data_of(winnow).read_bytes()))
    build = shop.run()
    assert (build.status, build.tests.ran) == (0, BOTH)
    assert build.warning
    wait_until(lambda: has_ended(pid))
    assert "set aside" in shop.run().notes[0]
    assert_resumes(shop)


def test_a_newer_store_is_refused_untouched(shop: PlainProject, winnow: Winnow) -> None:
    def files() -> dict[Path, tuple[bytes, int]]:
        found = winnow.home.glob("store*/*")
        return {each: (each.read_bytes(), each.stat().st_mtime_ns) for each in found}

    winnow.stop()
    overwrite(data_of(winnow), data_of(winnow).read_bytes().replace(b"format1", b"format2"))
    before = files()
    build = shop.run()
    assert (build.status, build.tests.ran) == (0, BOTH)
    assert "has format 2" in build.warning and "upgrade winnow" in build.warning
    assert files() == before


def test_gc_keeps_what_fits_and_gives_space_back(shop: PlainProject, winnow: Winnow) -> None:
    kept = winnow.json("gc")
    assert (kept["records_before"], kept["records_after"]) == (2, 2)
    assert kept["bytes_before"] > kept["bytes_after"] == data_of(winnow).stat().st_size
    assert shop.selected() == {}
    assert winnow.json("gc", "--max-size", "1k")["records_after"] == 0
    assert shop.selected().keys() == BOTH
    shop.record()
    assert_resumes(shop)


def test_gc_refuses_what_is_no_size(winnow: Winnow) -> None:
    done = winnow("gc", "--max-size", "lots")
    assert done.returncode == 2
    assert "'lots' is not a size" in done.stderr


def test_the_daemon_keeps_the_store_under_its_cap(shop: PlainProject, winnow: Winnow) -> None:
    winnow.stop()
    cap = data_of(winnow).stat().st_size - 1
    assert shop.ask("config", env={"WINNOW_MAX_SIZE": str(cap)}).returncode == 0
    wait_until(lambda: data_of(winnow).stat().st_size <= cap)
    assert winnow.json("status")["store_max_bytes"] == cap
