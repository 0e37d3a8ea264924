"""The table of openings beside the board, which shows the selected row."""

from bgcore.formats.notation import parse_play
from bgcore.language import N_, _, figure, pgettext
from bgcore.learning import openings
from bgcore.learning.openings import Figure, Opening
from bgcore.rules import VARIANTS, Move, Turn
from bgcore.rules.hops import resolve
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import position_form
from bgcore.ui.app.html import Markup, escaped, html, joined
from bgcore.ui.app.markup import button, form, row, select, sends, table, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.openings.state import Choose, Drill, Openings, Show
from bgcore.ui.shared import narration

_SCORES = {
    "money": N_("Money"),
    "dmp": N_("Double match point"),
    "go": N_("Gammon-go"),
    "save": N_("Gammon-save"),
    "tavla": narration.TAVLA_TITLE,
}
_MEANINGS = {
    "money": N_("A gammon counts double, for both sides."),
    "dmp": N_("This game decides the match, so gammons do not count."),
    "go": N_("You need 2 points and the other side 1, in the Crawford game: go for a gammon."),
    "save": N_("You need 1 point and the other side 2, in the Crawford game: save the gammon."),
    "tavla": N_("No cube, and a backgammon counts as a gammon. The first roll may be a double."),
}


def listed(mode: Openings) -> list[Opening]:
    keys = ((mode.score, mode.after, roll) for roll in openings.ROLLS)
    return [mode.book[key] for key in keys if key in mode.book]


def title(mode: Openings) -> str:
    return f"{_turns(mode)[mode.after]} · {_(_SCORES[mode.score])}"


def described(model: Model, mode: Openings) -> Model:
    return model.say(_(_MEANINGS[mode.score]))


def scene(_model: Model, mode: Openings) -> Scene:
    opening = mode.book[mode.score, mode.after, mode.roll]
    game = openings.position_of(VARIANTS[mode.rule_set], mode.book, opening)
    shown = opening.figures[min(mode.play, len(opening.figures) - 1)]
    turn = resolve(Turn.begin(game.position, openings.dice(mode.roll)), parse_play(shown.play))
    analyse = button(_("Analyse"), routes.Follow(position_form(game, 0)))
    return Scene(
        Table(Session.at(game)),
        viewer=0,
        arrows=Move.of(turn.steps).hops,
        actions=row(analyse, button(_("Drill these"), Drill(), style="primary")),
        panel=_choices(mode),
        moves=_table(mode, shown),
        aloud=escaped(f"{_roll(mode.roll)}: {shown.play}"),
        flat=True,
        title=_("Openings"),
    )


def _roll(roll: str) -> str:
    return narration.roll(openings.dice(roll))


def _turns(mode: Openings) -> dict[str, str]:
    turns = {"": _("Opening rolls")}
    for roll in openings.FIRST_ROLLS:
        if (mode.score, roll, "21") in mode.book:
            play = mode.book[openings.OTHER_SIDE[mode.score], "", roll].figures[0].play
            turns[roll] = _("Replies to {roll}: {play}").format(roll=_roll(roll), play=play)
    return turns


def _choices(mode: Openings) -> Markup:
    games = {name: _(narration.RULE_SETS[name]) for name in openings.RULE_SETS}
    scores = {name: _(_SCORES[name]) for name in openings.scores_of(mode.rule_set)}
    return form(
        select("openings", _("Game"), games, mode.rule_set),
        select("score", _("Score"), scores, mode.score),
        select("after", _("Turn"), _turns(mode), mode.after),
        change=Choose({}),
        rest=html('id="opening-choices"'),
    )


def _table(mode: Openings, shown: Figure) -> Markup:
    columns = pgettext("column", "Roll"), pgettext("column", "Play"), _("Equity")
    heads = joined(html('<th scope="col">{}</th>', column) for column in columns)
    rows = joined(_rows(opening, mode, shown) for opening in listed(mode))
    key = _(
        "From truncated rollouts, with 95% intervals. In brackets is what a play loses. "
        "≈ marks those that the rollout cannot tell from the best."
    )
    return text("div", table(heads, rows, "openings") + text("p", key, "blurb"))


def _rows(opening: Opening, mode: Openings, shown: Figure) -> Markup:
    """The selected roll lists all its plays. The others list only those that may be best."""
    close, rows = opening.too_close, []
    for index, each in enumerate(opening.figures):
        if index and each not in close and opening.roll != mode.roll:
            continue
        value = f"(−{figure(each.loss, '.3f')})" if index else figure(opening.equity, "+.3f")
        current = " aria-current=true" if each is shown else ""
        roll = text("span", _roll(opening.roll), "unseen" if index else "")
        play, show = f"≈ {each.play}" if each in close else each.play, Show(opening.roll, index)
        cells = html('<th scope="row">{}</th>', roll)
        cells += html('<td><button type="button" {}{}>{}</button></td>', sends(show), current, play)
        cells += html("<td>{} <small>±{}</small></td>", value, figure(each.interval, ".3f"))
        rows.append(text("tr", cells, "other" if index else "best"))
    return joined(rows)
