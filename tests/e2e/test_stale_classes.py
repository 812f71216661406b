"""A build may leave a class as it was, though a class that it names is gone."""

import pytest

from support.plain import PlainProject

SOURCES = [
    "class Coin {}",
    "class Euro extends Coin {}",
    "class Mint { static Euro make() { return new Euro(); } }",
    "class Sound { static int one() { return 1; } }",
    # To verify `pay`, the JVM loads both classes.
    "class Purse { static int one() { return 1; } static Coin pay() { return Mint.make(); } }",
    "class Bag { static int one() { return 1; } void add(Euro euro) {} }",
    "class Base { private void unused(Euro euro) {} }",
    "class HeirTest extends Base { @Test void idles() {} }",
    """class UseTest {
      @Test void calls() { Purse.one(); }
      @Test void reflects() { Bag.class.getDeclaredMethods(); }
      @Test void sound() { Sound.one(); }
    }""",
]


@pytest.mark.parametrize("successor", ["Dollar", "Coin"], ids=["renamed", "deleted"])
def test_the_users_of_a_stale_class_run(plain: PlainProject, successor: str) -> None:
    plain.add(*SOURCES)
    plain.record()
    files = [plain.root / f"out/shop/{name}.class" for name in ("Purse", "Bag", "Base")]
    stale = {file: file.read_bytes() for file in files}
    plain.path("test/Euro.java").unlink()
    edited = [source.replace("Euro", successor) for source in SOURCES if "Euro" in source]
    plain.add(*(source for source in edited if "Coin extends Coin" not in source))
    plain.compile()
    for file, content in stale.items():
        file.write_bytes(content)
    assert set(plain.selected()) == {"HeirTest#idles", "UseTest#calls", "UseTest#reflects"}
    assert plain.run("class:shop.UseTest").tests.failed == {"UseTest#calls", "UseTest#reflects"}
