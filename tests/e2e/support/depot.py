"""A project of many test classes, which can go from one compiled version to another at once."""

import shutil
from dataclasses import dataclass

from support.plain import PlainProject

AISLES = range(8)
SHELF = """class Shelf {
  static int price(int count) { int sum = count * 3; if (count > 5) return sum - 1; return sum; }
  static String label(String name) { return "[" + name + "]"; }
}"""
AISLE = """class AisleNUMBERTest {
  @Test void few() { assertEquals(6, Shelf.price(2)); }
  @Test void many() { assertEquals(29, Shelf.price(10)); }
  @Test void label() { assertEquals("[NUMBER]", Shelf.label("NUMBER")); }
}"""
BROKEN_BY_BUG = {f"shop.Aisle{number}Test#many" for number in AISLES}


@dataclass
class Depot:
    """Its versions are `good` and `bug`."""

    project: PlainProject

    def build(self) -> "Depot":
        self.project.add(SHELF, *(AISLE.replace("NUMBER", str(number)) for number in AISLES))
        self._keep("good")
        self.project.change("Shelf", "sum - 1", "sum - 2")
        self._keep("bug")
        return self

    def _keep(self, version: str) -> None:
        self.project.compile()
        for part in "src", "out":
            shutil.copytree(
                self.project.root / part, self.project.root / "versions" / version / part
            )

    def become(self, version: str) -> None:
        root = self.project.root
        shutil.copytree(root / "versions" / version, root, dirs_exist_ok=True)
