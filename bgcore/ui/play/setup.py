"""A new match's settings. Start screen and address share one form: `play=dutch&length=5`."""

from dataclasses import replace

from bgcore.errors import BackgammonError, FormatError, excerpt
from bgcore.formats.fields import bad_field, parse_number, parse_switch, unknown_field
from bgcore.language import _, figure, plain_figure, spoken, typed_figure
from bgcore.rules import Game, Settings
from bgcore.rules.settings import OPTIONS, SWITCHES, TAVLA
from bgcore.rules.variant import variant_named
from bgcore.ui.app.addresses import VIEW_KEYS, format_form, parse_form, read_position
from bgcore.ui.app.match import clock
from bgcore.ui.app.match.seats import (
    FRIEND,
    HUMAN,
    DiceSource,
    dice_named,
    opponent_in,
    seats_against,
)
from bgcore.ui.app.match.session import COLOURS, COMPUTER, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form
from bgcore.ui.shared import results
from bgcore.ui.shared.narration import BAR_FIRST
from bgcore.ui.shared.player_names import check_names

NAME_LENGTH = 24
LENGTHS = (1, 3, 5, 7, 0)
OTHER, OTHER_LENGTHS = "other", (9, 11, 13, 15, 17, 21, 25, 50, 100, 2, 4)
TAVLA_GAME = "tavla"
"""On the start screen it is a game. In an address it is the standard game with these options."""
_TAVLA_OPTIONS = {name: "on" if on else "off" for name, on in TAVLA.items()}
_TAVLA_DEFAULTS: Form = {"play": TAVLA_GAME, "length": "5"}
_DEFAULTS: Form = {"play": "standard", "opponent": "beginner", "length": "3"}
_DECIMALS = ("stake", "clock_minutes", "clock_delay")
_KEYS = (
    *("play", "position", "opponent", "length", "dice", "white", "black", "stake"),
    *OPTIONS,
    *("clock", "clock_minutes", "clock_delay"),
    *VIEW_KEYS,
)


def prefers_tavla() -> bool:
    return spoken() in ("tr", "el")


def choices(model: Model, changes: Form) -> Form:
    """The last choices, with these changes. The game and `bar_first` are separate answers."""
    last = parse_form(model.preferences.setup)
    form = _DEFAULTS | last
    try:
        if settings_of(form).is_tavla:
            form = {key: form[key] for key in form if key not in TAVLA} | {"play": TAVLA_GAME}
    except BackgammonError:
        # The choices of a later release, such as a game that this one lacks.
        form = _DEFAULTS.copy()
    if prefers_tavla() and not last:
        form |= _TAVLA_DEFAULTS
    for family, variant in BAR_FIRST.items():
        if form["play"] == variant:
            form |= {"play": family, "bar_first": "on"}
    form |= {key: typed_figure(form[key]) for key in _DECIMALS if key in form}
    form |= changes
    can_play = model.device.has_engine or form["opponent"] == FRIEND
    return form if can_play else form | {"opponent": HUMAN}


def changed(changes: Form, form: Form) -> Form:
    """With what the start screen's form has sent. "Other" stands for the length beside it."""
    changes = changes | form
    other = changes.pop("other_length", str(OTHER_LENGTHS[0]))
    return changes | {"length": other} if changes.get("length") == OTHER else changes


def with_usual_length(before: Form, form: Form) -> Form:
    """Picking Tavla also picks its usual length, unless another has been chosen."""
    picks = form.get("play") == TAVLA_GAME != before["play"]
    return form | _TAVLA_DEFAULTS if picks and before["length"] == _DEFAULTS["length"] else form


def why_unrated(chosen: Form) -> str:
    """Why a match against the computer with these choices could not count, if it could not."""
    session = Session.at(Game.start(settings_of(as_address(chosen))))
    is_manual = chosen.get("dice") == DiceSource.MANUAL.value
    return results.never_rated(replace(session, dice=DiceSource.MANUAL) if is_manual else session)


def changes_to_be_rated(chosen: Form) -> Form:
    """The usual choice in place of each one that keeps a match from counting."""
    usual = _DEFAULTS | (_TAVLA_DEFAULTS if prefers_tavla() else {})
    usual |= {"dice": DiceSource.SEEDED.value}
    return {
        key: usual[key]
        for key in usual
        if key in chosen and why_unrated(usual | {key: chosen[key]})
    }


