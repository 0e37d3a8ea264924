"""A new match's settings. Start screen and address share one form: `play=dutch&length=5`."""

from dataclasses import replace
from urllib.parse import quote, unquote

from bgcore.engine.levels import LEVELS
from bgcore.errors import FormatError, excerpt
from bgcore.formats import parse_position
from bgcore.formats.fields import bad_field, parse_choice, parse_number, parse_switch, unknown_field
from bgcore.language import _
from bgcore.rules import Game, Match, Settings
from bgcore.rules.match import GameLog
from bgcore.rules.settings import OPTIONS, SWITCHES
from bgcore.rules.variant import variant_named
from bgcore.ui.session import HUMAN, Session

Form = dict[str, str]

OPPONENTS = (HUMAN, *LEVELS)
DICE = ("random", "manual")
NAME_LENGTH = 24
DEFAULTS: Form = {"play": "standard", "opponent": "beginner", "length": "3"}
_KEYS = ("play", "position", "opponent", "length", "dice", "white", "black", "stake", *OPTIONS)


def parse_form(text: str) -> Form:
    # A plus stays a plus, since GNU IDs hold them. A bare name switches that option on.
    pairs = (pair.partition("=") for pair in text.removeprefix("#").split("&") if pair)
    return {unquote(key): unquote(value) if equals else "on" for key, equals, value in pairs}


def format_form(form: Form) -> str:
    return "&".join(f"{key}={quote(value, safe=':,=')}" for key, value in form.items())


def settings_of(form: Form) -> Settings:
    """The settings, all but the stake."""
    return Settings(
        variant_named(form.get("play", "standard")),
        parse_number("length", form.get("length", "0")),
        automatic_doubles=parse_number("automatic_doubles", form.get("automatic_doubles", "0")),
        stake=None,
        **{name: parse_switch(name, form[name]) for name in SWITCHES if name in form},
    )


def new_session(form: Form, identity: str) -> Session:
    """Raises a BackgammonError that names the field at fault."""
    if unknown := [key for key in form if key not in _KEYS]:
        raise unknown_field(unknown[0], _KEYS)
    if "position" in form:
        return session_at(parse_position(form["position"]), form, identity)
    if "play" not in form:
        raise FormatError(
            "bad-address",
            _("The address “{text}” has neither play=… nor position=…"),
            text=excerpt(format_form(form)),
        )
    settings = settings_of(form)
    if not settings.length:
        settings = replace(settings, stake=_stake(form.get("stake", "")))
    return session_at(Game.start(settings), form, identity)


def session_at(start: Game, form: Form, identity: str) -> Session:
    """Against the computer, the person takes the side that has the decision."""
    opponent = OPPONENTS[parse_choice("opponent", form.get("opponent", HUMAN), OPPONENTS)]
    manual = bool(parse_choice("dice", form.get("dice", DICE[0]), DICE))
    players, bottom, own = (
        [_name(form, "white", _("White")), _name(form, "black", _("Black"))],
        0,
        (0, 1),
    )
    if opponent != HUMAN:
        bottom = start.decider
        players[bottom], players[1 - bottom] = _name(form, "white", players[bottom]), _("Computer")
    match = Match(start.settings, (players[0], players[1]), (GameLog(start),))
    session = Session(
        identity, match, None, manual, opponent, bottom, own if opponent == HUMAN else (bottom,)
    )
    return session.with_match(match)


def _name(form: Form, key: str, default: str) -> str:
    return " ".join(form.get(key, "").split()) or default


def _stake(text: str) -> float | None:
    try:
        return float(text) if text.strip() else None
    except ValueError:
        raise bad_field("stake", text, _("a number, like 0.50")) from None
