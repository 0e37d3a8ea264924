"""Holds moments on the screen while the match runs ahead."""

from itertools import dropwhile

from bgcore.rules import Step, Turn
from bgcore.ui.app.effects import Later
from bgcore.ui.app.model import Model
from bgcore.ui.app.preferences import PACES
from bgcore.ui.app.values import replace
from bgcore.ui.board import move_input
from bgcore.ui.play.messages import FrameOver
from bgcore.ui.play.state import Frame, Playing, playing, tables

_DECISION = 350
_STEP = 420


def hold(model: Model, milliseconds: int, *, skippable: bool = True) -> Model:
    """Keeps the present moment on the screen for a while."""
    if not milliseconds:
        return model
    state = playing(model)
    frame = Frame(state.session, model.status, milliseconds, state.sound, skippable)
    return model.with_mode(replace(state, frames=(*state.frames, frame), sound=""))


def hold_decision(model: Model) -> Model:
    """At any pace, so that a second tap on the board never acts for the next player."""
    return hold(model, _DECISION, skippable=False)


def paced(model: Model, milliseconds: int) -> int:
    return round(milliseconds * PACES[model.preferences.pace])


def show_steps(model: Model, turn: Turn, steps: tuple[Step, ...]) -> Model:
    """Makes a play's steps one by one, at a pace that can be followed."""
    for step in steps:
        model = hold(model, paced(model, _STEP))
        state, turn = playing(model), turn.then(step.source, step.die) or turn
        table, sound = move_input.with_turn(state.table, turn), move_input.step_sound([step])
        model = model.with_mode(replace(state, table=table, sound=sound))
    return hold(model, paced(model, _STEP))


def skip(model: Model) -> Model:
    """One turn only. A side that is closed out may have ten waiting to be seen."""
    state = playing(model)
    first = state.frames[0].session

    def same_turn(frame: Frame) -> bool:
        return frame.skippable and frame.session.game is first.game

    return model.with_mode(replace(state, frames=tuple(dropwhile(same_turn, state.frames))))


def skip_all(model: Model) -> Model:
    return model.with_mode(replace(playing(model), frames=()))


def frame_over(model: Model, frame: Frame) -> Model:
    state = model.mode
    if isinstance(state, Playing) and state.frames and state.frames[0] is frame:
        return model.with_mode(replace(state, frames=state.frames[1:]))
    return model


def follow(before: Model, model: Model) -> Model:
    """Times the frame that has come up, and plays the sound that is due."""
    state, earlier = model.mode, before.mode
    for covered in tables(model):
        if covered is not state and covered.frames:
            model = model.with_mode(replace(covered, frames=(), sound=""))
    if not isinstance(state, Playing):
        return model
    if not state.frames:
        return (
            model.with_mode(replace(state, sound="")).play_sound(state.sound)
            if state.sound
            else model
        )
    frame = state.frames[0]
    if isinstance(earlier, Playing) and earlier.frames and earlier.frames[0] is frame:
        return model
    return model.with_effect(Later(frame.milliseconds, FrameOver(frame))).play_sound(frame.sound)
