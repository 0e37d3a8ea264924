"""Flash cards, as the text file that Anki imports. Each holds its diagram, so it needs no media."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from bgcore.errors import printable
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import text
from bgcore.ui.collections import wording
from bgcore.ui.exercise.wording import note, question

_HEADERS = ("separator:tab", "html:true", "guid column:1", "tags column:4", "notetype:Basic")


def file_name(title: str) -> str:
    return (re.sub(r"\W+", "-", title).strip("-")[:60] or "positions") + "-anki.txt"


def deck(title: str, cards: Iterable[tuple[str, KeptPosition, Answer]]) -> str:
    """Importing it again updates the cards, which are known by their stored ids."""
    file = StringIO()
    file.writelines(f"#{header}\n" for header in (*_HEADERS, f"deck:{printable(title)}"))
    rows = ((key, _front(kept), _back(kept, found), _tags(kept)) for key, kept, found in cards)
    csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)
    return file.getvalue()


def _front(kept: KeptPosition) -> Markup:
    game = kept.as_kept
    board = html('<div style="max-width:480px;margin:auto">{}</div>', wording.board(game))
    return text("p", wording.situation(game)) + board + text("p", question(game))


def _back(kept: KeptPosition, answer: Answer) -> str:
    choices = Markup(wording.choices(answer).replace("<table ", '<table style="margin:auto" ', 1))
    name = text("h3", kept.name) if kept.name else EMPTY
    back = name + choices + note(kept.note) + text("p", text("small", kept.position))
    # Anki would take these for a sound and for a formula.
    return back.replace("[", "&#91;").replace("\\", "&#92;")


def _tags(kept: KeptPosition) -> str:
    """Anki splits tags at spaces, and may show them unescaped."""
    return " ".join(re.sub(r"""[\s<>&"']+""", "_", tag) for tag in kept.tags)
