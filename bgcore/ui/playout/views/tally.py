"""One position: its equity, the choice of side and level, the tally and the games."""

from collections.abc import Mapping
from itertools import islice

from bgcore.analysis.playouts import Score
from bgcore.engine.levels import LEVELS
from bgcore.language import _, signed
from bgcore.rules import Game
from bgcore.storage.kinds.playouts import Playout
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import position_form
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, form, row, select, text
from bgcore.ui.app.match.session import COLOURS
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Sheet, Table
from bgcore.ui.playout import games
from bgcore.ui.playout import messages as m
from bgcore.ui.playout.state import Tally, position_of
from bgcore.ui.playout.views import figures
from bgcore.ui.shared import ladder, narration


def scene(model: Model, mode: Tally) -> Scene:
    start = mode.session.game
    played = games.at(model, position_of(start))
    levels = select(
        "level", _("Opponent"), {each: ladder.name(each) for each in LEVELS}, mode.level
    )
    terms = dict.fromkeys(figures.terms_of(each) for each in played.values() if each.ended)
    tallies = joined(figures.tally(model, start, each, played.values()) for each in terms)
    panel = (
        text("h2", _("Play it out"))
        + form(levels, change=m.ChooseLevel({}))
        + (tallies + text("p", _explanation(), "blurb") if terms else _invitation(model, start))
        + (_games(start, played, mode.shown) if played else EMPTY)
        + row(
            button(_("Analyse"), routes.Follow(position_form(start, mode.session.bottom))),
            button(_("Clear the tally"), Open(m.Clearing())) if played else EMPTY,
        )
    )
    return Scene(
        Table(mode.session),
        actions=row(*(_play(model, mode, side) for side in (0, 1))),
        panel=text("div", panel, "playout"),
        roomy=True,
        flat=True,
        title=_("Play it out"),
    )


def sheet(model: Model, _dialog: m.Clearing) -> Sheet | None:
    if not isinstance(model.mode, Tally):
        return None
    position = position_of(model.mode.session.game)
    words = _("This deletes the games that you have played from this position: {games}.")
    body = text("p", words.format(games=figures.counted(len(games.at(model, position)))), "blurb")
    buttons = button(_("Cancel"), Back()) + button(_("Delete"), m.Clear(position), symbol="bin")
    return Sheet("clear-tally", _("Clear the tally"), body, buttons, plain=True)


def _play(model: Model, mode: Tally, side: int) -> Markup:
    start = mode.session.game
    goes_on = games.unfinished(model, start, side, mode.level)
    label = (_("Continue as {side}") if goes_on else _("Play as {side}")).format(
        side=_(COLOURS[side])
    )
    return button(label, m.Play(side), style="primary" if side == start.decider else "")


def _invitation(model: Model, start: Game) -> Markup:
    words = _(
        "Play this position as often as you like, from either side. Each result goes into a "
        "tally, and not into your matches or your rating."
    )
    equity = _("Equity for {side}: {equity}").format(
        side=_(COLOURS[start.decider]), equity=figures.equity(model, start, start.decider)
    )
    return text("p", text("b", equity)) + text("p", words, "blurb")


def _explanation() -> str:
    return _(
        "Without luck, you end below the equity by what your errors cost, and above it by what "
        "the computer's cost. ± is the 95% interval."
    )


def _games(start: Game, played: Mapping[str, Playout], shown: int) -> Markup:
    entries = joined(
        button(
            "",
            m.OpenGame(identity),
            face=figures.heading(start, figures.terms_of(game)) + text("small", _outcome(game)),
        )
        for identity, game in islice(played.items(), shown)
    )
    more = button(_("Show more"), m.ShowMore()) if len(played) > shown else EMPTY
    template = '<details><summary>{}</summary><div class="games">{}</div>{}</details>'
    return html(template, figures.counted(len(played)), entries, more)


def _outcome(game: Playout) -> str:
    if not game.ended:
        return _("Unfinished")
    words = _("Stopped")
    if game.points:
        words = _("Won {points}") if game.points > 0 else _("Lost {points}")
    without_luck = signed(Score(*game.score).without_luck) if game.score else figures.WAITING
    told = words.format(points=narration.points(abs(game.points)))
    return _("{result} · without luck {figure}").format(result=told, figure=without_luck)
