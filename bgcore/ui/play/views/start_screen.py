"""The start screen."""

from bgcore.language import N_, _, figure, pgettext
from bgcore.rules import Game, Settings
from bgcore.rules.settings import TAVLA
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import (
    button,
    chip,
    field,
    form,
    icon,
    number_box,
    segments,
    select,
    switch,
    text,
)
from bgcore.ui.app.match import clock
from bgcore.ui.app.match.seats import FRIEND, HUMAN, DiceSource
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Sheet, Table
from bgcore.ui.app.values import Form
from bgcore.ui.play import setup
from bgcore.ui.play.messages import ChangeSetup, Start
from bgcore.ui.play.state import SettingUp
from bgcore.ui.shared import ladder, narration
from bgcore.ui.shared.menu_parts import tap_to_select

_FAMILIES = {
    "standard": N_("The classic game, with the doubling cube."),
    "dutch": N_("Enter all fifteen first, and earn the right to hit."),
    "acey-deucey": N_("A 1-2 earns any double you like, and another roll."),
    setup.TAVLA_GAME: N_("As in Turkey and Greece: no cube, and the winner starts."),
    "nackgammon": N_("Four checkers start far back, so there are fewer plain races."),
    "hypergammon": N_("Three checkers a side: short and sharp."),
}
_SWITCHES = {
    "cube": (N_("Doubling cube"), N_("Either side may offer to double the stakes.")),
    "crawford": (N_("Crawford rule"), N_("No doubling for one game at match point.")),
    "jacoby": (N_("Jacoby rule"), N_("Gammons count only once the cube is turned.")),
    "beavers": (N_("Beavers"), N_("A doubled side may redouble and keep the cube.")),
    "stake_doubles": (N_("Stake doubles"), N_("Every 1-2 doubles what the game is worth.")),
    "touch_move": (N_("Touch-move"), N_("A step cannot be taken back.")),
    **narration.HOUSE_RULES,
}


def scene(model: Model, mode: SettingUp) -> Scene:
    """Behind the choices, the board is set up for the game being chosen."""
    chosen = setup.choices(model, mode.changes)
    settings = setup.settings_of(setup.as_address(chosen))
    play = html('<button form="setup" class="primary large">{}</button>', _("Play"))
    sheet = Sheet("start", _("New match"), _body(model, chosen, settings), play)
    return Scene(Table(Session.at(Game.start(settings))), sheet=sheet)


def _body(model: Model, chosen: Form, settings: Settings) -> Markup:
    names = _name(chosen, 0) + (_name(chosen, 1) if chosen["opponent"] == HUMAN else EMPTY)
    # A refusal may be about one of the options.
    unfolded = " open" if model.status.tone == "refused" else ""
    template = "<details{}><summary>{}</summary>{}</details>"
    match = form(
        _game(chosen),
        _opponent(model, chosen["opponent"]),
        _length(settings.length),
        _unrated(model, chosen),
        text("div", names, "names"),
        html(template, unfolded, _("Options"), _options(chosen, settings)),
        change=ChangeSetup({}),
        submit=Start({}),
        rest=html('id="setup"'),
    )
    return match + form(tap_to_select(model), change=routes.Prefer({}))


def _unrated(model: Model, chosen: Form) -> Markup:
    why = ""
    if chosen["opponent"] in narration.OPPONENTS:
        why = setup.why_unrated(chosen)
        if not why and model.preferences.tutor:
            why = _("Not rated while the tutor is on.")
    # Always there, so that the fields below keep their place in the form.
    return html('<p class="unrated" aria-live="polite">{}</p>', why)


def _heading(title: str, link: Markup = EMPTY) -> Markup:
    return text("div", text("h3", title) + link, "heading")


def _game(chosen: Form) -> Markup:
    family = chosen["play"]
    first = [setup.TAVLA_GAME] if setup.prefers_tavla() else []
    families = {name: game_name(name) for name in (*first, *_FAMILIES)}
    rules = routes.Rules(setup.as_address(chosen)["play"])
    return (
        _heading(_("Game"), button(_("Rules"), Open(rules), style="link"))
        + segments("play", _("Game"), families, family)
        + text("p", _(_FAMILIES[family]), "blurb")
    )


def game_name(game: str) -> str:
    return _(narration.TAVLA_TITLE if game == setup.TAVLA_GAME else narration.RULE_SETS[game])


