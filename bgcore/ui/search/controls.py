"""The search's form: the pattern on its board, and the other filters."""

from collections import Counter
from itertools import combinations_with_replacement

from bgcore.analysis.search.filters import WITHIN
from bgcore.analysis.statistics.topics import ACTIONS, CHOICES, DECISIONS
from bgcore.language import _
from bgcore.rules.dice import FACES
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import field, form, number_box, segments, select, text
from bgcore.ui.app.values import Form
from bgcore.ui.board.decision_card import action_label
from bgcore.ui.search import drawing
from bgcore.ui.search.results import COLLECTIONS, MATCHES
from bgcore.ui.search.state import Change, Searching
from bgcore.ui.shared import narration
from bgcore.ui.shared.decision_filters import (
    ME,
    Choices,
    at_least,
    error_choices,
    menu,
    player_menu,
    said,
)

_FOLDED = ("kind", "theme", "fault", "made", "score", "cube", "cube_value", "variant", "among")
_LONGEST_MATCH = 25
_DISTANCES = (0, 2, 4, WITHIN, 8, 10, 12)


def controls(mode: Searching, names: Counter[str]) -> Markup:
    now, sides = mode.form, _sides(mode.form)
    choices = _choices(*sides)
    usual = (
        player_menu({"": _("Everyone"), ME: _("Me")}, names, now.get("player", "")),
        *(menu(name, choices, now) for name in ("choice", "mover_away", "opponent_away")),
        *(menu(name, choices, now) for name in ("dice", "size")),
        field(_("Words in notes"), _text_box("notes", now)),
    )
    # A lead may be negative, and a phone's number pad has no minus.
    typed = {
        "min_lead": field(_("Least lead in pips"), _text_box("min_lead", now)),
        "max_lead": field(_("Most lead in pips"), _text_box("max_lead", now)),
        "min_loss": field(_("Least loss"), number_box("min_loss", now.get("min_loss", ""))),
    }
    orders = {"": _("Closest first") if "like" in now else _("Costliest first")}
    order = select(
        "order", _("Order"), orders | {"newest": _("Newest first")}, now.get("order", "")
    )
    folded = joined((*(menu(name, choices, now) for name in _FOLDED), *typed.values(), order))
    count = len(now.keys() & {*_FOLDED, *typed})
    more = _("More filters") + (f" ({count})" if count else "")
    fold = html("<details>{}{}</details>", text("summary", more), text("div", folded, "fields"))
    return form(
        text("div", _like(now) if "like" in now else _pattern(mode, sides), "pattern"),
        text("div", text("div", joined(usual), "fields") + fold),
        change=Change({}),
        submit=Change({}),
        rest=html('id="search-filters"'),
    )


def _sides(now: Form) -> tuple[str, str]:
    """While a double is on offer, the side on turn is not the one that decides."""
    if now.get("choice") == "take" or now.get("made") in ("take", "pass"):
        return _("Doubler"), _("Taker")
    return _("On turn"), _("Opponent")


def _pattern(mode: Searching, sides: tuple[str, str]) -> Markup:
    return (
        drawing.pattern_board(mode.form.get("pattern", ""))
        + segments("side", _("Checker"), dict(zip(drawing.SIDES, sides, strict=True)), mode.side)
        + segments("tool", _("A tap on the board"), said(drawing.TOOLS), mode.tool)
        + field(_("Pattern"), _text_box("pattern", mode.form, "20x2:6x0"))
    )


def _like(now: Form) -> Markup:
    within = now.get("within", str(WITHIN))
    counts = {str(each): str(each) for each in _DISTANCES} | {within: within}
    return drawing.position_board(now["like"]) + select(
        "within", _("Checkers that may stand elsewhere"), counts, within
    )


def _choices(mover: str, opponent: str) -> Choices:
    away = {str(n): _("{count}-away").format(count=n) for n in range(1, _LONGEST_MATCH + 1)}
    rolls = {f"{b}{a}": narration.roll((b, a)) for a, b in combinations_with_replacement(FACES, 2)}
    decisions = {key: words for key, words in DECISIONS.items() if key != "play"}
    return error_choices() | {
        "choice": (_("Decision"), said(CHOICES | decisions)),
        "size": (_("Loss"), {"right": _("No error")} | at_least("error", "blunder", "huge")),
        "mover_away": (_("{side}: score").format(side=mover), away),
        "opponent_away": (_("{side}: score").format(side=opponent), away),
        "dice": (_("Dice"), dict(sorted(rolls.items()))),
        "made": (_("Cube action made"), {each: action_label(each) for each in ACTIONS}),
        "cube_value": (_("Cube value"), {str(2**n): str(2**n) for n in range(7)}),
        "variant": (_("Rule set"), said(narration.RULE_SETS)),
        "among": (_("Search in"), {MATCHES: _("Matches"), COLLECTIONS: _("Collections")}),
    }


def _text_box(name: str, now: Form, example: str = "") -> Markup:
    plain = html('autocomplete="off" autocapitalize="off" spellcheck="false"')
    template = '<input type="text" name="{}" value="{}" placeholder="{}" {}>'
    return html(template, name, now.get(name, ""), example, plain)
