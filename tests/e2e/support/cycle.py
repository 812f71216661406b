"""The life of a project under winnow, which every cell of docs/builds.md goes through."""

from collections.abc import Callable, Set

from support.project import Build, Project

CART_FILE = "main/shop/Cart.java"
CART = """
    package shop;

    public class Cart {
      public static int total(int price, int count) {
        int sum = price * count;
        return sum + (sum >= 50 ? 0 : 5);
      }

      public static String label(int count) {
        return count + " items";
      }
    }
    """


def extract_shipping(project: Project) -> None:
    project.edit(CART_FILE, "(sum >= 50 ? 0 : 5);", "shipping(sum);")
    method = "private static int shipping(int sum) { return sum < 50 ? 5 : 0; }"
    project.edit(CART_FILE, "public static String", f"{method}\n  public static String")


def overcharge(project: Project) -> None:
    """After `extract_shipping`, makes a total under 50 wrong."""
    project.edit(CART_FILE, "? 5 : 0", "? 6 : 0")


def check_cycle(
    run: Callable[[], Build],
    refactor: Callable[[], None],
    plant_bug: Callable[[], None],
    *,
    tests: Set[str],
    failing: Set[str],
    also_run: Set[str] = frozenset(),
) -> None:
    """Record, skip, refactor, break, detect. `also_run` pass, yet run with those that fail."""
    build = run()
    assert (build.status, build.tests.passed) == (0, tests)
    assert [note.split()[0] for note in build.notes] == ["ran"]

    for edit in (lambda: None, refactor):
        edit()
        build = run()
        assert (build.status, build.tests.ran) == (0, set())
        assert [note.split()[:2] for note in build.notes] == [["ran", "0"]]

    plant_bug()
    build = run()
    assert build.status != 0
    assert (build.tests.failed, build.tests.passed) == (failing, also_run)


def check_cart_cycle(
    project: Project,
    run: Callable[[], Build],
    *,
    tests: Set[str],
    failing: Set[str],
    also_run: Set[str] = frozenset(),
) -> None:
    """The cycle for a project that has CART, where `failing` ask for a total under 50."""
    check_cycle(
        run,
        lambda: extract_shipping(project),
        lambda: overcharge(project),
        tests=tests,
        failing=failing,
        also_run=also_run,
    )
