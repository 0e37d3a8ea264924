"""What can lie over the game: the start screen, the menu and what it leads to."""

from html import escape

from bgcore.formats.remarks import match_warnings
from bgcore.language import LANGUAGES, _, spoken
from bgcore.rules import Phase, scoring
from bgcore.ui import narration
from bgcore.ui.model import Model
from bgcore.ui.session import HUMAN, Session
from bgcore.ui.views import keys, moves, practice, report, rulebook, share, shelf, start
from bgcore.ui.views.markup import button, icon_button, menu, select, switch, text


def sheet(model: Model) -> str:
    name, _slash, page = model.sheet.partition("/")
    session, game, footer = model.session, model.focus, ""
    match name:
        case "start":
            title, body, footer = _("Backgammon"), start.start(model), start.play_button()
        case "settings":
            title, body = _("Settings"), _settings(model)
        case "rules":
            title, body = _("Rules"), rulebook.page(page, spoken())
        case "practice":
            title, body = _("Learn"), practice.sheet(model)
        case "matches":
            title, body = _("Matches"), shelf.shelf(model, page)
            footer = button(_("Open"), "sheet", "open", symbol="open") + button(
                _("Back up"), "back-up", symbol="download"
            )
        case "match":
            title, body = _("Match"), shelf.one_match(model, page)
        case "keys":
            title, body = _("Keys"), keys.sheet()
        case "open":
            title, body = _("Open"), share.opening()
        case "play-from":
            title, body = _("Play from here"), _opponents(model)
        case "menu":
            title, body = _("Menu"), _menu(model) + start.small_print(model)
        case "share" if game:
            title, body = _("Share"), share.share(model, game)
        case "dice" if session:
            title, body = _("Dice"), share.dice(model, session)
        case "report" if session:
            title, body = _("Report"), report.report(model, session)
        case "moves" if session:
            title, body = _("Moves"), moves.all_games(model, session.match)
        case "warnings" if session:
            title = _("Warnings")
            body = "".join(text("p", warning, "blurb") for warning in match_warnings(session.match))
        case "seat" if session:
            seats = [
                button(player, "seat", str(index))
                for index, player in enumerate(session.match.players)
            ]
            title, body = _("Which player are you?"), menu(*seats, button(_("Neither"), "sheet"))
        case "resign" if session:
            title, body = _("Resign"), _resignations(session)
        case _:
            return ""
    close = icon_button(_("Close"), "close", "sheet") if session or name != "start" else ""
    body_id = model.sheet if name == "rules" else name
    # Where nothing inside takes the focus, the arrow keys could not scroll it.
    scrolls = ' tabindex="0"' * (name in ("keys", "warnings", "report", "dice"))
    return (
        f'<header><h2 id="sheet-title">{escape(title)}</h2>{close}</header>'
        f'<div class="body" id="sheet-{escape(body_id)}"{scrolls}>{body}</div>'
        + (f"<footer>{footer}</footer>" if footer else "")
    )


def _menu(model: Model) -> str:
    session = None if model.editor or model.exercise else model.session
    family = (
        model.focus.settings.variant.name.removesuffix("-bar-first") if model.focus else "standard"
    )
    here = []
    if session:
        game = session.game
        here = [
            button(_("Moves"), "sheet", "moves", symbol="list"),
            button(_("Review"), "review", symbol="chart"),
            button(_("Share"), "sheet", "share", symbol="copy"),
            button(_("Dice"), "sheet", "dice", symbol="die"),
            button(_("Play from here"), "sheet", "play-from", symbol="on"),
            button(_("Type a command"), "type", symbol="pen"),
            button(_("Read the position"), "read", symbol="speech"),
        ]
        if match_warnings(session.match):
            here.append(button(_("Warnings"), "sheet", "warnings", symbol="flag"))
        decides = game.phase not in (Phase.OPENING, Phase.RESIGNED, Phase.OVER)
        if decides and game.decider != session.computer and not session.studying:
            here.append(button(_("Resign"), "sheet", "resign", symbol="flag"))
    anywhere = (
        button(_("New match"), "sheet", "start", symbol="plus"),
        button(_("Matches"), "sheet", "matches", symbol="shelf"),
        button(_("Open"), "sheet", "open", symbol="open"),
        button(_("Editor"), "edit", symbol="pen"),
        button(_("Learn"), "sheet", "practice", symbol="bulb"),
        button(_("Rules"), "sheet", f"rules/{family}", symbol="book"),
        button(_("Settings"), "sheet", "settings", symbol="sliders"),
        button(_("Keys"), "sheet", "keys", symbol="keys"),
    )
    return (
        f'<div class="menu tiles">{"".join(anywhere)}</div>'
        f'<div class="menu tiles">{"".join(here)}</div>'
    )


def _opponents(model: Model) -> str:
    choices = start.opponents() if model.has_engine else {HUMAN: _("Another person")}
    words = _("A new match starts here, with you on the side that has the decision.")
    return text("p", words, "blurb") + menu(
        *(button(label, "play-from", name) for name, label in choices.items())
    )


def _resignations(session: Session) -> str:
    game = session.game
    by_checker = game.settings.variant.pays_by_checker
    offers = []
    for level in scoring.resignations(game):
        kind = _("The checkers left") if by_checker else narration.level_name(level)
        points = narration.points(narration.resignation_points(game, game.decider, level))
        label = _("{kind}: {points}").format(kind=kind, points=points)
        offers.append(
            button(label, "command", "resign" if by_checker else f"resign {level}", symbol="flag")
        )
    question = _("What does {name} offer?").format(name=session.match.players[game.decider])
    return f"{text('p', question, 'blurb')}{menu(*offers)}"


def _settings(model: Model) -> str:
    chosen = model.preferences
    paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("None")}
    homes = {"right": _("On the right"), "left": _("On the left")}
    themes = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}
    boards = {
        "club": _("Club green"),
        "maple": _("Maple"),
        "marine": _("Marine"),
        "contrast": _("High contrast"),
    }
    languages = {"system": _("As the browser")} | LANGUAGES
    translated = _("All but English are model-translated.")
    controls = (
        select("language", _("Language"), languages, chosen.language, translated),
        switch(
            "tutor", _("Tutor"), chosen.tutor, _("Offers to think again before an error stands.")
        ),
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
        select("board", _("Board"), boards, chosen.board),
    )
    return f'<form data-change="settings">{"".join(controls)}</form>'
