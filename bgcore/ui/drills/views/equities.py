"""The match equity table, and that for the Crawford game and after it."""

from bgcore.engine.match_equity import match_equity
from bgcore.language import _, figure
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import form, segments, table, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.drills.state import ChooseTable, Equities
from bgcore.ui.drills.views.parts import screen

_AWAY = range(1, 26)
_FIRST_COLUMNS, _COLUMNS = (1, 9, 17), 9
_WIDE = 1100
"""A window of so many pixels holds all the columns."""


def first_column(away: int) -> int:
    """Of the part of the table that holds this column."""
    return max(first for first in _FIRST_COLUMNS if first <= max(away, 1))


def scene(model: Model, mode: Equities) -> Scene:
    views = {"on": _("All scores"), "crawford": _("Crawford and after")}
    choices = segments("equities", _("Score"), views, "crawford" if mode.crawford else "on")
    if mode.crawford:
        shown = _at_match_point(mode)
    elif model.device.window[0] >= _WIDE:
        shown = _all_scores(mode, _AWAY)
    else:
        parts = {str(first): f"{first}–{first + _COLUMNS - 1}" for first in _FIRST_COLUMNS}
        choices += segments("from", _("Your opponent needs"), parts, str(mode.first))
        shown = _all_scores(mode, range(mode.first, mode.first + _COLUMNS))
    credit = _(
        "The Kazaross-XG2 table, © 2011 Neil Kazaross, transcribed for GNU Backgammon by "
        "Michael Petch."
    )
    body = form(choices, change=ChooseTable({})) + text("p", credit, "blurb") + shown
    return screen(model, _("Match equity table"), body)


def _all_scores(mode: Equities, columns: range) -> Markup:
    marked = () if mode.after else mode.score

    def line(mine: int) -> Markup:
        cells = (
            _cell(match_equity(mine, theirs, False), (mine, theirs) == marked, mine == theirs)
            for theirs in columns
        )
        return _line(mine, joined(cells))

    caption = _(
        "Your chance in percent. Down: the points that you need. Across: those that your opponent "
        "needs. At 1 it is the Crawford game."
    )
    heads = text("td", "") + joined(html('<th scope="col">{}</th>', each) for each in columns)
    return table(heads, joined(map(line, _AWAY)), "equity-table", caption)


def _at_match_point(mode: Equities) -> Markup:
    # The leader's chance is shown to a player who comes from a question about it.
    leads, marked = mode.score[:1] == (1,), (mode.score, mode.after)

    def line(away: int) -> Markup:
        score = (1, away) if leads else (away, 1)
        cells = (
            _cell(match_equity(*score, over), (score, over) == marked) for over in (False, True)
        )
        return _line(away, joined(cells))

    caption = _("The trailer's chance in percent, where the leader needs one point.")
    if leads:
        caption = _("The leader's chance in percent, where the leader needs one point.")
    names = _("Trailer needs"), _("Crawford game"), _("Post-Crawford")
    heads = joined(html('<th scope="col">{}</th>', name) for name in names)
    return table(heads, joined(map(line, _AWAY[1:])), "equity-table narrow", caption)


def _line(away: int, cells: Markup) -> Markup:
    return html('<tr><th scope="row">{}</th>{}</tr>', away, cells)


def _cell(chance: float, is_marked: bool, is_level: bool = False) -> Markup:
    rest = html(' aria-current="true"') if is_marked else EMPTY
    rest += html(' class="level"') if is_level else EMPTY
    return html("<td{}>{}</td>", rest, figure(100 * chance, ".1f"))
