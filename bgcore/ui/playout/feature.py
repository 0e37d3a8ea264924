"""Hands each message of playing out to its handler. The table itself is that of ui/play."""

from typing import assert_never

from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import IllegalActionError
from bgcore.formats import parse_position
from bgcore.language import _
from bgcore.rules import Game, Phase
from bgcore.storage.kinds.playouts import PLAYOUT
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.addresses import read_position
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import Form, replace
from bgcore.ui.play import flow
from bgcore.ui.play import input as play_input
from bgcore.ui.playout import games, scoring
from bgcore.ui.playout import messages as m
from bgcore.ui.playout.state import PAGE, PlayingOut, Positions, Tally, position_of, tally_in
from bgcore.ui.playout.views import positions, table, tally
from bgcore.ui.shared import fair_play, narration, notices


def update(model: Model, message: m.PlayoutMessage) -> Model:
    mode, below = model.mode, tally_in(model)
    match message:
        case routes.Follow(form):
            return _follow(model, form)
        case routes.PlayOut():
            game, session = mode.focus(), mode.subject()
            fair_play.no_help(session)
            return _open(model, game, session.bottom if session else 0) if game else model
        case m.ChooseLevel(form):
            if isinstance(mode, Tally) and form.get("level") in LEVELS:
                return model.with_mode(replace(mode, level=form["level"]))
            return model
        case m.Play(side):
            if below is None or not isinstance(mode, Tally | PlayingOut):
                return model
            _check(model, below.session.game)
            level = mode.stored.level if isinstance(mode, PlayingOut) else mode.level
            return games.play(model, below.session.game, side, level)
        case m.OpenGame(identity):
            if (played := games.stored(model, identity)).ended:
                return model.send(routes.Study(games.session_of(played)))
            return _resume(model, identity)
        case m.Stop():
            return _revived(games.stop(model, mode)) if isinstance(mode, PlayingOut) else model
        case m.ShowMore():
            if isinstance(mode, Positions | Tally):
                return model.with_mode(replace(mode, shown=mode.shown + PAGE))
            return model
        case m.Clear(position):
            if not isinstance(model.dialog, m.Clearing):
                return model
            return model.store(PLAYOUT, dict.fromkeys(games.at(model, position))).with_dialogs()
        case m.Valued():
            return scoring.valued(model, message)
        case m.Scored():
            return scoring.scored(model, message)
        case _:
            assert_never(message)


def _follow(model: Model, form: Form) -> Model:
    if "playing-out" in form:
        return _resume(model, form["playing-out"])
    if form["playout"] in ("", "on"):
        return model.enter(Positions())
    return _open(model, *read_position(form, "playout"))


def _check(model: Model, game: Game) -> None:
    notices.need_engine(model)
    if game.result:
        raise IllegalActionError("game-over", _("The game is over."))
    if game.phase is Phase.OPENING:
        raise IllegalActionError("opening", _("Choose a position after the opening roll."))
    if fair_play.is_open(model, game):
        raise IllegalActionError("no-help", _(fair_play.REFUSAL))


def _open(model: Model, game: Game, bottom: int) -> Model:
    _check(model, game)
    position = position_of(game)
    played = games.at(model, position).values() or model.stored(PLAYOUT).values()
    level = max(((each.began, each.level) for each in played), default=(0, DEFAULT))[1]
    session = Session.at(parse_position(position, game.turn), bottom)
    return _revived(games.with_help(model).enter(Tally(session, level)))


def _resume(model: Model, identity: str) -> Model:
    """The table always lies on the tally of its position."""
    game, mode = games.stored(model, identity), model.mode
    if not (isinstance(mode, Tally) and position_of(mode.session.game) == game.position):
        session = games.session_of(game)
        model = _open(model, session.log.start, session.bottom)
    return games.resume(model, identity)


def _revived(model: Model) -> Model:
    return revive(model, model.mode)


def revive(model: Model, mode: Mode) -> Model:
    if isinstance(mode, PlayingOut):
        return flow.revive(model)
    return model.say(narration.prompt(mode.session)) if isinstance(mode, Tally) else model


def take(model: Model, mode: Mode, given: inputs.Input) -> Model:
    if isinstance(mode, PlayingOut):
        return play_input.take(model, given)
    if isinstance(mode, Tally) and isinstance(given, inputs.Proceed):
        return model.send(m.Play(mode.session.game.decider))
    if isinstance(mode, Tally) and isinstance(given, inputs.Command | inputs.Tap):
        return model.refuse(_("Choose a side first."))
    return model


def scene(model: Model, mode: Positions | Tally | PlayingOut) -> Scene:
    if isinstance(mode, PlayingOut):
        return table.scene(model, mode)
    return tally.scene(model, mode) if isinstance(mode, Tally) else positions.scene(model, mode)


FEATURE = Feature(
    update=update,
    take=take,
    scene=scene,
    menu=table.entries,
    revive=revive,
    sheet=tally.sheet,
    reads=(PLAYOUT,),
    follow=games.follow,
    jobs=scoring.jobs,
)
