"""Java source files as syntax trees."""

from collections.abc import Iterator
from dataclasses import dataclass

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from .fault import Fault

JAVA = Language(tree_sitter_java.language())


@dataclass(frozen=True)
class Source:
    file: str
    root: Node

    def replace(self, kind: str, member: str, node: Node, new: str, description: str) -> Fault:
        line = node.start_point.row + 1
        start, end = node.start_byte, node.end_byte
        return Fault(kind, self.file, member, start, end, _encoded(new), line, description)


def parse(file: str, content: bytes) -> Source:
    return Source(file, Parser(JAVA).parse(content).root_node)


def text(node: Node | None) -> str:
    """Bytes that are not UTF-8 survive the way back through Source.replace."""
    return (node.text or b"").decode(errors="surrogateescape") if node else ""


def _encoded(code: str) -> bytes:
    return code.encode(errors="surrogateescape")


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def modifiers(declaration: Node) -> set[str]:
    """Keywords, and annotations as they are written."""
    lists = (child for child in declaration.children if child.type == "modifiers")
    return {text(modifier) for each in lists for modifier in each.children}


def descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.named_children))
