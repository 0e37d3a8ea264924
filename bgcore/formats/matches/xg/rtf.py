"""The plain text of a Rich Text document, such as a note in an .xg file."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?P<bytes>(?:\\'[0-9a-fA-F]{2})++)|\\(?P<word>[a-zA-Z]++)(?P<number>-?[0-9]{1,9})? ?"
    r"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]++)",
    re.DOTALL,
)
_NOT_TEXT = ("fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "*")
_CHARACTERS = {
    "par": "\n",
    "line": "\n",
    "row": "\n",
    "tab": "\t",
    "cell": "\t",
    "~": "\xa0",
    "_": "-",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "endash": "–",
    "emdash": "—",
    "bullet": "•",
    "\\": "\\",
    "{": "{",
    "}": "}",
}
_CODE_PAGES = {128: 932, 161: 1253, 162: 1254, 204: 1251, 238: 1250}
"""By the number of a font's character set."""
_WESTERN = 1252


class _Group(NamedTuple):
    hidden: bool = False
    font: int = 0
    stand_ins: int = 1
    """How many characters follow a Unicode one, for readers that lack it."""


def plain_text(document: str) -> str:
    groups, pieces = [_Group()], []
    code_page, fonts, skip = _WESTERN, dict[int, int](), 0
    for token in _TOKEN.finditer(document):
        group, text = groups[-1], ""
        word, number = token["word"] or token["symbol"], int(token["number"] or 0)
        if token["brace"]:
            groups[-1:] = [group, group] if token["brace"] == "{" else [group] * (len(groups) == 1)
        elif token["text"]:
            text = token["text"][skip:]
        elif token["bytes"]:
            data = bytes.fromhex(token["bytes"].replace("\\'", ""))[skip:]
            text = data.decode(f"cp{fonts.get(group.font, code_page)}", "replace")
        elif word in _NOT_TEXT:
            groups[-1] = group._replace(hidden=True)
        elif word == "f":
            groups[-1] = group._replace(font=number)
        elif word == "uc":
            groups[-1] = group._replace(stand_ins=max(number, 0))
        elif word == "fcharset" and number in _CODE_PAGES:
            fonts[group.font] = _CODE_PAGES[number]
        elif word == "ansicpg" and number in _CODE_PAGES.values():
            code_page = number
        else:
            text = chr(number % 2**16) if word == "u" else _CHARACTERS.get(word, "")
        skip = group.stand_ins if word == "u" else 0
        if not group.hidden:
            pieces.append(text)
    return "".join(pieces)
