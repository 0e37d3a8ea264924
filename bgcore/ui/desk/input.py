"""What taps, keys and typed lines do at the desk."""

from typing import cast

from bgcore.analysis.judging.candidates import option_for
from bgcore.analysis.judging.what_if import Shift
from bgcore.errors import BackgammonError
from bgcore.formats import format_action, format_play
from bgcore.language import _
from bgcore.rules import Action, Double, Game, Move, Phase, Roll, Turn
from bgcore.rules.hops import resolve
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Spot, Table
from bgcore.ui.app.values import replace
from bgcore.ui.board import move_input
from bgcore.ui.board.areas import DICE, place_in
from bgcore.ui.desk import hints, tools, variations
from bgcore.ui.desk import messages as m
from bgcore.ui.desk.navigation import described, step, with_line
from bgcore.ui.desk.opinion import opinion_of
from bgcore.ui.desk.state import Hinting, Studying
from bgcore.ui.shared.typed_lines import Word, command_of, not_here

_KEYS: dict[str, Message] = {
    "ArrowLeft": m.Step("back"),
    "ArrowRight": m.Step("on"),
    "Home": m.Step("first"),
    "End": m.Step("last"),
    "PageUp": m.Step("back-game"),
    "PageDown": m.Step("on-game"),
    "p": m.Step("back-error"),
    "n": m.Step("on-error"),
    "f": m.FollowChoice(),
    "o": m.ToggleRollout(),
    "c": m.BeforeRoll(),
}


def table(model: Model, study: Studying) -> Table:
    """What is on the board. A step there can always be taken back, whatever the match's rule."""
    session, game, held = study.session, study.focus(), study.held
    if held and held.player != game.turn:
        # Only the side on turn can have a checker in the air.
        game = Game(
            game.settings,
            game.position.flipped(),
            Phase.ROLL,
            held.player,
            cube=game.cube,
            score=game.score,
        )
    if game is study.focus() and not study.line:
        shown = session.as_it_stood(*study.cursor)
    else:
        shown = Session.at(game, session.bottom, session.match.players)
        log = replace(shown.log, table=session.match.games[study.cursor[0]].table)
        match = replace(shown.match, games=(log,), helped=session.match.helped)
        shown = replace(shown, match=match, seats=session.seats)
    turn = None if held and tools.moves_freely(model, study) else study.turn or shown.turn
    shown = replace(shown, turn=turn)
    # It may have been picked up during a play that is no longer being tried.
    picked = held.place if held and shown.position.mover[held.place] else None
    return Table(shown, picked, study.swapped)


def take(model: Model, study: Studying, given: inputs.Input) -> Model:
    match command := command_of(given):
        case inputs.Key(name):
            return _key(model, study, name)
        case Word.HINT:
            return hints.reveal(model, study)
        case Word.ENTER:
            return go(model, study, "on")
        case Word.UNDO:
            return _undo(model, study)
        case inputs.Tap() | inputs.Lift() | inputs.Drop() if tools.moves_freely(model, study):
            return _place(model, study, command)
        case inputs.Tap() | inputs.Lift() | inputs.Drop() | inputs.TakeStep():
            if not study.at_open_decision:
                return _try(model, study, command)
            return model if isinstance(command, inputs.Drop) else _play_on(model, study, given)
        case _ if _at_end_of_own_match(study):
            return _play_on(model, study, given)
        case Word.ROLL | Word.NO_DOUBLE | Roll() | Double() if study.turn and study.turn.complete:
            # These can only mean to go on from the play that is being tried.
            model = variations.follow_choice(model, study)
            return take(model, cast(Studying, model.mode), given)
        case Word.ROLL | Word.NO_DOUBLE:
            return variations.roll(model, study)
        case Word():
            raise not_here(command)
        case _:
            return _try_typed(model, study, command)


def _at_end_of_own_match(study: Studying) -> bool:
    session = study.session
    is_own = bool(session.id) and not session.imported
    return is_own and study.cursor == session.end and not study.line


def _play_on(model: Model, study: Studying, given: inputs.Input) -> Model:
    return model.send(routes.Resume(study.session, given))


