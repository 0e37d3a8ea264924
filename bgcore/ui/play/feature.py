"""Hands each message of play to its handler."""

from typing import assert_never

from bgcore.ui.app import inputs, routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.play import animation, clock, computer, flow, home, rating, starting, unfinished
from bgcore.ui.play import input as play_input
from bgcore.ui.play import messages as m
from bgcore.ui.play.state import Home, Playing, SettingUp, no_match
from bgcore.ui.play.views import dialogs, result, start_screen, table
from bgcore.ui.play.views import home as home_screen


def update(model: Model, message: m.PlayMessage) -> Model:
    match message:
        case routes.Follow(form):
            return starting.follow(model, form)
        case routes.Resume(session, given):
            return play_input.play_on(model, session, given)
        case routes.CarryOut(game, action):
            waits = isinstance(model.mode, Playing) and model.mode.focus() is game
            return flow.perform(model.with_aside(None), action) if waits else model
        case routes.ThinkAgain(with_hint):
            return play_input.think_again(model, with_hint)
        case routes.CatchUp():
            return flow.catch_up(model, message)
        case m.ChangeSetup(form):
            return starting.change(model, form)
        case m.Start(form):
            return starting.start(model, form)
        case m.Continue():
            return home.to_table(model)
        case m.Fetched(session):
            return flow.resume(model, session) if isinstance(model.mode, Home) else model
        case m.StartHere(opponent):
            return starting.start_here(model, opponent)
        case m.EnterDie(face):
            return clock.timed_out(model) or play_input.enter_die(model, face)
        case m.NextGame():
            return play_input.next_game(model)
        case m.Rematch():
            return play_input.rematch(model)
        case m.ToggleResult():
            return play_input.toggle_result(model)
        case m.SwitchTable():
            return play_input.switch_table(model)
        case m.Pause():
            return clock.timed_out(model) or clock.pause(model)
        case m.Tick(run):
            return clock.tick(model, run)
        case m.FrameOver(frame):
            return animation.frame_over(model, frame)
        case m.Decided(game, action):
            return computer.decided(model, game, action)
        case _:
            assert_never(message)


def take(model: Model, mode: Home | Playing | SettingUp, given: inputs.Input) -> Model:
    if isinstance(mode, Playing):
        return play_input.take(model, given)
    if not isinstance(given, inputs.Command):
        return model
    if isinstance(mode, Home) and unfinished.at_the_table(model):
        return play_input.take(home.to_table(model), given)
    raise no_match()


def scene(model: Model, mode: Home | Playing | SettingUp) -> Scene:
    if isinstance(mode, Home):
        return home_screen.scene(model)
    return (
        table.scene(model, mode) if isinstance(mode, Playing) else start_screen.scene(model, mode)
    )


def follow(before: Model, model: Model) -> Model:
    model = unfinished.follow(rating.follow(before, model))
    return result.follow(
        before, clock.follow(before, animation.follow(before, home.follow(before, model)))
    )


FEATURE = Feature(
    update=update,
    take=take,
    scene=scene,
    menu=dialogs.entries,
    revive=lambda model, mode: flow.revive(model) if isinstance(mode, Playing) else model,
    sheet=dialogs.sheet,
    lists=unfinished.lists,
    follow=follow,
    jobs=computer.jobs,
)