def as_address(form: Form) -> Form:
    """Those choices, with one name for the rule set, and plain numbers."""
    form = form | {key: plain_figure(form[key]) for key in _DECIMALS if key in form}
    if form["play"] == TAVLA_GAME:
        form |= {"play": "standard", **_TAVLA_OPTIONS}
    game = form["play"]
    variant = BAR_FIRST.get(game, game) if form.get("bar_first") == "on" else game
    return {key: value for key, value in form.items() if key != "bar_first"} | {"play": variant}


def settings_of(form: Form) -> Settings:
    """The settings, all but the stake."""
    return Settings(
        variant_named(form.get("play", "standard")),
        parse_number("length", form.get("length", "0")),
        automatic_doubles=parse_number("automatic_doubles", form.get("automatic_doubles", "0")),
        cube_limit=parse_number("cube_limit", form.get("cube_limit", "0")),
        stake=None,
        **{name: parse_switch(name, form[name]) for name in SWITCHES if name in form},
    )


def new_session(form: Form) -> Session:
    """Raises a BackgammonError that names the field at fault."""
    if unknown := [key for key in form if key not in _KEYS]:
        raise unknown_field(unknown[0], _KEYS)
    if "position" in form:
        return session_at(*read_position(form), form)
    if "play" not in form:
        raise FormatError(
            "bad-address",
            _("The address “{text}” has neither play=… nor position=…"),
            text=excerpt(format_form(form)),
        )
    settings = settings_of(form)
    if not settings.length:
        settings = replace(settings, stake=_decimal(form, "stake"))
    return session_at(Game.start(settings), 0, form)


def session_at(start: Game, bottom: int, form: Form) -> Session:
    """Against the computer, the person takes the side that has the decision."""
    seats = seats_against(form.get("opponent", HUMAN), start.decider)
    dice, timed = dice_named(form.get("dice", "random")), _clock(form, start)
    if opponent_in(seats) != FRIEND and dice is DiceSource.SHARED:
        raise bad_field("dice", dice.value, f"{DiceSource.SEEDED.value}, {DiceSource.MANUAL.value}")
    if opponent_in(seats) == FRIEND:
        if dice is DiceSource.MANUAL or timed or start != Game.start(start.settings):
            raise FormatError(
                "not-with-a-friend",
                _("With a distant friend there is no clock, manual dice or set-up position."),
            )
        dice = DiceSource.SHARED
    players = [_name(form, "white", COLOURS[0]), _name(form, "black", COLOURS[1])]
    own: tuple[int, ...] = (0, 1)
    if seats[0] != seats[1]:
        bottom, own = start.decider, (start.decider,)
        players[bottom], players[1 - bottom] = _name(form, "white", players[bottom]), COMPUTER
    check_names(players)
    return replace(
        Session.at(start, bottom, (players[0], players[1])),
        seats=seats,
        dice=dice,
        own=own,
        clock=timed,
    )


def _clock(form: Form, start: Game) -> clock.Clock | None:
    length = start.settings.length
    if not (parse_switch("clock", form.get("clock", "off")) and length):
        return None
    minutes = _duration(
        form, "clock_minutes", _("Minutes a point"), clock.MINUTES, clock.FEWEST_MINUTES
    )
    delay = _duration(form, "clock_delay", _("Delay"), clock.DELAY, 0)
    # As in tournaments: from a later score, by the mean of the points that the two still need.
    points = max(length - sum(start.score) / 2, 1)
    return clock.Clock.wound(
        round(60 * clock.SECOND * minutes * points), round(clock.SECOND * delay)
    )


def _duration(form: Form, key: str, label: str, usual: int, least: float) -> float:
    value = _decimal(form, key)
    if value is not None and not least <= value <= clock.LONGEST:
        expected = f"{figure(least)} … {clock.LONGEST}"
        raise bad_field(label, form[key], expected)
    return usual if value is None else value


def _name(form: Form, key: str, default: str) -> str:
    return " ".join(form.get(key, "").split()) or default


def _decimal(form: Form, key: str) -> float | None:
    text = form.get(key, "")
    try:
        return float(text) if text.strip() else None
    except ValueError:
        raise bad_field(key, text, _("a number, like 0.50")) from None