def go(model: Model, study: Studying, way: str) -> Model:
    """One step back or on keeps to the line, or to the play that is being tried."""
    if way == "back" and study.turn:
        return with_line(model, study, study.line)
    if way == "back" and study.line:
        return with_line(model, study, study.line[:-1])
    alone = study.session.end == (0, 0) and not study.session.id
    if way == "on" and (study.line or alone or (study.turn and study.turn.complete)):
        return variations.follow_choice(model, study)
    return step(model, study, way)


def pick(model: Model, action: str) -> Model:
    mode, aside, opinion = model.mode, model.aside, opinion_of(model)
    option = opinion and option_for(opinion.game, opinion.advice, action)
    if option and isinstance(aside, Hinting):
        return model.with_aside(replace(aside, inquiry=aside.inquiry.picking(option.action)))
    if option and isinstance(mode, Studying):
        mode = replace(mode, inquiry=mode.inquiry.picking(option.action), turn=None, held=None)
        return described(model.with_mode(mode), mode)
    return model


def _key(model: Model, study: Studying, name: str) -> Model:
    tabs, opinion = dict(enumerate(tools.tabs(model, study), 1)), opinion_of(model)
    if name in map(str, tabs):
        return model.send(m.ShowTab(tabs[int(name)]))
    if name in ("ArrowUp", "ArrowDown") and opinion:
        options = opinion.ranked
        index = options.index(opinion.picked) + (1 if name == "ArrowDown" else -1)
        return pick(model, options[index].action) if 0 <= index < len(options) else model
    return model.send(_KEYS[name]) if name in _KEYS else model


def _undo(model: Model, study: Studying) -> Model:
    if study.turn is None or len(study.turn.steps) == 1:
        return go(model, study, "back")
    return _trying(model, replace(study, held=None), study.turn.undone())


def _try(model: Model, study: Studying, gesture: inputs.Gesture) -> Model:
    before = table(model, study)
    game = before.session.game
    if move_input.proceeds(before, gesture):
        return variations.roll(model, study) if study.turn is None else go(model, study, "on")
    if game.settings.touch_move:
        free = Session.at(
            replace(game, settings=replace(game.settings, touch_move=False)), before.session.bottom
        )
        before = before._replace(session=replace(free, turn=before.session.turn))
    model, after = move_input.moved(model, before, gesture)
    held = None if after.picked is None else Spot(game.turn, after.picked)
    study, turn = replace(study, held=held, swapped=after.swapped), after.session.turn
    if turn is None or turn is before.session.turn:
        return model.with_mode(study)
    return _trying(model, study, turn)


def _trying(model: Model, study: Studying, turn: Turn) -> Model:
    if not turn.complete:
        return model.with_mode(replace(study, turn=turn)).say(format_play(turn.steps))
    inquiry = study.inquiry.picking(format_action(Move.of(turn.steps)))
    # Where the move list hides the choices, they come forward to show the cost.
    tab = None if study.tab == "moves" else study.tab
    words = _("Trying {play}. Follow plays on from it.").format(play=format_play(turn.steps))
    return model.with_mode(replace(study, turn=turn, inquiry=inquiry, tab=tab)).say(words)


def _try_typed(model: Model, study: Studying, action: Action) -> Model:
    game = study.focus()
    if isinstance(action, Move) and action.hops and game.phase is Phase.MOVE and game.dice:
        turn = resolve(Turn.begin(game.position, game.dice), action.hops)
        return _trying(model, replace(study, held=None), turn)
    return variations.follow(model, study, action)


def _place(model: Model, study: Studying, gesture: inputs.Tap | inputs.Lift | inputs.Drop) -> Model:
    """Takes up a checker of either side, and puts it down anywhere."""
    area, held, bottom = gesture.area, study.held, study.session.bottom
    if area in ("", DICE):
        return model.with_mode(replace(study, held=None))
    if held and not isinstance(gesture, inputs.Lift):
        target = place_in(area, held.player != bottom)
        model = model.with_mode(study := replace(study, held=None))
        try:
            return (
                model
                if target == held.place
                else variations.change(model, study, Shift(*held, target))
            )
        except BackgammonError as error:
            # Raising would leave the checker in the air.
            return model.refuse(str(error))
    game = study.focus()
    spots = (
        Spot(player, place_in(area, player != bottom)) for player in (game.turn, 1 - game.turn)
    )
    found = next((spot for spot in spots if game.side(spot.player)[spot.place]), None)
    if isinstance(gesture, inputs.Drop):
        return model
    return model.with_mode(replace(study, held=found, turn=None))
