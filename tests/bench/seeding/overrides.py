"""Faults that add an override or delete one, and so change where a call lands."""

from collections.abc import Iterator, Mapping, Sequence

from tree_sitter import Node

from .fault import Fault
from .java import Source, descendants, field, modifiers, text

OBJECT_METHODS = {
    ("equals", 1): "public boolean equals(Object other) { return other != this; }",
    ("hashCode", 0): "public int hashCode() { return 0; }",
    ("toString", 0): 'public String toString() { return "seeded"; }',
}
NOT_OVERRIDABLE = {"abstract", "final", "private", "static"}

Signature = tuple[str, int]  # The name, and the number of parameters.


def override_faults(sources: Sequence[Source]) -> Iterator[Fault]:
    classes = [
        (source, node)
        for source in sources
        for node in descendants(source.root)
        if node.type == "class_declaration"
    ]
    # Names are not resolved: what a namesake suggests will not compile, and is then replaced.
    by_name = {field(node, "name"): node for _, node in classes}
    for source, node in classes:
        yield from _additions(source, node, by_name)
    for source in sources:
        yield from _deletions(source)


def _deletions(source: Source) -> Iterator[Fault]:
    for node in descendants(source.root):
        if node.type == "method_declaration" and "@Override" in modifiers(node):
            name = field(node, "name")
            yield source.replace("override", name, node, "", f"delete {name}()")


def _additions(source: Source, owner: Node, by_name: Mapping[str, Node]) -> Iterator[Fault]:
    declared = {_signature(method) for method in _methods(owner)}
    inherited = {
        _signature(method): _throwing_override(method)
        for ancestor in _ancestors(owner, by_name)
        for method in _methods(ancestor)
        if not modifiers(method) & NOT_OVERRIDABLE
    }
    if not declared or all("static" in modifiers(method) for method in _methods(owner)):
        choices = inherited  # Likely a holder of static members, of which nobody has an instance.
    else:
        choices = inherited | OBJECT_METHODS
    closing_brace = owner.children[-1].children[-1]
    for signature, code in choices.items():
        if signature not in declared:
            description = f"add {signature[0]}() to {field(owner, 'name')}"
            yield source.replace("override", "", closing_brace, f"@Override {code} }}", description)


def _ancestors(owner: Node, by_name: Mapping[str, Node]) -> list[Node]:
    found = [owner]
    while True:
        written = field(found[-1], "superclass").removeprefix("extends").partition("<")[0]
        parent = by_name.get(written.rpartition(".")[2].strip())
        if parent is None or parent in found:
            return found[1:]
        found.append(parent)


def _methods(owner: Node) -> list[Node]:
    return [node for node in owner.children[-1].children if node.type == "method_declaration"]


def _signature(method: Node) -> Signature:
    parameters = method.child_by_field_name("parameters")
    return field(method, "name"), parameters.named_child_count if parameters else 0


def _throwing_override(method: Node) -> str:
    parts = (method.child_by_field_name(name) for name in ("type_parameters", "type", "name"))
    head = " ".join(text(part) for part in parts if part)
    body = '{ throw new IllegalStateException("seeded"); }'
    return f"public {head}{field(method, 'parameters')} {body}"
