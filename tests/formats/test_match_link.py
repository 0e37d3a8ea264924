"""A match in a link."""

from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import link_codec, read_record
from bgcore.formats.files import read_match
from bgcore.formats.match_link import MOST_BYTES, pack_match, unpacking
from bgcore.formats.record import to_document
from bgcore.formats.short_actions import expanded, shortened
from bgcore.formats.slices import finish
from bgcore.rules import VARIANTS, Settings
from bgcore.rules.dice import Seed, SharedDice
from tests.games import random_match

SAMPLES = Path(__file__).parent / "samples"
MATCH = random_match(Settings(length=3), 2, 2).with_note(0, 3, "Ω <b> & “more”\n#match=")


def unpacked(text):
    return finish(unpacking(text))


def packed(body):
    return "1" + link_codec.encode(body)


def test_a_link_of_version_1_opens():
    link = (SAMPLES / "match-link-1.txt").read_text("utf-8")
    assert read_match(link) == read_record((SAMPLES / "match-link-1.json").read_bytes())


def test_the_spelling_of_version_1():
    actions = ["roll 3 1", "move 8/5 6/5", "double", "take", "roll 6 2", "move bar/23 6/off"]
    actions += ["roll 6 6", "move", "roll 1 1", "move hand/24 1/off", "roll 4 2", "move 13/7"]
    text = "Chf(double)(take)V~yfZ.0zaJ(move 13/7)"
    assert (shortened(actions), expanded(text)) == (text, actions)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_rule_set_comes_back_whole(name):
    match = random_match(Settings(VARIANTS[name]), 3).with_note(0, -1, "All")
    assert to_document(unpacked(pack_match(match))) == to_document(match)


@pytest.mark.full
def test_real_matches_come_back_whole(reference):
    for path in sorted(reference.glob("matches/*-0[13].*")):
        match = read_match(path.read_bytes())
        assert to_document(unpacked(pack_match(match))) == to_document(match), path.name


def test_a_turn_takes_few_characters():
    assert len(pack_match(MATCH)) < 400 + 4 * sum(log.plays for log in MATCH.games)


def test_nothing_that_dice_came_from_travels():
    secrets = {"seed": Seed("hidden", 0), "shared_dice": SharedDice(1, 2, ("hidden", "hidden"))}
    logs = (replace(log, **secrets) for log in (MATCH.games[0], MATCH.games[0].cut(9)))
    body, _header = link_codec.decode(pack_match(replace(MATCH, games=tuple(logs)))[1:], 10_000)
    assert b"actions" in body
    assert b"hidden" not in body


def test_mail_may_wrap_a_link_and_add_words():
    text = pack_match(MATCH)
    assert read_match(f"See https://x.example/#match={text[:70]}\n> {text[70:]}. Bye!") == MATCH


def test_a_link_cut_anywhere_is_refused():
    text = pack_match(MATCH)
    for end in range(len(text) - 3):
        with pytest.raises(FormatError, match="damaged or cut off"):
            unpacked(text[:end])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (packed(bytes(20 * MOST_BYTES)), "holds too much"),
        ("2" + pack_match(MATCH)[1:], "newer release"),
        (packed(b"[" * 5000), "damaged"),
        (packed(b'{"games":[{"actions":"C?"}]}'), "damaged"),
        (packed(b'{"games":[{"actions":["roll 3 1"]}]}'), "damaged"),
        (
            packed(b'{"format":1,"variant":"standard","length":1,"games":[{"actions":"Ca"}]}'),
            "Game 1",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_gets_its_cause(text, words):
    with pytest.raises(BackgammonError, match=words):
        unpacked(text)


def test_a_match_too_large_for_a_link_is_refused():
    with pytest.raises(FormatError, match="too large for a link"):
        pack_match(MATCH.with_note(0, 1, "x" * MOST_BYTES))
