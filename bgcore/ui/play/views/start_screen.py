"""The start screen."""

from bgcore.language import N_, _
from bgcore.rules import Game, Settings
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import chip, field, form, number_box, segments, select, switch, text
from bgcore.ui.app.match import clock
from bgcore.ui.app.match.seats import FRIEND, HUMAN, DiceSource
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Sheet, Table
from bgcore.ui.app.values import Form
from bgcore.ui.play import setup
from bgcore.ui.play.messages import ChangeSetup, Start
from bgcore.ui.play.state import SettingUp
from bgcore.ui.shared import narration
from bgcore.ui.shared.menu_parts import places, small_print, tap_to_select

_FAMILIES = {
    "standard": N_("The classic game, with the doubling cube."),
    "dutch": N_("Enter all fifteen first, and earn the right to hit."),
    "acey-deucey": N_("A 1-2 earns any double you like, and another roll."),
    "nackgammon": N_("Four checkers start far back, so there are fewer plain races."),
    "hypergammon": N_("Three checkers a side: short and sharp."),
}
_LENGTHS = (1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 21, 25, 50, 100, 0)
_SWITCHES = {
    "cube": (N_("Doubling cube"), N_("Either side may offer to double the stakes.")),
    "crawford": (N_("Crawford rule"), N_("No doubling for one game at match point.")),
    "jacoby": (N_("Jacoby rule"), N_("Gammons count only once the cube is turned.")),
    "beavers": (N_("Beavers"), N_("A doubled side may redouble and keep the cube.")),
    "stake_doubles": (N_("Stake doubles"), N_("Every 1-2 doubles what the game is worth.")),
    "touch_move": (N_("Touch-move"), N_("A step cannot be taken back.")),
}


def scene(model: Model, mode: SettingUp) -> Scene:
    """Behind the choices, the board is set up for the game being chosen."""
    chosen = setup.choices(model, mode)
    settings = setup.settings_of(setup.as_address(chosen))
    play = html('<button form="setup" class="primary large">{}</button>', _("Play"))
    sheet = Sheet("start", _("Backgammon"), _body(model, chosen, settings), play)
    return Scene(Table(Session.at(Game.start(settings))), sheet=sheet)


def _body(model: Model, chosen: Form, settings: Settings) -> Markup:
    family = chosen["play"]
    families = {name: _(narration.RULE_SETS[name]) for name in _FAMILIES}
    lengths = {str(length): narration.stakes(length) for length in _LENGTHS}
    names = _name(chosen, 0) + (_name(chosen, 1) if chosen["opponent"] == HUMAN else EMPTY)
    # A refusal may be about one of the options.
    unfolded = " open" if model.status.tone == "refused" else ""
    template = "<details{}><summary>{}</summary>{}</details>"
    match = form(
        segments("play", _("Game"), families, family),
        text("p", _(_FAMILIES[family]), "blurb"),
        _opponent(model, chosen),
        text("div", names, "names"),
        select("length", _("Play for"), lengths, str(settings.length)),
        html(template, unfolded, _("Options"), _options(chosen, settings)),
        change=ChangeSetup({}),
        submit=Start({}),
        rest=html('id="setup"'),
    )
    tapping = form(tap_to_select(model), change=routes.Prefer({}))
    return html("{}{}<nav>{}</nav>{}", match, tapping, joined(places(family)), small_print(model))


def _opponent(model: Model, chosen: Form) -> Markup:
    choices, note = opponents() | {FRIEND: _("A friend, elsewhere")}, ""
    if not model.device.has_engine:
        choices = {name: choices[name] for name in (HUMAN, FRIEND)}
        note = _("For two players: the computer needs a browser with WebAssembly SIMD.")
    elif chosen["opponent"] == FRIEND:
        note = _("You get a link to send. Your friend needs no account and no app.")
    against = select("opponent", _("Against"), choices, chosen["opponent"])
    return against + (text("p", note, "blurb") if note else EMPTY)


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
        if settings.applies(name)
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
