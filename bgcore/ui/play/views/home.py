"""The home screen: what there is to do now."""

from bgcore.language import _, ngettext
from bgcore.rules import Game
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, icon, icon_button, text
from bgcore.ui.app.match.seats import UNSENT, Local, turn_in
from bgcore.ui.app.match.session import Session, shown_name
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.app.values import Form
from bgcore.ui.board.art import die_icon
from bgcore.ui.board.picture import picture
from bgcore.ui.play import setup, unfinished
from bgcore.ui.play.messages import Continue, Start
from bgcore.ui.play.state import Playing
from bgcore.ui.play.views.start_screen import game_name, opponent_face, opponent_name
from bgcore.ui.shared import ladder, narration
from bgcore.ui.shared.learning_summary import LearningSummary
from bgcore.ui.shared.menu_parts import card, refusal, small_print

_ORNAMENT = 6, 5
"""The dice that lie on the board while no match waits."""


def scene(model: Model) -> Scene:
    """The board shows the match that waits, or else the game that Play would start."""
    chosen, waiting = setup.choices(model, {}), unfinished.at_the_table(model)
    settings = setup.settings_of(setup.as_address(chosen))
    onward = _continue(model, waiting)
    session = waiting.session if waiting else Session.at(Game.start(settings))
    summary = model.state_of(LearningSummary)
    body = (
        refusal(model)
        + onward
        + _play(chosen, settings.length, is_first=not onward)
        + text("div", _daily(summary) + _lesson(summary), "learning")
        + (_ladder(model) if model.device.has_engine else EMPTY)
        + small_print(model)
    )
    screen = text("div", _banner(model, session) + text("div", body, "now"), "home")
    return Scene(Table(session), screen=screen)


def _banner(model: Model, session: Session) -> Markup:
    game = session.game
    tools = icon_button(_("Settings"), "sliders", Open(routes.Settings()))
    home_left = (session.log.table or model.preferences.home) == "left"
    board = picture(game.position, (), game.turn, session.bottom, home_left)
    dice = joined(
        die_icon(face, game.turn) for face in game.dice or (() if session.id else _ORNAMENT)
    )
    name = text("h1", _("Backgammon")) + text("p", _("With Dutch, Acey-Deucey and more"))
    header = text("header", text("div", name) + tools)
    figure = html('<figure aria-hidden="true"><div>{}{}</div></figure>', board, dice)
    return text("div", header + figure, "banner")


def _continue(model: Model, state: Playing | None) -> Markup:
    if state:
        session = state.session
        words = (
            f"{_turn(state)} · {_score(session.match.players, session.match.score, session.bottom)}"
        )
    elif stored := unfinished.in_the_store(model):
        words = _score(stored.players, stored.score, 0)
    else:
        return EMPTY
    return card(_("Continue"), words, Continue(), icon("run"), "primary")


def _score(players: tuple[str, str], score: tuple[int, int], near: int) -> str:
    far = 1 - near
    return f"{shown_name(players[near])} {score[near]}–{score[far]} {shown_name(players[far])}"


def _turn(state: Playing) -> str:
    session = state.session
    if turn_in(session.seats) == UNSENT:
        return _("A link waits to be sent")
    if session.game.result:
        return _("Next game")
    if session.seats[0] != session.seats[1] and session.seat == Local():
        return _("Your turn")
    return _("On turn: {name}").format(name=session.names[session.game.decider])


def _play(chosen: Form, length: int, *, is_first: bool) -> Markup:
    opponent = chosen["opponent"]
    terms = f"{game_name(chosen['play'])} · {narration.stakes(length)}"
    change = card(
        opponent_name(opponent),
        terms,
        routes.Follow({"new": "on"}),
        opponent_face(opponent),
        "last-choices",
        text("em", _("Change")),
    )
    play = button(_("Play"), Start({}), style="large primary" if is_first else "large")
    return text("div", change + play, "new-match")


def _ladder(model: Model) -> Markup:
    standing = ladder.standing(model)
    level, words = standing.next_level, _("Seven opponents to beat")
    if standing.matches:
        rating = _("Rating {rating}").format(rating=str(round(standing.rating)))
        words = f"{rating} · {ladder.name(level)}"
    stars = ladder.stars(standing.stars(level))
    return card(_("Ladder"), words, routes.Follow({"ladder": "on"}), icon("cup"), "slim", stars)


def _daily(summary: LearningSummary) -> Markup:
    streak, words = summary.streak, _("A new one every day")
    if streak:
        words = ngettext("{count} day in a row", "{count} days in a row", streak)
    title = _("Today's problem")
    if summary.solved is not None:
        title = _("Solved today") if summary.solved else _("Missed today")
    face = icon("check" if summary.solved else "flame")
    style = "daily lit" if streak else "daily"
    return card(title, words.format(count=streak), routes.Follow({"daily": "on"}), face, style)


def _lesson(summary: LearningSummary) -> Markup:
    if summary.lessons and not summary.lesson:
        problems = routes.Follow({"problem": "on"})
        return card(_("Solve problems"), _("The course is done"), problems, icon("bulb"))
    words = _(summary.title) if summary.title else _("The course, step by step")
    template = '<progress max="{}" value="{}" aria-hidden="true"></progress>'
    bar = html(template, summary.lessons, summary.done) if summary.done else EMPTY
    lesson = routes.Follow({"lesson": summary.lesson or "1"})
    return card(_("Next lesson"), words, lesson, icon("bulb"), "", bar)
