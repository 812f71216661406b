"""Tests on the oldest and the newest Java, whose insides differ."""

import pytest

from support.maven import MavenProject, pom
from support.plain import PlainProject
from support.project import Build
from support.shop import SHOP, TESTS, check_shop_cycle

FILES = {
    "stream": 'new FileInputStream("stream").close()',
    "random": 'new RandomAccessFile("random", "r").close()',
    "bytes": 'Files.readAllBytes(Paths.get("bytes"))',
    "channel": 'java.nio.channels.FileChannel.open(Paths.get("channel")).close()',
    "length": 'new File("length").length()',
    "size": 'Files.size(Paths.get("size"))',
    "copy": 'Files.copy(Paths.get("copy"), Paths.get("scratch/copied"))',
}
ABSENT_FILES = {
    "isFile": 'new File("isFile").isFile()',
    "exists": 'Files.exists(Paths.get("exists"))',
    "notExists": 'Files.notExists(Paths.get("notExists"))',
    "regular": 'Files.isRegularFile(Paths.get("regular"))',
    "readable": 'Files.isReadable(Paths.get("readable"))',
}
FOLDERS = {
    "list": 'new File("list").list()',
    "listFiles": 'new File("listFiles").listFiles(each -> true)',
    "entries": 'Files.list(Paths.get("entries")).count()',
}
VARIABLES = {
    "variable": 'System.getenv("SHOP")',
    "variableInMap": 'System.getenv().get("SHOP")',
    "variables": "new HashMap<>(System.getenv())",
    "variablesByForEach": "System.getenv().forEach((key, value) -> {})",
}
PROPERTIES = {
    "property": 'System.getProperty("shop")',
    "propertyOrElse": 'Integer.getInteger("shop", 0)',
    "propertyInMap": 'System.getProperties().get("shop")',
    "properties": "System.getProperties().stringPropertyNames()",
    "propertiesAsText": "System.getProperties().toString()",
}
CODE = {
    "methods": "Methods.class.getDeclaredMethods()",
    "fields": "Fields.class.getFields()",
    "annotations": "Marked.class.getAnnotations()",
    "lookup": 'assertThrows(Exception.class, () -> Class.forName("shop.Missing"))',
    "thread": "java.util.concurrent.CompletableFuture.runAsync(Work::onThread).get()",
    "fillsCache": "Cache.get()",
    "readsCache": "Cache.get()",
    "frames": "Frames.line()",
    "resource": 'getClass().getResource("/absent.txt")',
}
CLASSES = [
    "class Methods { /*more*/ }",
    "class Fields { /*more*/ }",
    "/*more*/ class Marked {}",
    "class Work { static int onThread() { return 1; } static int idle() { return 2; } }",
    """class Cache {
      static final Map<String, Integer> VALUES = new HashMap<>();
      static int get() { return VALUES.computeIfAbsent("key", key -> 1); }
    }""",
    "class Frames { static int line() { return new Error().getStackTrace()[0].getLineNumber(); } }",
]
PLAIN = {"plain": "Work.idle()", "ownFile": 'Files.write(Paths.get("scratch/own"), new byte[1])'}


def names(*groups: dict[str, str]) -> set[str]:
    return {f"KindsTest#{name}" for group in groups for name in group}


def change_files_and_code(project: PlainProject) -> None:
    project.write(dict.fromkeys([*FILES, *ABSENT_FILES, *(f"{f}/new" for f in FOLDERS)], "22"))
    project.add("class Missing {}")
    project.change("Methods", "/*more*/", "void added() {}")
    project.change("Fields", "/*more*/", "public int added;")
    project.change("Marked", "/*more*/", "@Deprecated")
    project.change("Work", "return 1;", "return 3;")
    project.change("Cache", "key -> 1", "key -> 2")
    project.change("Frames", "return new", "\nreturn new")
    project.compile().write({"out/absent.txt": ""})


@pytest.mark.usefixtures("each_java")
def test_every_kind_of_dependency(plain: PlainProject) -> None:
    uses = FILES | ABSENT_FILES | FOLDERS | VARIABLES | PROPERTIES | CODE | PLAIN
    tests = "\n".join(f"@Test void {n}() throws Exception {{ {use}; }}" for n, use in uses.items())
    plain.add(f"class KindsTest {{ {tests} }}", *CLASSES)
    plain.write(dict.fromkeys([*FILES, "scratch/old", *(f"{f}/old" for f in FOLDERS)], "1"))
    plain.flags = ["-Dshop=1", "-Xverify:all"]
    build = plain.record()
    assert len(build.stdout.splitlines()) == len(uses)
    announcement, _summary = build.stderr.splitlines()
    assert announcement.startswith("Picked up JAVA_TOOL_OPTIONS")

    for made in ("scratch/copied", "scratch/own"):
        plain.path(made).unlink()
    assert not plain.selected()
    assert set(plain.selected({"SHOP": "2"})) == names(VARIABLES)

    change_files_and_code(plain)
    plain.flags[0] = "-Dshop=2"
    assert plain.run().tests.ran == names(FILES, ABSENT_FILES, FOLDERS, PROPERTIES, CODE)


@pytest.mark.slow
@pytest.mark.parametrize("version", [8, 25])
def test_cycle_with_maven(project: MavenProject, java_home, version: int) -> None:
    project.write({**SHOP, "pom.xml": pom(release=8)})
    assert project.run().tests.passed == TESTS  # A record from one JDK says nothing of another.

    def run() -> Build:
        build = project.run("test", f"-Djvm={java_home(version)}/bin/java")
        assert "WARNING:" not in build.stdout + build.stderr
        return build

    check_shop_cycle(project, run)
