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
from bgcore.ui import clock
from bgcore.ui.session import HUMAN, Session

Form = dict[str, str]

OPPONENTS = (HUMAN, *LEVELS)
DICE = ("random", "manual")
NAME_LENGTH = 24
DEFAULTS: Form = {"play": "standard", "opponent": "beginner", "length": "3"}
_CLOCK = ("clock", "clock_minutes", "clock_delay")
_KEYS = (
    "play",
    "position",
    "opponent",
    "length",
    "dice",
    "white",
    "black",
    "stake",
    *OPTIONS,
    *_CLOCK,
)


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
        settings = replace(settings, stake=_decimal(form, "stake"))
    return session_at(Game.start(settings), form, identity)


def session_at(start: Game, form: Form, identity: str) -> Session:
    """Against the computer, the person takes the side that has the decision."""
    opponent = OPPONENTS[parse_choice("opponent", form.get("opponent", HUMAN), OPPONENTS)]
    manual = bool(parse_choice("dice", form.get("dice", DICE[0]), DICE))
    players, bottom = [_name(form, "white", _("White")), _name(form, "black", _("Black"))], 0
    if opponent != HUMAN:
        bottom = start.decider
        players[bottom], players[1 - bottom] = _name(form, "white", players[bottom]), _("Computer")
    match = Match(start.settings, (players[0], players[1]), (GameLog(start),))
    own = (0, 1) if opponent == HUMAN else (bottom,)
    session = Session(identity, match, None, manual, opponent, bottom, own)
    return replace(session, clock=_clock(form, start)).with_match(match)


def _clock(form: Form, start: Game) -> clock.Clock | None:
    length = start.settings.length
    if not (parse_switch("clock", form.get("clock", "off")) and length):
        return None
    minutes = _duration(form, "clock_minutes", clock.MINUTES, clock.FEWEST_MINUTES)
    delay = _duration(form, "clock_delay", clock.DELAY, 0)
    # As in tournaments: from a later score, by the mean of the points that the two still need.
    points = max(length - sum(start.score) / 2, 1)
    return clock.Clock.wound(
        round(60 * clock.SECOND * minutes * points), round(clock.SECOND * delay)
    )


def _duration(form: Form, key: str, usual: int, least: float) -> float:
    value = _decimal(form, key)
    if value is not None and not least <= value <= clock.LONGEST:
        raise bad_field(key, form[key], f"{least} … {clock.LONGEST}")
    return usual if value is None else value


def _name(form: Form, key: str, default: str) -> str:
    return " ".join(form.get(key, "").split()) or default


def _decimal(form: Form, key: str) -> float | None:
    text = form.get(key, "")
    try:
        return float(text) if text.strip() else None
    except ValueError:
        raise bad_field(key, text, _("a number, like 0.50")) from None
