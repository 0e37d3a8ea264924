"""Damaged input is refused with our own errors, or else gives something that we can write."""

import random
import re

import pytest

from bgcore.errors import BackgammonError
from bgcore.formats import parse_position, write_position
from bgcore.formats.files import match_warnings, read_match, read_source, write_match
from bgcore.rules import Game
from tests.formats.matches import CLUB, RECORD, START, results

_POSITION = f"{START}:cube=2:owner=mover:offer=double:length=7:score=6-2"
SOURCES = [
    CLUB,
    RECORD,
    *(
        write_match(read_match(text), kind).text
        for text in (CLUB, RECORD)
        for kind in ("mat", "sgf")
    ),
    *(write_position(parse_position(_POSITION), kind).text for kind in ("text", "xgid", "gnuid")),
]
PIECES = [
    *'()[]{};:/\\"*-?,\n\t\x00é²٣0123456789',
    *("9" * 40, "9" * 5000, "-1", "1e999", "null", "true", "[]", "{}", "\\ud800", " " * 30),
    *("Wins 3 points", "Beavers => 4", "Drops", "Resigns", "66:", "bar/off", "0/25", "Game 1\n"),
    *("W[double]", ";B[take]", "AE[a:y]", "CV[0]", "CP[b]", "PL[B]", "DI[66]", "RE[B+0]"),
]


def damaged(chance):
    parts = re.findall(r"\w+|\s+|.", chance.choice(SOURCES))
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        span = chance.choice([1, 1, 2, 5, 20])
        parts[at : at + chance.choice([0, 1, span])] = chance.choice(
            [
                [""],
                [chance.choice(PIECES)],
                parts[other : other + span],
                [str(chance.randrange(27))],
            ]
        )
    data = bytearray("".join(parts).encode())
    if data and chance.random() < 0.1:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


@pytest.mark.parametrize("count", [600, pytest.param(30_000, marks=pytest.mark.full)])
def test_a_seeded_fuzz_raises_only_our_own_errors(count):
    opened = 0
    for seed in range(count):
        try:
            source = read_source(damaged(random.Random(seed)))
        except BackgammonError:
            continue
        opened += 1
        if isinstance(source, Game):
            assert parse_position(write_position(source, "text").text).position == source.position
            continue
        again = read_match(write_match(source, "json").text)
        assert (results(again), match_warnings(again)) == (results(source), match_warnings(source))
        for kind in ("mat", "sgf"):
            assert write_match(source, kind).text
    assert count / 5 < opened < count * 4 / 5
