"""A Spring Boot application under Maven."""

import tempfile

import pytest

from support import boot_shop
from support.cycle import check_cycle
from support.maven import MavenProject
from support.project import Build
from support.trials import Edit, Trial, check_trials

PAGE = {"FirstTest#page", "SecondTest#page"}
STOCKED = {"FirstTest#stocked", "SecondTest#stocked"}
TAX = {"FirstTest#tax", "SecondTest#tax"}
TOTAL = {"SecondTest#total"}
SALE = {"ThirdTest#seeded"}
OTHERS = {"FirstTest#hello", "FirstTest#setsProperty", "SecondTest#starts"}
CONTEXTS = PAGE | STOCKED | TAX | TOTAL | SALE | OTHERS
LIBRARY = {"UnitTest#wither"}  # It calls a library, and so depends on what any may have kept.


def code(name: str, old: str | None, new: str | None) -> Edit:
    text = boot_shop.HEADER + new if new and old is None else new
    return Edit(f"main/shop/{name}.java", old, text)


BODIES = [
    Trial(code("Shop", 'return "hello"', 'return "bye"'), {"FirstTest#hello"}),
    Trial(code("App", '"EUR"', '"USD"'), CONTEXTS),
    Trial(code("App", "return 10", "return 20"), SALE),
    Trial(code("Catalogue", "return 19", "return 7"), TAX),
    Trial(code("Card", '"Tea"', '"Rum"'), PAGE),
    Trial(Edit("test/shop/FirstTest.java", '"on"', '"off"'), {"FirstTest#setsProperty"}),
    Trial(code("Item", "toUpperCase", "toLowerCase")),
    Trial(code("Spare", "return 1", "return 2"), {"UnitTest#plain"}),
]
SCANNING = [
    Trial(code("Newcomer", None, "@Component class Newcomer {}"), CONTEXTS),
    Trial(code("Seeder", None, None), CONTEXTS),
    Trial(code("Spare", "/*more*/", "@Component"), CONTEXTS),
    Trial(code("Extra", '("extra")', '(name = "extra", matchIfMissing = true)'), CONTEXTS),
    Trial(code("Spare", "/*field*/", "int unread;")),
    Trial(
        Edit("test/shop/FirstTest.java", "/*more*/", "@Test void added() {}"),
        may_run={"FirstTest#added"},
    ),
]
NAMES = [
    Trial(code("Shop", "/*more*/", "private void auditSale() {}"), CONTEXTS),
    Trial(code("Audit", "audit*", "total*"), CONTEXTS),
    Trial(code("Items", "/*more*/", "Item findByColour(String colour);"), CONTEXTS),
    Trial(code("Items", "max(i.price)", "max(i.cost)"), CONTEXTS),
    Trial(code("Card", "getTitle", "getHeading"), PAGE, CONTEXTS),
    Trial(code("Note", "/*more*/", "private Note withText(String t) { return this; }"), LIBRARY),
    Trial(
        code(
            "Shop",
            'int count) {\n        int sum = catalogue.total("tea", count)',
            'int n) { int sum = catalogue.total("tea", n)',
        ),
        TOTAL,
        CONTEXTS,
    ),
    Trial(
        code(
            "Catalogue",
            "items.findById(name).get().getPrice() * count;",
            "price(name) * count; }"
            "private int price(String name) { return items.findById(name).get().getPrice();",
        )
    ),
]
ROWS = [
    Trial(code("Catalogue", "name, 4", "name, 5"), STOCKED),
    Trial(code("Catalogue", '"salt", 2', '"salt", 1'), CONTEXTS),
    Trial(Edit("main/data.sql", "3", "4"), CONTEXTS, LIBRARY),
    Trial(Edit("main/schema.sql", "price", "cost"), CONTEXTS, LIBRARY),
]
RESOURCES = [
    Trial(Edit("main/application.yml", "none", "validate"), CONTEXTS),
    Trial(Edit("main/application.properties", None, "extra=true"), CONTEXTS, LIBRARY),
    Trial(Edit("main/application-sale.yml", "Sale", "Closed"), SALE),
    Trial(Edit("main/application-idle.yml", "None", "Some")),
    Trial(Edit("main/messages.properties", "Welcome", "Hello"), PAGE, CONTEXTS | LIBRARY),
    Trial(Edit("main/templates/page.html", "title", "name"), PAGE, CONTEXTS | LIBRARY),
    Trial(Edit("main/templates/idle.html", "Nothing", "Anything")),
]


@pytest.mark.slow
def test_an_application(project: MavenProject) -> None:
    project.write(boot_shop.FILES)
    project.path("target/scratch").mkdir(parents=True)

    def run() -> Build:
        build = project.run("test")
        tempfile.mkdtemp(dir=project.path("target/scratch"))
        assert ("Started " in build.stdout) == bool(build.tests.ran)
        return build

    def ask_and_refactor() -> None:
        listing = project.path("target/libraries")
        assert not project.maven(
            "dependency:build-classpath", f"-Dmdep.outputFile={listing}"
        ).status
        outputs = {"main": "target/classes", "test": "target/test-classes"}
        class_path = ":".join([*outputs.values(), listing.read_text()])
        options = ["-g", "-parameters", "--release", "17", "-cp", class_path]
        check_trials(project, outputs, options, [*BODIES, *SCANNING, *NAMES, *ROWS, *RESOURCES])
        code("Shop", "(sum >= 50 ? 0 : 5)", "shipping(sum)").apply(project)
        shipping = "private int shipping(int sum) { return sum < 50 ? 5 : 0; }"
        code("Shop", "/*more*/", shipping).apply(project)

    check_cycle(
        run,
        ask_and_refactor,
        lambda: code("Shop", "? 5 : 0", "? 6 : 0").apply(project),
        tests=CONTEXTS | LIBRARY | {"UnitTest#plain", "UnitTest#loadsJna"},
        failing=TOTAL,
    )
