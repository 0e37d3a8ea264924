"""A match as a file."""

import re

from bgcore.formats import write_record
from bgcore.language import _
from bgcore.rules import Match
from bgcore.ui.app.effects import Download
from bgcore.ui.app.model import Model, Notice


def formats() -> dict[str, str]:
    return {"json": _("Record (.json)"), "mat": _("Text (.mat)"), "sgf": _("GNU Backgammon (.sgf)")}


def download(model: Model, match: Match, kind: str) -> Model:
    """All but the record need the bundle `routes.FILES`."""
    if kind == "json":
        text = write_record(match)
    else:
        from bgcore.formats.files import write_match

        text, left_out = write_match(match, "mat" if kind == "mat" else "sgf")
        model = model.notify(Notice(" ".join(left_out))) if left_out else model
    return model.with_effect(Download(file_name(match, kind), text))


def file_name(match: Match, kind: str) -> str:
    name = re.sub(r"\W+", "-", "-".join(match.players)).strip("-")[:60] or "match"
    return f"{name}.{kind}"
