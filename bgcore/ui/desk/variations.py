"""Leaves the match: follows a line, or changes a checker, the cube or the score."""

from typing import assert_never

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.analysis.cube.score_table import Away, away_of
from bgcore.analysis.cube.take_points import before_doubling
from bgcore.analysis.judging.what_if import Change, Shift, changed
from bgcore.errors import FormatError, IllegalActionError
from bgcore.formats import parse_action
from bgcore.formats.notation import parse_play
from bgcore.language import _
from bgcore.rules import Action, Game, Move, Phase, Roll
from bgcore.rules.dice import throw
from bgcore.rules.game import Cube
from bgcore.rules.referee import act, out_of_turn
from bgcore.rules.settings import LIMITS
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.desk import messages as m
from bgcore.ui.desk.navigation import go_to, with_line
from bgcore.ui.desk.opinion import opinion_of
from bgcore.ui.desk.state import Leg, Studying


def update(model: Model, study: Studying, message: m.VariationMessage) -> Model:
    match message:
        case m.FollowChoice():
            return follow_choice(model, study)
        case m.FollowRoll(dice):
            return follow(model, study, Roll(dice))
        case m.FollowReply(action, dice):
            return follow(model, study, parse_action(action), Roll(dice))
        case m.BeforeRoll():
            return _before_roll(model, study)
        case m.Return(legs):
            return with_line(model, study, study.line[:legs])
        case m.SetScore(mover, opponent, crawford):
            return change(model, study, Away(mover, opponent, crawford))
        case m.SetCube(value, owner):
            return change(model, study, Cube(value, owner))
        case m.MoveChecker(player, source, target):
            return change(model, study, Shift(player, source, target))
        case m.TypeScore(form):
            away = _typed_score(study.focus(), form)
            return change(model, study, away) if away else model
        case m.TypeMove(form):
            hops = parse_play(form["move"])
            shifts = [Shift(int(form["player"] == "1"), *hop[:2]) for hop in hops]
            return change(model, study, *shifts) if shifts else model
        case _:
            assert_never(message)


def follow(model: Model, study: Studying, *actions: Action) -> Model:
    game, line = study.focus(), study.line
    for action in actions:
        if isinstance(action, Roll) and game.phase is Phase.DOUBLED:
            # The rolls that are shown beside a double are those without it.
            game = before_doubling(game)
            line += (Leg(game, None),)
        entry = act(game, action)
        game, line = entry.after, (*line, Leg(entry.after, entry))
    return _strayed(model, study, line)


def follow_choice(model: Model, study: Studying) -> Model:
    """The play on the board, or else the choice that is picked."""
    if study.turn and study.turn.complete:
        return follow(model, study, Move.of(study.turn.steps))
    opinion = opinion_of(model)
    if opinion is None:
        return model
    action = opinion.picked.action
    return roll(model, study) if action == NO_DOUBLE else follow(model, study, parse_action(action))


def roll(model: Model, study: Studying) -> Model:
    if study.focus().phase is not Phase.ROLL:
        raise out_of_turn(study.focus())
    return follow(model, study, Roll(throw(model.world.secret(), 0)))


def change(model: Model, study: Studying, *changes: Change) -> Model:
    game, line = study.focus(), study.line
    if game.phase in (Phase.OPENING, Phase.RESIGNED, Phase.OVER):
        raise IllegalActionError("no-decision", _("There is nothing to decide here."))
    for each in changes:
        if isinstance(each, Away):
            # One score takes the place of the last, so that money has its options again.
            game, line = study.game_after(study.unscored), line[: study.unscored]
        elif isinstance(each, Cube) and (not game.settings.cube or game.crawford):
            raise IllegalActionError("no-cube", _("This game is played without the cube."))
        if (after := changed(game, each)) != game:
            game, line = after, (*line, Leg(after, each))
    return _strayed(model, study, line)


def _before_roll(model: Model, study: Studying) -> Model:
    game, (number, index) = study.focus(), study.cursor
    if game.phase is not Phase.MOVE or game.named:
        return model
    if index and not study.line and study.session.game_at((number, index - 1)).phase is Phase.ROLL:
        return go_to(model, study, (number, index - 1))
    return _strayed(model, study, (*study.line, Leg(before_doubling(game), None)))


def _strayed(model: Model, study: Studying, line: tuple[Leg, ...]) -> Model:
    model = with_line(model, replace(study, awaits_report=False), line)
    # A line in a game that is still going on can lead to its open decision.
    return model.map_session(study.session.id, Session.helped) if study.in_play and line else model


def _typed_score(game: Game, form: Form) -> Away | None:
    """None while it is only half typed."""
    typed = [form[name].strip() for name in ("mover", "opponent")]
    if not all(typed) and (game.settings.length or not any(typed)):
        return None
    typed = [each or max(typed) for each in typed]
    if not all(each.isdecimal() and 0 < int(each[:6]) <= LIMITS["length"] for each in typed):
        raise FormatError("bad-away", _("Give the points that each side still needs."))
    mover, opponent = map(int, typed)
    crawford = form.get("crawford", "on" if 1 not in away_of(game)[:2] else "off") == "on"
    at_match_point = (mover == 1) != (opponent == 1)
    return Away(mover, opponent, crawford and at_match_point and game.settings.cube)
