"""What a test can learn from a sibling's jar, and which tests can tell it from a folder."""

import shutil
from dataclasses import dataclass
from zipfile import ZipFile

import pytest

from support.plain import PlainProject
from support.project import Build

FOLDER, JAR = "core/target/classes", "core/target/core-1.jar"
LOCATION = "core.Prices.class.getProtectionDomain().getCodeSource().getLocation()"
ENTRY = 'System.getProperty("java.class.path").replaceAll(".*:(core/[^:]*).*", "$1")'
BLIND = {
    "code": "core.Prices.net()",
    "misses": 'getClass().getResource("/core/absent.txt")',
}
BY_NAME = {
    "reads": 'getClass().getResourceAsStream("/core/rates.txt").read()',
    "readsClass": 'getClass().getResourceAsStream("/core/Spare.class").read()',
    "findsFolder": 'getClass().getResource("/core/")',
    "findsRoots": 'Collections.list(getClass().getClassLoader().getResources(""))',
    "manifests": 'Collections.list(ClassLoader.getSystemResources("META-INF/MANIFEST.MF"))',
    "locates": LOCATION,
    "checksPath": f"new File({ENTRY}).isDirectory()",
}
IF_JAR = f"String jar = {ENTRY}; if (new File(jar).isFile()) "
WHOLE = {
    "lists": IF_JAR + "Collections.list(new java.util.jar.JarFile(jar).entries())",
    "unpacks": IF_JAR + "new java.util.zip.ZipInputStream(new FileInputStream(jar)).getNextEntry()",
}


def names(*groups: dict[str, str]) -> set[str]:
    return {f"FormTest#{name}" for group in groups for name in group}


@dataclass
class Siblings(PlainProject):
    """Tests in `out`, and the package `core` as a module of its own, in the form of choice."""

    form: str = FOLDER

    def write_uses(self, uses: dict[str, str]) -> None:
        tests = "\n".join(f"@Test void {n}() throws Exception {{ {u}; }}" for n, u in uses.items())
        self.add(f"class FormTest {{ {tests} }}")
        self.write({f"{FOLDER}/core/rates.txt": "1"})
        self.add_class("Prices", "public static int net() { return 1; }")
        self.add_class("Spare", "int idle() { return 1; }")

    def add_class(self, name: str, body: str) -> None:
        self.write({f"main/{name}.java": f"package core; public class {name} {{ {body} }}"})

    def build(self, manifest: str = "") -> None:
        root = self.compile().root
        shutil.copytree(root / "out/core", root / FOLDER / "core", dirs_exist_ok=True)
        shutil.rmtree(root / "out/core")
        with ZipFile(root / JAR, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\n{manifest}\r\n")
            for path in sorted((root / FOLDER).rglob("*")):
                jar.write(path, path.relative_to(root / FOLDER))

    def run_with(self, form: str) -> Build:
        self.form = form
        build = self.run()
        assert build.status == 0
        return build

    def _class_path(self) -> str:
        return f"{super()._class_path()}:{self.form}"


@pytest.fixture
def siblings(plain: PlainProject) -> Siblings:
    return Siblings(plain.root, plain.winnow, plain.jars)


@pytest.mark.parametrize(
    "version", [None, *(pytest.param(each, marks=pytest.mark.slow) for each in (8, 25))]
)
def test_the_entries_of_a_jar_are_inputs(
    siblings: Siblings, java_home, version: int | None
) -> None:
    if version:
        siblings.java = java_home(version) / "bin/java"
    siblings.write_uses(BLIND | BY_NAME | WHOLE)
    siblings.build()
    siblings.run_with(JAR)
    assert not siblings.selected()

    siblings.write({f"{FOLDER}/core/rates.txt": "2"})
    siblings.add_class("Spare", "int idle() { return 2; }")
    siblings.build()
    changed = {"FormTest#reads", "FormTest#readsClass", "FormTest#unpacks"}
    assert set(siblings.selected()) == changed

    siblings.write({f"{FOLDER}/core/absent.txt": ""})
    siblings.build()
    assert set(siblings.selected()) == {*changed, "FormTest#misses", "FormTest#lists"}


@pytest.mark.parametrize(("first", "second"), [(FOLDER, JAR), (JAR, FOLDER)])
def test_a_record_holds_in_another_form_unless_the_test_could_tell(
    siblings: Siblings, first: str, second: str
) -> None:
    siblings.write_uses(BLIND | BY_NAME | WHOLE)
    siblings.build()
    siblings.run_with(first)
    assert siblings.run_with(second).tests.ran == names(BY_NAME, WHOLE)


def test_a_manifest_that_says_something_counts_for_every_test(siblings: Siblings) -> None:
    siblings.write_uses({"version": "core.Prices.class.getPackage().getImplementationVersion()"})
    siblings.build("Implementation-Version: 1\r\n")
    siblings.run_with(FOLDER)
    assert siblings.run_with(JAR).tests.ran == {"FormTest#version"}
    siblings.build("Implementation-Version: 1\r\nBuilt-By: someone\r\n")
    assert not siblings.selected()
    siblings.build("Implementation-Version: 2\r\n")
    assert set(siblings.selected()) == {"FormTest#version"}


def test_a_jar_opened_as_a_file_system_counts_for_every_test(siblings: Siblings) -> None:
    uri = 'getClass().getResource("/core/").toURI()'
    rates = f'Files.readAllBytes(Paths.get({uri}).resolve("rates.txt"))'
    opens = (
        f"try {{ FileSystems.newFileSystem({uri}, new HashMap<String, String>()); }}"
        f"catch (FileSystemAlreadyExistsException expected) {{}} {rates}"
    )
    siblings.write_uses({"first": opens, "second": opens})
    siblings.build()
    siblings.run_with(JAR)
    assert not siblings.selected()
    siblings.write({f"{FOLDER}/core/rates.txt": "2"})
    siblings.build()
    assert set(siblings.selected()) == {"FormTest#first", "FormTest#second"}
