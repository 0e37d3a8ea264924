import pytest

from bgcore.errors import FormatError
from bgcore.formats import format_position
from bgcore.formats.files import match_warnings
from bgcore.formats.transcription import (
    Transcription,
    format_line,
    parse_line,
    read_transcription,
    transcription_document,
)
from bgcore.rules import VARIANTS, Match, Settings
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION, versions

GAME = ("31: 8/5 6/5", "64: 24/14", "52: 13/11* 13/8", "43: bar/21 13/10", "double", "pass")
STORED = """{"transcription": 1, "id": "a1", "lines": ["13: 8/5 6/5", "65: 13/9 illegal", "wins 2"],
 "heading": {"format": 1, "variant": "standard", "length": 5, "players": ["Al", "Bo"],
 "games": []}}"""


def typed(*texts, variant="standard", **settings):
    empty = Transcription((Match(Settings(VARIANTS[variant], **settings)),))
    return empty.changed(0, 0, *map(parse_line, texts))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((each, "31: 8/5 6/5") for each in ("31 8/5 6/5", " 3-1 : 8/5, 6/5", "3 1:8-5 6-5")),
        ("66", "66:"),
        ("11: Bar/24 6/5*(2) 2/OFF illegal", "11: bar/24 6/5 6/5 2/off illegal"),
        *((each, "double") for each in ("d", "Doubles", "redouble")),
        *((each, "pass") for each in ("P", "pass", "passes", "Drops")),
        ("Resigns2", "resign 2"),
        ("win", "wins"),
    ],
)
def test_a_line_as_typed(text, line):
    assert format_line(parse_line(text)) == line


@pytest.mark.parametrize("text", ["", "3", "37", "13/8", "24/13", "311", "31: 8/", "resign 4"])
def test_what_is_no_turn_is_refused(text):
    with pytest.raises(FormatError):
        parse_line(text)


def test_one_game_follows_another_and_the_first_die_is_player_0s():
    match = typed(*GAME, "22", "56: 24/13", length=3).match
    assert (match.score, len(match.games), match.games[1].entries[-1].player) == ((1, 0), 2, 1)


def test_a_correction_keeps_what_follows_and_marks_the_first_misfit():
    wrong = typed(*GAME).changed(1, 2, parse_line("63: 24/15"))
    assert (len(wrong.lines), wrong.fitting) == (6, 3)
    assert "no checker on the bar" in str(wrong.misfit)
    later = wrong.changed(5, 6, parse_line("take"))
    assert (later.fitting, str(later.misfit)) == (3, str(wrong.misfit))
    right = wrong.changed(1, 2, parse_line(GAME[1]))
    assert (right.misfit, right.match) == (None, typed(*GAME).match)


def test_a_forgotten_turn_can_be_put_in_and_one_too_many_taken_out():
    short = typed(*GAME).changed(1, 2)
    assert short.misfit
    assert short.changed(1, 1, parse_line(GAME[1])) == typed(*GAME)


def test_an_illegal_play_stands_only_where_it_is_said_to():
    assert typed("31: 8/4 6/5").fitting == 0
    assert match_warnings(typed("31: 8/4 6/5 illegal").match) == [
        "Game 1, move 1: White plays 3-1 illegally: 8/4 6/5."
    ]
    assert not match_warnings(typed("31: 8/5 6/5 illegal").match)


@pytest.mark.parametrize(("line", "score"), [("resign 2", (4, 0)), ("wins 3", (0, 6))])
def test_either_side_may_resign(line, score):
    assert typed(GAME[0], "double", "take", line).match.score == score


def test_a_named_double_is_typed_like_a_roll():
    done = typed("21: hand/23 hand/24", "66: hand/19(4)", variant="acey-deucey")
    assert format_position(done.match.game) == "acey-deucey:handx9,24,23,19x4:handx15"
    assert typed("21: hand/23 hand/24", "65: hand/14", variant="acey-deucey").fitting == 1


def test_another_length_keeps_the_lines():
    long = typed(*GAME, "31: 8/5 6/5", length=1)
    assert "match is over" in str(long.misfit)
    assert long.headed(Match(Settings(length=3))).misfit is None


def test_format_1_is_read_and_written():
    (version,) = versions(TRANSCRIPTION.parse(STORED))
    transcription = read_transcription(version.heading, version.lines)
    assert (transcription.match.score, transcription.match.players) == ((0, 2), ("Al", "Bo"))
    assert read_transcription(**transcription_document(transcription)) == transcription
