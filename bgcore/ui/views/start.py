"""The start screen."""

from html import escape

from bgcore.language import ENGLISH, N_, _, spoken
from bgcore.rules import Settings
from bgcore.ui import clock, narration
from bgcore.ui.model import Model
from bgcore.ui.session import HUMAN
from bgcore.ui.setup import DICE, NAME_LENGTH, Form, settings_of
from bgcore.ui.views.markup import button, chip, field, icon, segments, select, switch, text

_FAMILIES = {
    "standard": N_("The classic game, with the doubling cube."),
    "dutch": N_("Enter all fifteen first, and earn the right to hit."),
    "acey-deucey": N_("A 1-2 earns any double you like, and another roll."),
}
_BAR_FIRST = "acey-deucey-bar-first"
_LENGTHS = (1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 21, 25, 50, 100, 0)
_SWITCHES = {
    "cube": (N_("Doubling cube"), N_("Either side may offer to double the stakes.")),
    "crawford": (N_("Crawford rule"), N_("No doubling for one game at match point.")),
    "jacoby": (N_("Jacoby rule"), N_("Gammons count only once the cube is turned.")),
    "beavers": (N_("Beavers"), N_("A doubled side may redouble and keep the cube.")),
    "stake_doubles": (N_("Stake doubles"), N_("Every 1-2 doubles what the game is worth.")),
    "touch_move": (N_("Touch-move"), N_("A step cannot be taken back.")),
}


def start(model: Model) -> str:
    form = model.start_form
    settings = settings_of(form)
    variant = settings.variant.name
    family = variant.removesuffix("-bar-first")
    # The family's button keeps the variant that its switch has picked.
    families = {
        variant if name == family else name: _(narration.RULE_SETS[name]) for name in _FAMILIES
    }
    lengths = {str(length): narration.stakes(length) for length in _LENGTHS}
    return (
        '<form id="setup" data-change="form" data-submit="start">'
        + segments("play", _("Game"), families, variant)
        + text("p", _(_FAMILIES[family]), "blurb")
        + _opponent(model)
        + f'<div class="names">{_name(form, 0)}{_name(form, 1) * (form["opponent"] == HUMAN)}</div>'
        + select("length", _("Play for"), lengths, str(settings.length))
        + f"<details>{text('summary', _('Options'))}{_options(form, settings, family)}</details>"
        + "</form>"
        + '<form data-change="settings">'
        + tap_to_select(model)
        + "</form><nav>"
        + button(_("Learn"), "sheet", "practice", symbol="bulb")
        + button(_("Rules"), "sheet", f"rules/{family}", symbol="book")
        + button(_("Matches"), "sheet", "matches", symbol="shelf")
        + button(_("Open"), "sheet", "open", symbol="open")
        + button(_("Editor"), "edit", symbol="pen")
        + button(_("Settings"), "sheet", "settings", symbol="sliders")
        + "</nav>"
        + small_print(model)
    )


def play_button() -> str:
    return f'<button form="setup" class="primary large">{escape(_("Play"))}</button>'


def tap_to_select(model: Model) -> str:
    hint = _("New to the game? One tap shows where a checker can go.")
    return switch("tap_to_select", _("Tap to pick up"), model.preferences.tap_to_select, hint)


def small_print(model: Model) -> str:
    ready = icon("check") + escape(_("Ready to play offline")) if model.offline_ready else ""
    install = button(_("Install as an app"), "install", style="link") if model.installable else ""
    by_model = text("span", _("Model-translated")) * (spoken() != ENGLISH)
    licences = f'<a href="licences.txt" target="_blank">{escape(_("Licences"))}</a>'
    return (
        f'<p class="small-print"><span data-testid="offline">{ready}</span>{install}'
        f"{by_model}{licences}</p>"
    )


def _opponent(model: Model) -> str:
    if not model.has_engine:
        return text(
            "p", _("For two players: the computer needs a browser with WebAssembly SIMD."), "blurb"
        )
    return select("opponent", _("Against"), opponents(), model.form["opponent"])


def opponents() -> dict[str, str]:
    computer = _("Computer: {level}")
    levels = {name: computer.format(level=_(shown)) for name, shown in narration.OPPONENTS.items()}
    return levels | {HUMAN: _("Another person")}


def _name(form: Form, seat: int) -> str:
    key, colour = (("white", _("White")), ("black", _("Black")))[seat]
    label = (_("White's name"), _("Black's name"))[seat]
    return (
        f"<label>{chip(seat)}"
        f'<input type="text" name="{key}" value="{escape(form.get(key, ""))}'
        f'" placeholder="{escape(colour)}" '
        f'aria-label="{escape(label)}" maxlength="{NAME_LENGTH}" autocomplete="off"></label>'
    )


def _options(form: Form, settings: Settings, family: str) -> str:
    parts = []
    if _BAR_FIRST.startswith(family):
        hint = _("A hit checker must enter before any other step.")
        on = settings.variant.bar_enters_first
        parts.append(switch("play", _("Bar first"), on, hint, (family, _BAR_FIRST)))
    parts += [
        switch(name, _(label), getattr(settings, name), _(hint))
        for name, (label, hint) in _SWITCHES.items()
        if settings.applies(name)
    ]
    if settings.applies("automatic_doubles"):
        counts = {"0": _("Off")} | {str(n): _("Up to {count}").format(count=n) for n in (1, 2, 3)}
        chosen, hint = str(settings.automatic_doubles), _("A tied opening throw doubles the cube.")
        parts.append(select("automatic_doubles", _("Automatic doubles"), counts, chosen, hint))
    if not settings.length:
        value = escape(form.get("stake", ""))
        stake = f'<input name="stake" type="number" min="0.01" step="any" value="{value}">'
        parts.append(field(_("Stake"), stake, _("What a point is worth, if anything.")))
    else:
        parts.append(_clock(form))
    hint = _("Throw real dice, and enter what they show.")
    parts.append(switch("dice", _("Manual dice"), form.get("dice") == DICE[1], hint, DICE))
    return "".join(parts)


def _clock(form: Form) -> str:
    on = form.get("clock") == "on"
    parts = [switch("clock", _("Clock"), on, _("Whoever runs out of time loses the match."))]
    for name, label, hint, usual, least in (
        ("clock_minutes", _("Minutes a point"), "", clock.MINUTES, clock.FEWEST_MINUTES),
        ("clock_delay", _("Delay"), _("Free seconds for each move."), clock.DELAY, 0),
    ) * on:
        box = (
            f'<input name="{name}" type="number" min="{least}" max="{clock.LONGEST}" step="any" '
            f'value="{escape(form.get(name, str(usual)))}">'
        )
        parts.append(field(label, box, hint))
    return "".join(parts)
