"""What can lie over the game: the start screen, the menu and what it leads to."""

from html import escape

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, member
from bgcore.language import _
from bgcore.rules import Phase, scoring
from bgcore.ui import narration
from bgcore.ui.model import Model
from bgcore.ui.session import Session
from bgcore.ui.views import moves, rulebook, start
from bgcore.ui.views.markup import button, file_button, icon_button, select, switch, text


def sheet(model: Model) -> str:
    name, _slash, page = model.sheet.partition("/")
    session, footer = model.session, ""
    match name:
        case "start":
            title, body, footer = _("Backgammon"), start.start(model), start.play_button()
        case "settings":
            title, body = _("Settings"), _settings(model)
        case "rules":
            title, body = _("Rules"), rulebook.page(page)
        case "matches":
            title, body = _("Matches"), _shelf(model)
            footer = file_button(_("Open a record"), "file")
        case "menu" if session:
            title, body = _("Menu"), _menu(session) + start.small_print(model)
        case "moves" if session:
            title, body = _("Moves"), moves.all_games(session.match)
        case "resign" if session:
            title, body = _("Resign"), _resignations(session)
        case _:
            return ""
    close = icon_button(_("Close"), "close", "sheet") if session or name != "start" else ""
    return (
        f'<header><h2 id="sheet-title">{escape(title)}</h2>{close}</header>'
        f'<div class="body" id="sheet-{escape(model.sheet)}">{body}</div>'
        + (f"<footer>{footer}</footer>" if footer else "")
    )


def _menu(session: Session) -> str:
    game = session.game
    may_resign = game.phase not in (Phase.OPENING, Phase.RESIGNED, Phase.OVER)
    may_resign &= game.decider != session.computer
    rules = f"rules/{game.settings.variant.name.removesuffix('-bar-first')}"
    items = (
        button(_("New match"), "sheet", "start", symbol="plus"),
        button(_("Moves"), "sheet", "moves", symbol="list"),
        button(_("Matches"), "sheet", "matches", symbol="shelf"),
        button(_("Download the record"), "download", symbol="download"),
        button(_("Rules"), "sheet", rules, symbol="book"),
        button(_("Settings"), "sheet", "settings", symbol="sliders"),
        button(_("Type a command"), "type", symbol="keys"),
        button(_("Resign"), "sheet", "resign", symbol="flag", enabled=may_resign),
    )
    return f'<div class="menu">{"".join(items)}</div>'


def _resignations(session: Session) -> str:
    game = session.game
    by_checker = game.settings.variant.pays_by_checker
    offers = []
    for level in scoring.resignations(game):
        kind = _("The checkers left") if by_checker else _(narration.LEVELS[level])
        points = narration.points(narration.resignation_points(game, game.decider, level))
        label = _("{kind}: {points}").format(kind=kind, points=points)
        offers.append(
            button(label, "command", "resign" if by_checker else f"resign {level}", symbol="flag")
        )
    question = _("What does {name} offer?").format(name=session.match.players[game.decider])
    return f'{text("p", question, "blurb")}<div class="menu">{"".join(offers)}</div>'


def _settings(model: Model) -> str:
    chosen = model.preferences
    paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("None")}
    homes = {"right": _("On the right"), "left": _("On the left")}
    themes = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}
    controls = (
        start.tap_to_select(model),
        switch(
            "play_forced",
            _("Play forced moves"),
            chosen.play_forced,
            _("When a roll has only one play."),
        ),
        switch(
            "auto_bear_off",
            _("Bear off automatically"),
            chosen.auto_bear_off,
            _("Once all checkers are home and none can be hit."),
        ),
        switch("show_pips", _("Show pip counts"), chosen.show_pips),
        switch("sound", _("Sound"), chosen.sound),
        select("pace", _("Animation"), paces, chosen.pace),
        select("home", _("Home board"), homes, chosen.home),
        select("theme", _("Appearance"), themes, chosen.theme),
    )
    return f'<form data-change="settings">{"".join(controls)}</form>'


def _shelf(model: Model) -> str:
    if model.shelf is None:
        return ""
    if not model.shelf:
        return text("p", _("Every match that you play is kept here."), "blurb")
    return f'<ul class="shelf">{"".join(map(_shelved, model.shelf))}</ul>'


def _shelved(entry: Document) -> str:
    identity = str(entry["id"])
    try:
        title, details = _described(member(entry, "summary", dict))
    except (BackgammonError, TypeError, ValueError):
        title, details = _("A match that cannot be read"), []
    face = text("b", title) + text("small", " · ".join([*details, str(entry["date"])]))
    resume = button(title, "load", identity, style="entry", face=face)
    return f"<li>{resume}{icon_button(_('Download'), 'download', 'export', identity)}</li>"


def _described(summary: Document) -> tuple[str, list[str]]:
    (white, black), (first, second) = (
        member(summary, "players", list),
        member(summary, "score", list),
    )
    variant = member(summary, "variant", str)
    details = [
        _(narration.RULE_SETS.get(variant, variant)),
        narration.stakes(member(summary, "length", int)),
    ]
    if member(summary, "over", bool):
        details.append(_("finished"))
    return f"{white} {first}–{second} {black}", details
