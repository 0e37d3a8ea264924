"""Matches and positions in and out: files, pasted text and downloads."""

import re
from dataclasses import replace

from bgcore.formats import write_record
from bgcore.formats.remarks import match_warnings
from bgcore.language import _, ngettext
from bgcore.rules import Game, Match
from bgcore.ui import backups, editing, flow, matches, notices, study
from bgcore.ui.model import Handler, Model, Notice
from bgcore.ui.session import Session
from bgcore.ui.setup import parse_form


def open_source(model: Model, data: bytes | str) -> Model:
    """A match in any format, a position in any spelling, or a backup."""
    if backups.is_backup(data):
        return backups.restore(model, data)
    # The readers are needed seldom, so the page starts without them.
    from bgcore.formats.files import read_source

    source = read_source(data)
    if isinstance(source, Game):
        return editing.analyse(model, source)
    match = source if source.games else source.next_game()
    if match.game.result is None:
        # Whoever has seen the file has seen its seed.
        match = match.with_log(replace(match.games[-1], seed=None))
    model = study.begin(model, Session(model.secret(), match, own=()).with_match(match))
    if count := len(match_warnings(match)):
        text = ngettext(
            "Opened as played, with {count} warning.",
            "Opened as played, with {count} warnings.",
            count,
        )
        model = replace(
            model, notice=Notice(text.format(count=count), _("Show"), "sheet", "warnings")
        )
    if match.players.count(model.preferences.me) == 1 and model.preferences.me:
        return seat(model, str(match.players.index(model.preferences.me)))
    return replace(model, sheet="seat")


def seat(model: Model, player: str) -> Model:
    """The user is this player, and is known by that name from now on."""
    session, index = flow.playing(model), int(player)
    preferences = replace(model.preferences, me=session.match.players[index])
    return replace(
        model,
        session=replace(session, bottom=index, own=(index,)),
        preferences=preferences,
        sheet="",
    )


def download(model: Model, kind: str) -> Model:
    return _download(model, flow.playing(model).match, kind)


def export_stored(model: Model, text: str) -> Model:
    """The sheet's name holds the format that was asked for."""
    return _download(model, matches.stored(text).match, model.sheet.rpartition("/")[2])


def export(model: Model, what: str) -> Model:
    identity, _slash, kind = what.rpartition("/")
    return replace(model, sheet=f"match/{identity}/{kind}").calling(
        "load", identity, reply="exported"
    )


def _download(model: Model, match: Match, kind: str) -> Model:
    # The record rescues a match when all else fails, so it needs no download.
    if kind == "json":
        text = write_record(match)
    else:
        from bgcore.formats.files import write_match

        text, left_out = write_match(match, "mat" if kind == "mat" else "sgf")
        model = replace(model, notice=Notice(" ".join(left_out))) if left_out else model
    name = re.sub(r"\W+", "-", "-".join(match.players)).strip("-")[:60] or "match"
    return model.calling("download", f"{name}.{kind}", text)


HANDLERS: dict[str, Handler] = {
    "pasted": open_source,
    "open-text": lambda model, fields: open_source(model, parse_form(fields).get("text", "")),
    "seat": seat,
    "download": download,
    "export": export,
    "exported": export_stored,
    "copy": lambda model, text: model.calling("copy", text, reply="copied"),
    "picture": lambda model, how: model.calling("picture", how, reply="copied"),
    "copied": lambda model, how: notices.glance(model, _("Copied.")) if how == "copy" else model,
}
