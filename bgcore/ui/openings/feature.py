"""Goes through the table of openings, and drills its rows."""

from functools import partial
from typing import assert_never

from bgcore.formats import format_position
from bgcore.formats.fields import parse_choice
from bgcore.learning import openings
from bgcore.learning.collections.kept_position import Figure, KeptPosition
from bgcore.rules import VARIANTS
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.exercise import quiz
from bgcore.ui.openings import view
from bgcore.ui.openings.state import Choose, Drill, Fetched, Openings, OpeningsMessage, Show

_STEPS = {"ArrowUp": -1, "ArrowLeft": -1, "ArrowDown": 1, "ArrowRight": 1}


def update(model: Model, message: OpeningsMessage) -> Model:
    mode = model.mode
    match message:
        case routes.Follow(form):
            return _fetch(model, form)
        case Fetched(form, data):
            mode = Openings(form["openings"], openings.read_book(data))
            model = _chosen(model.enter(mode), mode, form)
            return _drill(model, form) if "drill" in form else model
        case _ if not isinstance(mode, Openings):
            return model
        case Choose(form) if form["openings"] != mode.rule_set:
            return _fetch(model, form)
        case Choose(form):
            return _chosen(model, mode, form)
        case Show(roll, play):
            return _chosen(model, mode, mode.choices | {"roll": roll}, play)
        case Drill():
            return _drill(
                model, {"order": quiz.dotted(quiz.shuffled(model, len(view.listed(mode))))}
            )
        case _:
            assert_never(message)


def _fetch(model: Model, form: Form) -> Model:
    named = "standard" if form["openings"] in ("", "on") else form["openings"]
    name = openings.RULE_SETS[parse_choice("openings", named, openings.RULE_SETS)]
    then = partial(Fetched, form | {"openings": name})
    return model.with_effect(Ask(lambda host: host.data(openings.file_of(name)), then))


def _chosen(model: Model, mode: Openings, form: Form, play: int = 0) -> Model:
    """Applies the form. A score, turn or roll that the book lacks falls back to the first."""
    score = (
        form.get("score", "") if form.get("score") in openings.scores_of(mode.rule_set) else "money"
    )
    after = form.get("after", "")
    mode = replace(mode, score=score, after=after if (score, after, "21") in mode.book else "")
    rolls = [each.roll for each in view.listed(mode)]
    roll = form.get("roll", mode.roll)
    mode = replace(mode, roll=roll if roll in rolls else rolls[0], play=play)
    return view.described(model.with_mode(mode), mode)


def take(model: Model, mode: Openings, given: inputs.Input) -> Model:
    rolls = [each.roll for each in view.listed(mode)]
    match given:
        case inputs.Key(name) if name in _STEPS:
            return update(model, Show(rolls[(rolls.index(mode.roll) + _STEPS[name]) % len(rolls)]))
        case inputs.Command(text):
            roll = "".join(sorted(filter(str.isdigit, text), reverse=True))
            return update(model, Show(rolls[parse_choice("roll", roll, tuple(rolls))]))
    return model


def _drill(model: Model, form: Form) -> Model:
    """Asks the rows in view, and judges the answers by the table's figures."""
    mode = model.mode
    assert isinstance(mode, Openings)
    variant = VARIANTS[mode.rule_set]
    positions = tuple(
        KeptPosition(
            format_position(openings.position_of(variant, mode.book, opening)),
            figures=tuple(
                Figure(f"move {each.play}", round(opening.equity - each.loss, 3), each.interval)
                for each in opening.figures
            ),
            trials=opening.figures[0].trials,
        )
        for opening in view.listed(mode)
    )
    form = mode.choices | {"roll": mode.roll, "drill": "on"} | form
    return quiz.begin_quiz(model, view.title(mode), positions, form)


FEATURE = Feature(update=update, take=take, scene=view.scene, revive=view.described)
