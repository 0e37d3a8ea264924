"""The syntax of SGF: trees of nodes, each with properties that have values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bgcore.errors import FormatError, excerpt
from bgcore.formats.intake import check_depth
from bgcore.language import _

Node = dict[str, list[str]]
_GAP = r"[\s>]*+"
"""Mail quotes with “>”."""
SIGNATURE = rf"\({_GAP};{_GAP}(?:[a-z]++\s*+\[|\()"

_TREE = re.compile(SIGNATURE, re.IGNORECASE)
_VALUE = r"\[((?:[^]\\]++|\\.)*+)\]"
_TOKEN = re.compile(rf"{_GAP}(?:([(;)])|([A-Za-z]++)((?:{_GAP}{_VALUE})++))", re.DOTALL)


class Tree(NamedTuple):
    nodes: list[Node]
    """Those of its first variation, with the wanted properties."""
    skipped: list[str]
    """The names of their other properties."""
    has_variations: bool


def trees(text: str, wanted: frozenset[str]) -> Iterator[Tree]:
    """Text between trees is skipped."""
    at = 0
    while found := _TREE.search(text, at):
        tree, at = _tree(text, found.start(), wanted)
        yield tree


def format_property(name: str, *values: object) -> str:
    return name + "".join("[" + re.sub(r"([]\\])", r"\\\1", str(value)) + "]" for value in values)


def _tree(text: str, at: int, wanted: frozenset[str]) -> tuple[Tree, int]:
    nodes: list[Node] = []
    skipped: dict[str, None] = {}
    depth, on_main_line, has_variations = 0, True, False
    while token := _TOKEN.match(text, at):
        at, mark = token.end(), token[1]
        if mark == "(":
            depth += 1
            check_depth(depth)
        elif mark == ")":
            depth, on_main_line = depth - 1, False
            if not depth:
                return Tree(nodes, list(skipped), has_variations), at
        elif not on_main_line:
            has_variations = True
        elif mark:
            if not nodes or nodes[-1]:
                nodes.append({})
        elif (name := token[2].upper()) in wanted:
            nodes[-1].setdefault(name, []).extend(_values(token[3]))
        else:
            skipped[name] = None
    raise FormatError(
        "bad-sgf",
        _("This .sgf file is damaged or cut off in line {line}, at “{text}”."),
        line=text.count("\n", 0, at) + 1,
        text=excerpt(" ".join(text[at : at + 100].split())),
    )


def _values(text: str) -> list[str]:
    # A backslash keeps the next character, and joins lines.
    values = re.findall(_VALUE, text, re.DOTALL)
    return [re.sub(r"\\(?:\n|(.))", r"\1", value) for value in values]
