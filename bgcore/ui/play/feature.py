"""Hands each message of play to its handler."""

from typing import assert_never

from bgcore.formats import parse_action
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.play import (
    animation,
    computer,
    decisions,
    dialogs,
    flow,
    result,
    start_screen,
    starting,
    taking_back,
    timing,
    view,
)
from bgcore.ui.play import messages as m
from bgcore.ui.play.state import Playing, SettingUp, no_match, playing


def update(model: Model, message: m.PlayMessage) -> Model:
    match message:
        case routes.Follow(form):
            return starting.follow(model, form)
        case routes.NewMatch(opponent):
            return model.entering(SettingUp({"opponent": opponent} if opponent else {}))
        case routes.Resume(session):
            return flow.resume(model, model.holding(session.id) or session)
        case routes.CarryOut(game, action):
            waits = isinstance(model.mode, Playing) and model.mode.focus() is game
            return flow.perform(model.with_aside(None), action) if waits else model
        case routes.ThinkAgain(with_hint):
            return decisions.think_again(model, with_hint)
        case routes.CatchUp():
            return flow.catch_up(model, message)
        case m.ChangeSetup(form):
            return starting.change(model, form)
        case m.Start(form):
            return starting.start(model, form)
        case m.StartHere(opponent):
            return starting.start_here(model, opponent)
        case m.EnterDie(face):
            return timing.timed_out(model) or decisions.enter_die(model, face)
        case m.NextGame():
            return decisions.next_game(model)
        case m.Rematch():
            return (
                model if playing(model).session.match.winner is None else decisions.rematch(model)
            )
        case m.SwitchTable():
            return decisions.switch_table(model)
        case m.TakeBack():
            return timing.timed_out(model) or taking_back.take_back(model)
        case m.Pause():
            return timing.timed_out(model) or timing.pause(model)
        case m.Offer(text):
            return decisions.decide(animation.skip_all(model.with_dialogs()), parse_action(text))
        case m.Tick(run):
            return timing.tick(model, run)
        case m.FrameOver(frame):
            return animation.frame_over(model, frame)
        case m.Decided(game, action):
            return computer.decided(model, game, action)
        case m.Stumped(cause):
            return computer.stumped(model, cause)
        case _:
            assert_never(message)


def take(model: Model, mode: Playing | SettingUp, given: inputs.Input) -> Model:
    if isinstance(mode, Playing):
        return decisions.take(model, given)
    if isinstance(given, inputs.Command):
        raise no_match()
    return model


def scene(model: Model, mode: Playing | SettingUp) -> Scene:
    return view.scene(model, mode) if isinstance(mode, Playing) else start_screen.scene(model, mode)


def follow(before: Model, model: Model) -> Model:
    return result.follow(before, timing.follow(before, animation.follow(before, model)))


FEATURE = Feature(
    update=update,
    take=take,
    scene=scene,
    menu=dialogs.entries,
    revive=lambda model, mode: flow.revive(model) if isinstance(mode, Playing) else model,
    sheet=dialogs.sheet,
    follow=follow,
    jobs=computer.jobs,
)
