"""The dialogs of play, and its part of the menu."""

from typing import assert_never

from bgcore.language import _
from bgcore.rules import Phase, scoring
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup
from bgcore.ui.app.inputs import Command
from bgcore.ui.app.markup import button, icon, menu, text
from bgcore.ui.app.match.seats import HUMAN, Local
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.board import move_list
from bgcore.ui.play import take_back
from bgcore.ui.play.messages import Moves, PlayDialog, Resigning, StartHere
from bgcore.ui.play.state import Playing
from bgcore.ui.play.views.start_screen import opponents
from bgcore.ui.shared import narration
from bgcore.ui.shared.menu_parts import card


def entries(_model: Model, mode: Mode) -> list[Markup]:
    if not isinstance(mode, Playing):
        return []
    resign = [button(_("Resign"), Open(Resigning()), symbol="flag")] * (
        _may_resign(mode.session) and not mode.waits
    )
    back = [button(_("Take back my turn"), Command("takeback"), symbol="undo")]
    back *= take_back.possible(mode.session)
    return [button(_("Moves"), Open(Moves()), symbol="list"), *back, *resign]


def sheet(model: Model, dialog: PlayDialog) -> Sheet | None:
    session = model.mode.session if isinstance(model.mode, Playing) else None
    match dialog:
        case routes.PlayFrom():
            return _opponents(model)
        case Moves():
            return move_list.all_games(session) if session else None
        case Resigning():
            return _resignations(session) if session and _may_resign(session) else None
        case _:
            assert_never(dialog)


def _may_resign(session: Session) -> bool:
    decides = session.game.phase not in (Phase.OPENING, Phase.RESIGNED, Phase.OVER)
    return decides and session.seat == Local()


def _opponents(model: Model) -> Sheet:
    choices = opponents() if model.device.has_engine else {HUMAN: _("Another person")}
    words = _("A new match starts here, with you on the side that has the decision.")
    buttons = menu(*(button(label, StartHere(name)) for name, label in choices.items()))
    body = text("p", words, "blurb") + buttons
    if model.device.has_engine:
        line = _("Again and again, with a tally.")
        body = card(_("Play it out"), line, routes.PlayOut(), icon("again"), "slim") + body
    return Sheet("play-from", _("Play from here"), body)


def _resignations(session: Session) -> Sheet:
    game = session.game
    by_checker = game.settings.variant.pays_by_checker
    offers = []
    for level in scoring.resignations(game):
        kind = _("The checkers left") if by_checker else narration.level_name(level)
        points = narration.points(narration.resignation_points(game, game.decider, level))
        label = _("{kind}: {points}").format(kind=kind, points=points)
        offer = Command("resign" if by_checker else f"resign {level}")
        offers.append(button(label, offer, symbol="flag"))
    question = _("What does {name} offer?").format(name=session.names[game.decider])
    return Sheet("resign", _("Resign"), text("p", question, "blurb") + menu(*offers))
