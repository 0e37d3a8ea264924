"""The hint beside a board in play."""

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Move
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY
from bgcore.ui.app.inputs import Decide, RollDice
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.desk.hints import still_possible
from bgcore.ui.desk.opinion import opinion_of
from bgcore.ui.desk.state import Hinting
from bgcore.ui.desk.views import choices, cube
from bgcore.ui.desk.views.parts import thinking

_CHOICES = 6


def beside(model: Model, hint: Hinting, scene: Scene) -> Scene:
    opinion = opinion_of(model)
    if opinion is None:
        return scene._replace(panel=scene.panel + thinking(), roomy=True)
    opinion = still_possible(opinion, scene.table.session.turn)
    advice, action, session = opinion.advice, opinion.picked.action, model.mode.subject()
    play = RollDice() if action == NO_DOUBLE else Decide(action)
    panel = (
        (text("h2", advice.summary) if advice.summary else EMPTY)
        + choices.listed(model, opinion, _CHOICES)
        + cube.equities(model, opinion)
        + choices.rollout_state(opinion)
        + row(
            button(_("Play it"), play, style="primary") if hint.playable else EMPTY,
            choices.rollout_button(opinion),
            choices.measure_button(model, hint.game),
            icon_button(_("Study"), "chart", routes.Look(session.end)) if session else EMPTY,
            icon_button(_("Close the hint"), "close", routes.Consult()) if hint.playable else EMPTY,
        )
    )
    move, turn = parse_action(action) if advice.kind == "play" else None, scene.table.session.turn
    return scene._replace(
        panel=scene.panel + panel,
        roomy=True,
        aloud=choices.aloud(opinion),
        arrows=move.hops if isinstance(move, Move) and not (turn and turn.steps) else (),
    )
