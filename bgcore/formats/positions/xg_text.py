"""The rollouts in the English text that eXtreme Gammon copies below an XGID."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bgcore.errors import BackgammonError
from bgcore.formats.notation import format_play, parse_play
from bgcore.formats.positions.decision import positions_of
from bgcore.formats.positions.text import format_position
from bgcore.formats.xg_rollouts import XgRollouts, united
from bgcore.rules import Game, Phase, Turn
from bgcore.rules.hops import resolve
from bgcore.rules.xg_rollout import XgRollout

_LONGEST = 20_000
_FIGURE = r"([-+]?\d{1,3}[.,]\d{1,6})"
_MARKS = "¹²³⁴⁵⁶⁷⁸⁹"
_PLAY = re.compile(
    rf"^ *\d+\. Rollout(\S?) ++(.{{1,60}}?) +eq: ?{_FIGURE}.*((?:\n.*[%±].*){{0,3}})",
    re.MULTILINE,
)
_CUBE_LINES = {"roll": "No (?:re)?double", "double": "(?:re)?double/(?:Take|Beaver)"}
_CUBE_INTERVALS = {"roll": "No (?:re)?double", "double": "(?:re)?double"}
_CHANCES = re.compile(rf"{_FIGURE}% \(G: ?{_FIGURE}% B: ?{_FIGURE}%\)")
_LEVELS = r"moves(?:: ([^,\n]{1,20}),| and) cube decisions: ([^\n]{1,20})"


def rollouts_in(text: str, game: Game) -> XgRollouts:
    """What cannot be read is passed over, since the text itself is kept as the note."""
    text = text[:_LONGEST]
    if "Rollout" not in text:
        return ()
    return united(_plays(text, game) if game.dice else _cube(text, game))


def _plays(text: str, game: Game) -> Iterator[XgRollout]:
    assert game.dice
    for mark, play, equity, below in _PLAY.findall(text):
        with suppress(BackgammonError):
            turn = resolve(Turn.begin(game.position, game.dice), parse_play(play))
            shares = [[_number(each) / 100 for each in side] for side in _CHANCES.findall(below)]
            chances = (*shares[0], *shares[1][1:]) if len(shares) == 2 else ()
            yield _run(text, mark)._replace(
                position=format_position(game),
                action=format_play(turn.steps),
                equity=_number(equity),
                interval=_number(_first(f"± ?{_FIGURE}", below)),
                chances=tuple(round(each, 4) for each in chances),
            )


def _cube(text: str, game: Game) -> Iterator[XgRollout]:
    if "Analyzed in Rollout" not in text or game.phase not in (Phase.ROLL, Phase.DOUBLED):
        return
    for action, label in _CUBE_LINES.items():
        if equity := _first(rf"^ *{label}: *{_FIGURE}", text):
            interval = _first(rf"Confidence {_CUBE_INTERVALS[action]}: *± ?{_FIGURE}", text)
            (position,) = positions_of(game)
            yield _run(text, "")._replace(
                position=position, action=action, equity=_number(equity), interval=_number(interval)
            )


def _run(text: str, mark: str) -> XgRollout:
    """The trials and settings, from the footnote with this mark."""
    footnote = _first(
        rf"^ *{re.escape(mark)} *+(\d{{1,9}} Games rolled.*(?:\n *+[^\s{_MARKS}].*)*)", text
    )
    levels = [
        (plays or cube.strip(), cube.strip())
        for plays, cube in re.findall(f"(?i){_LEVELS}", footnote)
    ]
    first, later = (levels[0], levels[-1]) if levels else (("", ""), ("", ""))
    first_turns = int(_first(r"First (\d{1,3}) moves", footnote) or 0)
    return XgRollout(
        trials=int(_first(r"(\d+)", footnote) or 0),
        play_level=later[0],
        cube_level=later[1],
        first_turns=first_turns,
        first_play_level=first[0] if first_turns else "",
        first_cube_level=first[1] if first_turns else "",
        truncation=int(_first(r"Truncat\w+ \w+ (\d{1,3})", footnote) or 0),
        seed=int(_first(r"Dice Seed: *(\d{1,10})", footnote) or 0),
        variance_reduction="with Variance Reduction" in footnote,
    )


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return found[1] if found else ""


def _number(figure: str) -> float:
    return float(figure.replace(",", ".") or 0)
