"""Chooses among the kept positions, and hands those in view to a quiz, a link, Anki or paper."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bgcore.language import _
from bgcore.learning.collections.answers import Answer, answer
from bgcore.learning.collections.kept_position import KeptPosition, matching
from bgcore.learning.collections.quiz_link import MOST_POSITIONS, pack_quiz, unpack_quiz
from bgcore.ui.app.effects import Download
from bgcore.ui.app.html import EMPTY
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.markup import button
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.collections import anki, state
from bgcore.ui.collections.positions import kept_positions, key_of, shown_name
from bgcore.ui.collections.state import PAGE, Collections, Printing, QuizLink
from bgcore.ui.exercise import quiz
from bgcore.ui.shared import notices

ALL = "*"
"""The filter's value for all collections. A single collection's is `=` and its name."""


class Answers(dict[KeptPosition, Answer]):
    """The answers worked out so far for Anki or printing. It is replaced, never changed."""


def begin(model: Model, form: Form) -> Model:
    return model.enter(Collections(form.get("collection"), form.get("search", "")))


def chosen(model: Model, mode: Collections) -> str | None:
    """The collection in view, or None for all. One without positions no longer exists."""
    names = kept_positions(model).names
    return names[0] if len(names) == 1 else mode.collection if mode.collection in names else None


def in_view(model: Model, mode: Collections) -> list[KeptPosition]:
    """The positions that pass the filter, in the order in which they were kept."""
    name = chosen(model, mode)
    own = (each for each in kept_positions(model).kept.values() if name in (None, each.collection))
    return sorted(matching(own, mode.search), key=lambda each: each.added)


def title(model: Model, mode: Collections) -> str:
    name = chosen(model, mode)
    return _("All collections") if name is None else shown_name(name)


def update(model: Model, mode: Collections, message: state.BrowseMessage) -> Model:
    match message:
        case state.Filter(form):
            name = form.get("collection", ALL)
            mode = Collections(None if name == ALL else name[1:], form.get("search", ""))
            return model.with_mode(mode).say("")
        case state.ShowMore():
            return model.with_mode(replace(mode, shown=mode.shown + PAGE))
        case state.Use(purpose):
            kept = in_view(model, mode)
            return _use(model, mode, purpose, kept) if kept else model
        case _:
            assert_never(message)


def _use(model: Model, mode: Collections, purpose: str, kept: list[KeptPosition]) -> Model:
    name, saved = title(model, mode), kept_positions(model)
    if purpose == "link":
        return model.open(QuizLink(pack_quiz(name, saved.with_figures(kept)), len(kept)))
    if purpose == "print":
        questions, full = saved.with_figures(kept), model.device.has_engine
        return model.enter(Printing(name, questions=questions, full=full))
    notices.need_engine(model)
    if purpose == "anki":
        return exported(model.with_mode(replace(mode, cards=saved.with_figures(kept))))
    asked = (kept[index] for index in quiz.shuffled(model, len(kept))[:MOST_POSITIONS])
    return open_quiz(model, {"quiz": pack_quiz(name, saved.with_figures(asked)), "own": "on"})


def open_quiz(model: Model, form: Form) -> Model:
    """`own` says that the positions are on this device already."""
    name, questions = unpack_quiz(form["quiz"])
    keep = button(_("Keep these positions"), state.KeepAll(), symbol="star")
    return quiz.begin_quiz(model, name, questions, form, EMPTY if "own" in form else keep)


def waiting(model: Model) -> list[KeptPosition]:
    """The positions whose answers the export or the print still needs."""
    mode, answers = model.mode, model.state_of(Answers)
    wanted = mode.cards if isinstance(mode, Collections) else ()
    wanted = mode.questions if isinstance(mode, Printing) and mode.full else wanted
    return [each for each in wanted if each not in answers]


def jobs(model: Model) -> Iterator[Job[Answer]]:
    for kept in waiting(model)[:1]:
        task, done = partial(answer, kept), partial(state.Solved, kept)
        key, game = ("answer", kept), kept.game
        yield Job(key, Rank.HINT, game.settings.variant, (game,), task, done, state.Unsolved)


def solved(model: Model, kept: KeptPosition, found: Answer) -> Model:
    return exported(model.with_state(Answers({**model.state_of(Answers), kept: found})))


def unsolved(model: Model, cause: str) -> Model:
    mode = model.mode
    if isinstance(mode, Collections):
        model = model.with_mode(replace(mode, cards=()))
    elif isinstance(mode, Printing):
        model = model.with_mode(replace(mode, full=False))
    return notices.engine_trouble(model, cause)


def exported(model: Model) -> Model:
    mode = model.mode
    if not isinstance(mode, Collections) or not mode.cards or waiting(model):
        return model
    answers, deck = model.state_of(Answers), title(model, mode)
    ids = kept_positions(model).ids
    cards = ((ids.get(key_of(each), [key_of(each)])[0], each, answers[each]) for each in mode.cards)
    file = anki.deck(deck, cards)
    model = model.with_mode(replace(mode, cards=())).with_effect(
        Download(anki.file_name(deck), file)
    )
    return notices.show_briefly(model, _("In Anki, choose File, then Import."))
