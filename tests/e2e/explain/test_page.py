"""The page of `winnow report`, in headless Chromium."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from support.jars import Jars
from support.plain import PlainProject
from support.till import PRICES, SOURCES, TESTS, run_all_edits
from support.winnow import Winnow

HOSTILE = "</script><img src=x onerror=alert(1)><!--"
DATA = re.compile(r'(?<=id="data">).*?(?=</script>)')


@pytest.fixture(scope="module")
def report(tmp_path_factory: pytest.TempPathFactory, binaries: Path, jars: Jars) -> Path:
    folder = tmp_path_factory.mktemp("page")
    till = PlainProject(folder / "till", Winnow(binaries, folder / "h"), jars)
    till.write(SOURCES)
    till.add(TESTS)
    till.record()
    till.edit(PRICES, "return net", f'"{HOSTILE}".trim();\n    return net')
    run_all_edits(till)
    assert till.ask("report", "-o", "report.html").returncode == 0
    till.winnow.stop()
    return till.root / "report.html"


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.fail("needs Chromium: run deploy/install-packages test", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser: Browser, report: Path) -> Iterator[Page]:
    """Fails the test if the page errs, opens a dialog or asks for anything but itself."""
    page = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True)
    troubles: list[object] = []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on("request", lambda request: request.is_navigation_request() or troubles.append(request))
    page.goto(report.as_uri())
    yield page
    page.close()
    assert not troubles


def open_method(page: Page, file: str, method: str) -> None:
    page.locator("#files").get_by_role("link", name=file).click()
    option = page.locator("#picker option", has_text=method)
    page.locator("#picker").select_option(option.get_attribute("value"))
    expect(page.locator("#detail h2").first).to_contain_text(method)


def box(page: Page, side: str, text: str) -> Locator:
    return page.locator(f".pane.{side}").get_by_role("button", name=text).first


def file_names(page: Page) -> list[str]:
    return [text.rpartition("/")[2] for text in page.locator("#files td a").all_inner_texts()]


def test_the_overview_sums_up_the_run(page: Page) -> None:
    expect(page.locator(".cards")).to_contain_text(re.compile("3 ran1 failed1 skipped.*1 pure"))
    expect(page.locator("#refactorings")).to_contain_text("pure Extract Method")
    bar = page.locator("#files tr", has_text="Prices.java").get_by_role("img")
    expect(bar).to_have_accessible_name(re.compile(r"\d matched, .*\d unmatched"))
    page.get_by_label("Filter by test").fill("receipt")
    expect(page.locator("#tests tbody tr")).to_have_text([re.compile("^skippedTillTest#receipt")])
    page.locator("#suspects").get_by_role("link").first.click()
    expect(page.locator("#detail h2").first).to_have_text("Prices.net(int) diverging")


def test_files_are_sorted_and_filtered(page: Page) -> None:
    assert file_names(page) == ["Prices.java", "Till.java"]
    page.get_by_role("button", name="Matched").click()
    assert file_names(page) == ["Till.java", "Prices.java"]
    page.get_by_role("button", name="File").click()
    assert file_names(page) == ["Prices.java", "Till.java"]
    page.get_by_label("Filter by file").fill("RECEIPT")
    assert file_names(page) == ["Till.java"]


def test_hovering_lights_an_exact_partner_and_its_source(page: Page) -> None:
    open_method(page, "Till.java", "receipt")
    box(page, "old", "append(name)").hover()
    expect(page.locator(".pane.new .exact")).to_have_accessible_name(re.compile(r"append\(name"))
    expect(page.locator(".box.group")).to_have_count(0)
    expect(page.locator("#caption")).to_contain_text("Exact match")
    expect(page.locator(".diff .lit").first).to_contain_text("append(name)")


def test_a_group_match_looks_different(page: Page) -> None:
    open_method(page, "Till.java", "receipt")
    box(page, "old", "append(name)").hover()
    solid = page.locator(".exact .halo").evaluate("halo => getComputedStyle(halo).strokeDasharray")
    box(page, "old", "Dear").hover()  # It is now the call of the helper, and its first line.
    expect(page.locator("#caption")).to_contain_text("Group match")
    expect(page.locator(".box.exact")).to_have_count(0)
    expect(page.locator(".pane.new .group")).to_have_count(2)
    expect(page.locator(".group .halo").first).not_to_have_css("stroke-dasharray", solid)


def test_a_fused_run_opens_on_both_sides(page: Page) -> None:
    open_method(page, "Till.java", "receipt")
    expect(box(page, "old", "Who are you")).to_have_count(0)
    box(page, "old", "steps").click()
    for side in ("old", "new"):
        expect(box(page, side, "Who are you")).to_be_visible()
    expect(page.locator(".pane.old .exit")).to_have_accessible_name(re.compile("exit: return text"))
    page.get_by_role("button", name="Fuse again").click()
    expect(box(page, "new", "Who are you")).to_have_count(0)


def test_a_divergence_lists_the_tests_that_reach_it(page: Page) -> None:
    open_method(page, "Prices.java", "net")
    expect(page.locator("#divergences code")).to_have_text(["shop.TillTest#many"])
    page.locator("#divergences .link").click()
    expect(box(page, "old", "count * 90")).to_be_focused()
    expect(page.locator(".pane.new .exact")).to_have_accessible_name(re.compile(r"count \* 80"))


def test_the_keyboard_does_it_all(page: Page) -> None:
    link = page.locator("#files").get_by_role("link", name="Prices.java")
    link.press("Enter")
    expect(page.locator("#detail h2").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    open_method(page, "Till.java", "receipt")
    page.get_by_role("button", name="Fuse again").press("Tab")
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(box(page, "new", "append(name)")).to_be_focused()
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(box(page, "old", "you were served")).to_be_focused()


def test_source_is_only_ever_text(page: Page) -> None:
    open_method(page, "Prices.java", "tax")
    expect(page.locator(".diff")).to_contain_text(HOSTILE)
    expect(box(page, "new", HOSTILE)).to_be_visible()
    expect(page.locator("img")).to_have_count(0)


def test_the_graphs_can_take_the_whole_width(page: Page) -> None:
    open_method(page, "Till.java", "receipt")
    narrow = page.locator(".pane.old").bounding_box()["width"]
    page.get_by_role("button", name="Wide graphs").click()
    assert page.locator(".pane.old").bounding_box()["width"] > 1.4 * narrow


def test_the_theme_follows_the_system_and_the_switch(page: Page) -> None:
    page.emulate_media(color_scheme="dark")
    page.reload()
    expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_thousands_of_files_are_drawn_a_page_at_a_time(
    page: Page, report: Path, tmp_path: Path
) -> None:
    def multiply(found: re.Match[str]) -> str:
        data = json.loads(found[0])
        data["files"] = [{**data["files"][n % 2], "path": f"src/C{n}.java"} for n in range(2000)]
        return json.dumps(data).replace("<", "\\u003c")

    large = tmp_path / "large.html"
    large.write_text(DATA.sub(multiply, report.read_text(encoding="utf-8")), encoding="utf-8")
    page.goto(large.as_uri())
    assert len(file_names(page)) == 100
    page.locator("#files").get_by_role("button", name="1,900 left").click()
    assert len(file_names(page)) == 1100
    page.get_by_label("Filter by file").fill("c1999")
    assert file_names(page) == ["C1999.java"]
