"""Every form of refactoring, at places in a small project."""

import shutil
import subprocess
from pathlib import Path

import pytest

from applying.plan import KINDS
from applying.refactorer import Layout, start_refactorer

SOURCES = {
    "main/p/Shape.java": """\
package p;

public abstract class Shape {
    abstract int area();

    int sign(int n) {
        if (n < 0 && n != -1) return -1;
        return n > 0 ? 1 : 0;
    }
}
""",
    "main/p/Square.java": """\
package p;

import java.io.IOException;
import java.util.List;

public class Square extends Shape {
    private static final List<String> NAMES = List.of("square");
    private int side = 2; // Never negative.

    @Override int area() { return 4; }

    public static int count() { return NAMES.size(); }

    int plus(int n) { return side + n; }

    int read(java.io.Reader in) throws IOException {
        int total = 1;
        total += in.read();
        return total;
    }

    int mixed(Square other) {
        int sum = side + 1;
        if (sum > 9) side = other.plus(sum) * sum;
        return sign(side++) + 1;
    }
}
""",
    "main/q/Tools.java": "package q;\n\npublic class Tools {\n    int n = p.Square.count();\n}\n",
    "test/p/Use.java": """\
package p;

class Use extends Square {
    int all() { return area() + Square.count(); }
}
""",
}

# The form, the start of the description, and text that the project then has.
CASES = [
    ("rename method", "area", ["abstract int areaRenamed", "@Override int areaRenamed", "n areaR"]),
    ("rename field", "side", ["int sideRenamed = 2; // Never negative.", "(sideRenamed++)"]),
    ("rename class", "Square", ["main/p/SquareRenamed.java", "Use extends SquareRenamed"]),
    ("rename variable", "total", ["totalRenamed += in.read(); return totalRenamed;"]),
    ("move method", "count to Tools", ["Square.NAMES.size()", "public static final", "+ Tools.c"]),
    ("move field", "NAMES", ["Shape { static final List<String> NAMES", "Shape.NAMES.size()"]),
    ("move class", "Shape", ["main/q/Shape.java", "import q.Shape;", "@Override public int area"]),
    ("pull up method", "Square.area", ["1 : 0; } int area() { return 4; } }"]),
    ("pull up field", "Square.side", ["Shape { int side = 2;"]),
    (
        "extract statements",
        "1 from total +=",
        ["total = extracted(total, in);", "Reader in) throws IOException { total += in.read(); re"],
    ),
    ("extract expression", "n > 0 ?", ["private int extracted(int n) { return n > 0 ? 1 : 0; }"]),
    ("inline one call", "other.plus", ["side = (other.side + sum) * sum;", "int plus(int n)"]),
    ("inline every call", "sign", ["int n = side++;", "{ result = -1; break", "result + 1;"]),
    ("extract variable", "other.plus(sum) *", ["> 9) { int extracted = other.plus(sum) * sum;"]),
    ("inline variable", "sum", ["other) { if ((side + 1) > 9)", "plus(side + 1) * (side + 1)"]),
    ("invert condition", "n < 0", ["if (n >= 0 || n == -1) { } else return -1;"]),
    ("invert condition", "n > 0", ["return n <= 0 ? 0 : 1;"]),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name, text in SOURCES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def refactorer(project):
    with start_refactorer(project, Layout(["main"], ["test"], [], "UTF-8")) as started:
        yield started


def refactor(refactorer, project, folder, form, description):
    [places] = (each.places for each in refactorer.forms if each.name == form)
    for seed in range(0, 1 << 40, 1 << 36):
        for place in range(places):
            shutil.rmtree(folder)
            shutil.copytree(project, folder)
            edit = refactorer.apply(form, place, seed, folder)
            if edit and edit.description.startswith(description):
                return
    pytest.fail(f"no place for {description}")


def test_every_kind_and_form_has_a_case(refactorer):
    assert {form.kind for form in refactorer.forms} == set(KINDS)
    assert {form.name for form in refactorer.forms} == {form for form, _, _ in CASES}


@pytest.mark.parametrize(("form", "description", "expected"), CASES)
def test_an_edit_compiles(refactorer, project, tmp_path, form, description, expected):
    refactor(refactorer, project, tmp_path, form, description)
    files = sorted(tmp_path.rglob("*.java"))
    text = " ".join(word for file in files for word in f"{file} {file.read_text()}".split())
    assert [each for each in expected if each not in text] == [], text
    javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-d", tmp_path / "classes", *files]
    assert subprocess.run(javac, check=False).returncode == 0, text


def test_an_edit_leaves_all_other_text_as_it_is(refactorer, project, tmp_path):
    refactor(refactorer, project, tmp_path, "rename field", "side")
    for name, text in SOURCES.items():
        assert Path(tmp_path, name).read_text() == text.replace("side", "sideRenamed")


def test_no_precondition_is_checked(refactorer, project, tmp_path):
    refactor(refactorer, project, tmp_path, "extract variable", "n != -1")
    text = " ".join((tmp_path / "main/p/Shape.java").read_text().split())
    assert "boolean extracted = n != -1; if (n < 0 && extracted)" in text
