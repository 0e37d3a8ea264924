"""The verdict at every score. A tap on a cell sets that score."""

from functools import lru_cache

from bgcore.analysis.cube.score_table import MONEY, Away, Cell, at_score, away_of
from bgcore.analysis.cube.take_points import may_double
from bgcore.language import _, figure, pgettext, signed, spoken
from bgcore.rules import Game
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.model import Model
from bgcore.ui.desk import tools, wording
from bgcore.ui.desk.messages import SetScore
from bgcore.ui.desk.state import Studying
from bgcore.ui.desk.tools import Heading
from bgcore.ui.desk.views.parts import heat, quiet

_COLOURS = ("double-take", "too-good", "no-double", "double-pass")


def table(model: Model, study: Studying) -> Markup:
    game, here = study.game_after(study.unscored), away_of(study.focus())
    found = tools.cells(model, study)
    plays = dict.fromkeys(
        advice.options[0].label for advice, _provisional in found.values() if advice.kind == "play"
    )
    marks = _marks() | {
        label: (chr(ord("A") + n), _COLOURS[n] if n < len(_COLOURS) else "")
        for n, label in enumerate(plays)
    }

    def cell(away: Away | None) -> Markup:
        if away is None or away not in found:
            return EMPTY
        advice = found[away].advice
        mark = marks.get(advice.verdict or advice.options[0].label, ("", ""))
        return _cell(game, away, found[away], mark, away == here, spoken())

    names, headings = study.session.names, tools.headings(game)
    head = joined(_heading(each, "col") for each in headings)
    rows = [
        _heading(row, "row") + joined(text("td", cell(_score(row, each))) for each in headings)
        for row in headings
    ]
    corner = EMPTY if headings[0].crawford else cell(MONEY)
    caption = _("Points needed: {rows} down, {columns} across").format(
        rows=names[game.turn], columns=names[1 - game.turn]
    )
    keys = [(*marks[label], label) for label in plays] if game.dice else _cube_keys()
    keys.append(("$", "plain", _("Money")))
    if any(each.provisional for each in found.values()):
        keys.append(("?", "plain", _("Rolling out…")))
    legend = joined(
        html('<li class="{}"><b>{}</b> {}</li>', colour, mark, label)
        for mark, colour, label in keys
    )
    return (
        heat("scores", caption, html("<td>{}</td>{}", corner, head), rows)
        + text("ul", legend, "legend")
        + quiet(_("A figure is what the nearest wrong choice loses, or without a cube the equity."))
    )


def _score(row: Heading, column: Heading) -> Away | None:
    """Money takes the cell in which both would have the Crawford game."""
    return MONEY if row.crawford and row == column else tools.score_of(row, column)


def _marks() -> dict[str, tuple[str, str]]:
    """Each verdict's short form and colour."""
    no_double, too_good = pgettext("short: no double", "ND"), pgettext("short: too good", "TG")
    take = pgettext("short: double, take", "D/T")
    return {
        "no-double-beaver": (no_double, "no-double"),
        "no-double-take": (no_double, "no-double"),
        "no-double-pass": (no_double, "no-double"),
        "double-beaver": (take, "double-take"),
        "double-take": (take, "double-take"),
        "double-pass": (pgettext("short: double, pass", "D/P"), "double-pass"),
        "too-good-pass": (too_good, "too-good"),
        "too-good-take": (too_good, "too-good"),
    }


def _cube_keys() -> list[tuple[str, str, str]]:
    labels = {
        "no-double-take": _("No double"),
        "double-take": _("Double, take"),
        "double-pass": _("Double, pass"),
        "too-good-pass": _("Too good"),
    }
    return [(*_marks()[verdict], label) for verdict, label in labels.items()]


def _heading(heading: Heading, scope: str) -> Markup:
    if heading.away > 1:
        return html('<th scope="{}">{}</th>', scope, heading.away)
    short, title = (
        (pgettext("short: Crawford", "1C"), _("Crawford"))
        if heading.crawford
        else (pgettext("short: post-Crawford", "1P"), _("Post-Crawford"))
    )
    return html('<th scope="{}"><abbr title="{}">{}</abbr></th>', scope, title, short)


@lru_cache(maxsize=128)
def _cell(
    game: Game, away: Away, cell: Cell, mark: tuple[str, str], is_here: bool, _language: str
) -> Markup:
    advice = cell.advice
    (short, colour), best, told = mark, advice.options[0], advice.gist
    margin = min((best.equity - each.equity for each in advice.options[1:]), default=0)
    if advice.cube and may_double(at_score(game, away)):
        no_double, taken, passed = advice.cube
        margin = min(abs(margin), abs(taken - passed))
        told += f" ({signed(no_double)} / {signed(taken)})"
        shown = figure(margin, ".3f")
    elif advice.cube:
        short, colour, shown = "", "idle", signed(advice.cube[0], 2)
        told = _("No cube, equity {equity:+.3f}").format(equity=advice.cube[0])
    else:
        shown = figure(max(margin, 0), ".3f")
    if cell.provisional:
        short, colour, told = f"{short}?", "", f"{told} · {_('Rolling out…')}"
    short = f"$ {short}" if away == MONEY else short
    face = html("<b>{}</b> <small>{}</small>", short, shown)
    name = f"{wording.score_words(away)}: {told} · {short} {shown}"
    return button(
        "", SetScore(*away), style=colour + (" here" if is_here else ""), face=face, name=name
    )