def _opponent(model: Model, chosen: str) -> Markup:
    def radio(name: str, face: Markup) -> Markup:
        template = (
            '<label title="{}"><input type="radio" name="opponent" value="{}" aria-label="{}"{}>'
            "<span>{}</span></label>"
        )
        label = opponent_name(name)
        return html(template, label, name, label, " checked" if name == chosen else "", face)

    levels = joined(radio(level, opponent_face(level)) for level in narration.OPPONENTS)
    people = joined(radio(name, escaped(opponent_name(name))) for name in (HUMAN, FRIEND))
    rows = text("div", people, "segments people")
    if not model.device.has_engine:
        note = escaped(_("For two players: the computer needs a browser with WebAssembly SIMD."))
    else:
        rows, note = text("div", levels, "segments levels") + rows, _about(chosen)
    group = html('<div role="radiogroup" aria-label="{}">{}</div>', _("Against"), rows)
    return _heading(_("Against")) + group + text("p", note, "blurb")


def _about(opponent: str) -> Markup:
    if opponent == FRIEND:
        return escaped(_("You get a link to send. Your friend needs no account and no app."))
    if opponent == HUMAN:
        return escaped(_("You take turns on this device."))
    return html("<b>{}.</b> {}", ladder.name(opponent), ladder.character(opponent))


def opponent_name(opponent: str) -> str:
    return _("A friend, elsewhere") if opponent == FRIEND else opponents()[opponent]


def opponent_face(opponent: str) -> Markup:
    symbol = {HUMAN: "people", FRIEND: "send"}.get(opponent)
    return icon(symbol) if symbol else ladder.emblem(opponent)


def _length(length: int) -> Markup:
    few = {
        str(each): figure(each) if each else pgettext("length", "Money") for each in setup.LENGTHS
    }
    few[setup.OTHER] = pgettext("length", "Other")
    is_other = length not in setup.LENGTHS
    shown = _heading(_("Play for"), text("small", narration.stakes(length)))
    shown += segments("length", _("Play for"), few, setup.OTHER if is_other else str(length))
    if not is_other:
        return shown
    others = {str(each): narration.stakes(each) for each in sorted({*setup.OTHER_LENGTHS, length})}
    return shown + select("other_length", _("Match length"), others, str(length))


def opponents() -> dict[str, str]:
    computer = _("Computer: {level}")
    levels = {name: computer.format(level=_(shown)) for name, shown in narration.OPPONENTS.items()}
    return levels | {HUMAN: _("Another person")}


def _name(chosen: Form, seat: int) -> Markup:
    key, colour = (("white", _("White")), ("black", _("Black")))[seat]
    label = (_("White's name"), _("Black's name"))[seat]
    template = (
        '<label>{}<input type="text" name="{}" value="{}" placeholder="{}" aria-label="{}" '
        'maxlength="{}" autocomplete="off"></label>'
    )
    return html(template, chip(seat), key, chosen.get(key, ""), colour, label, setup.NAME_LENGTH)


def _options(chosen: Form, settings: Settings) -> Markup:
    parts = []
    if chosen["play"] in narration.BAR_FIRST:
        hint = _("A hit checker must enter before any other step.")
        parts.append(switch("bar_first", _("Bar first"), settings.variant.bar_enters_first, hint))
    parts += [
        switch(name, _(label), getattr(settings, name), _(hint))
        for name, (label, hint) in _SWITCHES.items()
        if settings.applies(name) and not (chosen["play"] == setup.TAVLA_GAME and name in TAVLA)
    ]
    if settings.applies("automatic_doubles"):
        counts = {"0": _("Off")} | {str(n): _("Up to {count}").format(count=n) for n in (1, 2, 3)}
        most, hint = str(settings.automatic_doubles), _("A tied opening throw doubles the cube.")
        parts.append(select("automatic_doubles", _("Automatic doubles"), counts, most, hint))
    if not settings.length:
        stake = number_box("stake", chosen.get("stake", ""))
        parts.append(field(_("Stake"), stake, _("What a point is worth, if anything.")))
    if chosen["opponent"] == FRIEND:
        return joined(parts)
    if settings.length:
        parts.append(_clock(chosen))
    hint = _("Throw real dice, and enter what they show.")
    dice = DiceSource.SEEDED.value, DiceSource.MANUAL.value
    parts.append(switch("dice", _("Manual dice"), chosen.get("dice") == dice[1], hint, dice))
    return joined(parts)


def _clock(chosen: Form) -> Markup:
    on = chosen.get("clock") == "on"
    parts = [switch("clock", _("Clock"), on, _("Whoever runs out of time loses the match."))]
    for name, label, hint, usual in (
        ("clock_minutes", _("Minutes a point"), "", clock.MINUTES),
        ("clock_delay", _("Delay"), _("Free seconds for each move."), clock.DELAY),
    ) * on:
        parts.append(field(label, number_box(name, chosen.get(name, str(usual))), hint))
    return joined(parts)
