"""Faults in the code of method bodies, initialisers and constants."""

from collections.abc import Iterator

from tree_sitter import Node

from .fault import Fault
from .java import Source, descendants, field, modifiers, text

OPPOSITES = (("==", "!="), ("<", ">="), (">", "<="), ("&&", "||"), ("&", "|"), ("<<", ">>"))
OPERATORS = {**dict(OPPOSITES), **{b: a for a, b in OPPOSITES}, "-": "+", "*": "/", "/": "*"}
NUMBERS = ("decimal_integer_literal", "hex_integer_literal", "decimal_floating_point_literal")
METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
FIELDS = ("field_declaration", "constant_declaration")
CONSTANT_TYPES = "boolean byte char short int long float double String".split()
COMPUTED = ("method_invocation", "object_creation_expression")


def expression_faults(source: Source) -> Iterator[Fault]:
    for node in descendants(source.root):
        for target, new in _mutations(node):
            if place := _place_of(node):
                description = f"{_short(text(target))} -> {_short(new)}"
                yield source.replace(*place, target, new, description)


def _mutations(node: Node) -> Iterator[tuple[Node, str]]:
    """Yields a node to replace, and its new text."""
    if node.type in NUMBERS:
        yield node, f"({text(node)} + 1)"
    elif node.type in ("true", "false"):
        yield node, "false" if node.type == "true" else "true"
    elif node.type == "string_literal" and not text(node).startswith('"""'):
        yield node, '"x' + text(node)[1:]
    elif node.type == "character_literal":
        yield node, "'y'" if text(node) == "'x'" else "'x'"
    elif node.type == "binary_expression":
        operator = node.child_by_field_name("operator")
        if operator and operator.type in OPERATORS:
            yield operator, OPERATORS[operator.type]
    elif node.type == "if_statement":
        if condition := node.child_by_field_name("condition"):
            yield condition, f"(!{text(condition)})"
    elif node.type == "expression_statement":
        yield node, ";"
    elif node.type == "variable_declarator" and node.parent and node.parent.type in FIELDS:
        value = node.child_by_field_name("value")
        if value and value.type in COMPUTED:
            yield value, "null"


def _place_of(node: Node) -> tuple[str, str] | None:
    """The kind of fault that a change of `node` is, and the member around it."""
    inner, outer = node, node.parent
    while outer and outer.type != "annotation":
        if outer.type in METHODS:
            return "body", field(outer, "name")
        if outer.type == "enum_constant":
            return "initialiser", field(outer, "name")
        if outer.type == "static_initializer" or (outer.type, inner.type) == (
            "class_body",
            "block",
        ):
            return "initialiser", ""
        if outer.type in FIELDS:
            name = field(inner, "name")
            kind = "constant" if _is_constant(outer, inner) else "initialiser"
            return None if name == "serialVersionUID" else (kind, name)
        inner, outer = outer, outer.parent
    return None


def _is_constant(declaration: Node, declarator: Node) -> bool:
    """Whether it looks like one that javac inlines."""
    shared = declaration.type == "constant_declaration"
    return (
        (shared or {"static", "final"} <= modifiers(declaration))
        and field(declaration, "type") in CONSTANT_TYPES
        and not any(node.type in COMPUTED for node in descendants(declarator))
    )


def _short(code: str) -> str:
    line = " ".join(code.split())
    return line if len(line) <= 60 else line[:57] + "..."
