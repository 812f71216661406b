"""A class whose methods each return 1 until they are turned, for tests that hide a dependency."""

from support.plain import PlainProject


def knobs(names: str) -> str:
    methods = "".join(f"  public static int {name}() {{ return 1; }}\n" for name in names.split())
    return f"public class Knobs {{\n{methods}}}"


def turn(project: PlainProject, names: str) -> None:
    for name in names.split():
        project.change("Knobs", f" {name}() {{ return 1;", f" {name}() {{ return 2;")
    project.compile()
