"""Reads the .match replays of bgammon.org. Its player 1 is our player 0."""

import re
from datetime import UTC, datetime

from bgcore.errors import FormatError
from bgcore.formats.foreign import variant_called
from bgcore.formats.intake import check_games
from bgcore.formats.matches.transcript import (
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Played,
    Transcript,
    unread,
)
from bgcore.formats.notation import parse_play
from bgcore.formats.slices import Slices
from bgcore.rules import BAR, Double, Pass, Take
from bgcore.rules.match import Details

SIGNATURE = r"i(?:[^\S\n]++[0-9]{1,10}+)(?:[^\S\n]++\S++){2}(?:[^\S\n]++[0-9]{1,4}+){6}[^\S\n]*+$"
"""`i TIME NAME1 NAME2 LENGTH SCORE1 SCORE2 WINNER POINTS VARIANT` opens a game."""

_OPENING = re.compile(SIGNATURE, re.IGNORECASE)
_VARIANTS = {"0": "Backgammon", "1": "bgammon.org Acey-deucey", "2": "Tabula"}
_LINES_A_SLICE = 500

Lines = list[list[str]]
"""The words of each line."""


def split_matches(text: str) -> Slices[list[Lines]]:
    matches: list[Lines] = []
    games = 0
    for number, line in enumerate(text.split("\n")):
        words = line.lstrip("> ").split()
        if _OPENING.fullmatch(" ".join(words)):
            games += 1
            check_games(games)
            if not matches or words[2:5] != matches[-1][0][2:5] or words[5:7] == ["0", "0"]:
                matches.append([])
            matches[-1].append(words)
        elif matches and words[1:] and words[0] in ("1", "2"):
            matches[-1].append(words)
        if number % _LINES_A_SLICE == 0:
            yield
    return matches


def read_bgammon(lines: Lines) -> Slices[Transcript]:
    _mark, time, first, second, length, *_result, variant = lines[0]
    games: list[GameTranscript] = []
    for words in lines:
        if words[0].lower() == "i":
            first_score, second_score, winner, points = map(int, words[5:9])
            outcome = Outcome(winner - 1, points or None) if winner in (1, 2) else None
            games.append(GameTranscript((first_score, second_score), outcome=outcome))
            yield
        elif words[1].lower() == "t":
            games[-1].outcome = games[-1].outcome or Outcome(2 - int(words[0]), None)
        else:
            games[-1].events += _events(int(words[0]) - 1, " ".join(words[1:]).lower())
    day = datetime.fromtimestamp(int(time), UTC).date().isoformat() if int(time) else ""
    details = Details(date=day, site="bgammon.org")
    rules = variant_called(_VARIANTS.get(variant, variant))
    return Transcript(rules, int(length), (first, second), {}, details, games)


def _events(player: int, text: str) -> list[Event]:
    if found := re.fullmatch("d ([0-9]{1,9}) ([01])", text):
        answer = Take() if found[2] == "1" else Pass()
        return [Cubed(player, Double(), int(found[1])), Cubed(1 - player, answer)]
    found = re.fullmatch("r ([1-6])-([1-6])( .*)?", text)
    if not found:
        return [unread(text)]
    played, play = Played(player, (int(found[1]), int(found[2]))), found[3] or ""
    if player:
        # Both sides' points are written in the first player's numbering.
        play = re.sub(r"\b[0-9]{1,2}\b", lambda point: str(BAR - int(point[0])), play)
    try:
        return [played._replace(hops=parse_play(play))]
    except FormatError:
        return [unread(text), played]
