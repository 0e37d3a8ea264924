"""Hands each message about collections to its handler."""

from typing import assert_never

from bgcore.language import _
from bgcore.storage.kinds.positions import KEPT, ROLLOUT
from bgcore.storage.kinds.profile import DRAFT
from bgcore.storage.kinds.xg_rollouts import XG_ROLLOUT
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.collections import browsing, dialogs, positions, state, view
from bgcore.ui.collections.state import Collections, Printing
from bgcore.ui.exercise.quiz import Quiz
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import LoadReview


def update(model: Model, message: state.CollectionsMessage) -> Model:
    mode = model.mode
    if isinstance(message, state.PositionsMessage):
        return positions.update(model, message)
    if isinstance(message, state.BrowseMessage):
        return browsing.update(model, mode, message) if isinstance(mode, Collections) else model
    match message:
        case routes.Follow(form) if "quiz" in form:
            return browsing.open_quiz(model, form)
        case routes.Follow(form) if "print" in form:
            # It prints what lies below it.
            is_collection = isinstance(mode, Collections)
            return model.send(state.Use("print") if is_collection else routes.PrintMatch())
        case routes.Follow(form):
            return browsing.begin(model, form)
        case state.KeepAll():
            if isinstance(mode, Quiz):
                return positions.add(model, mode.title, mode.positions)
            return model
        case routes.PrintMatch():
            return _print_match(model)
        case state.Copy(text):
            return model.with_effect(
                Ask(lambda host: host.copy(text), lambda _done: state.Copied())
            )
        case state.Copied():
            return notices.show_briefly(model, _("Copied."))
        case state.Solved(kept, answer):
            return browsing.solved(model, kept, answer)
        case state.Unsolved(cause):
            return browsing.unsolved(model, cause)
        case state.Layout(form):
            full = form["full"] == "on"
            return (
                model.with_mode(replace(mode, full=full)) if isinstance(mode, Printing) else model
            )
        case state.Print():
            return model.with_effect(
                Ask(lambda host: host.script("print"), lambda js: js.printPage())
            )
        case _:
            assert_never(message)


def _print_match(model: Model) -> Model:
    session = model.mode.subject()
    if session is None:
        return model
    printing = Printing(" – ".join(session.names), session)
    return model.enter(printing).send(LoadReview(session))


FEATURE = Feature(
    update=update,
    scene=view.scene,
    sheet=dialogs.sheet,
    reads=(KEPT, ROLLOUT, XG_ROLLOUT, DRAFT),
    jobs=browsing.jobs,
)
