"""Opens the Ladder screen, and reads the matches' summaries while their dice are shown."""

from typing import Any, assert_never

from bgcore.analysis.ladder import Standing
from bgcore.storage.kind import Kind
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.storage.ladder import recount
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.ladder import dice, view
from bgcore.ui.ladder.state import Climbing, Counted


def update(model: Model, message: routes.Follow | Counted) -> Model:
    match message:
        case routes.Follow():
            # Without the store there is no graph, and the rest is in the model.
            asking = Ask(lambda host: recount(host.store), _counted, lambda _cause: Counted(()))
            return model.enter(Climbing()).with_effect(asking)
        case Counted(ratings):
            return model.with_mode(Climbing(ratings))
        case _:
            assert_never(message)


def _counted(history: list[Standing]) -> Counted:
    return Counted(tuple(each.rating for each in history))


def lists(model: Model) -> tuple[Kind[Any], ...]:
    return (SUMMARY,) if routes.AllDice() in model.dialogs else ()


FEATURE = Feature(update=update, scene=view.scene, sheet=dice.sheet, lists=lists)
