"""FIBS board lines. Those with the names `gnubg` and `root` are as GNU Backgammon 1.07 writes."""

import pytest

from bgcore.errors import BackgammonError
from bgcore.formats import format_position, parse_position
from bgcore.formats.positions.fibs import format_fibs
from bgcore.rules import VARIANTS, Phase, Settings
from tests.games import random_match

START = "24x2,13x5,8x3,6x5"
BOARD = "0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0"
OPENING = f"board:gnubg:root:3:0:0:{BOARD}:-1:4:1:4:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1"
SPLIT = "0:-2:0:0:0:0:5:0:3:0:0:1:-5:4:0:0:0:-3:0:-5:0:0:0:1:1:0"
SPLIT_SIDE = "24,23,13x4,11,8x3,6x5"


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (OPENING, f"standard:{START}:{START}:41:length=3"),
        (
            "board:gnubg:root:3:0:1:-1:2:3:1:2:2:2:0:0:2:0:0:0:-1:0:0:0:1:0:0:0:-2:-2:-3:-6:0"
            ":-1:2:5:2:5:4:1:0:0:1:-1:0:25:0:0:0:0:0:0:0:1",
            "standard:bar,12,4x2,3x2,2x3,1x6:17,9x2,6x2,5x2,4x2,3,2x3,1x2:52"
            ":cube=4:owner=opponent:length=3:score=0-1",
        ),
        (
            f"board:root:gnubg:5:1:2:{SPLIT}:1:0:0:0:0:2:1:0:1:1:-1:0:25:0:0:0:0:0:0:0:1",
            f"standard:{SPLIT_SIDE}:{START}:cube=2:owner=mover:offer=double:length=5:score=1-2",
        ),
        (
            f"board:gnubg:root:0:0:0:{SPLIT}:-1:0:0:0:0:2:1:0:1:1:-1:0:25:0:0:0:0:0:0:0:1",
            f"standard:{START}:{SPLIT_SIDE}:cube=2:owner=opponent:offer=beaver:beavers=on",
        ),
        (
            f"board:gnubg:root:2:0:1:{SPLIT}:-1:6:5:6:5:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0",
            f"standard:{START}:{SPLIT_SIDE}:65:length=2:score=0-1:crawford=game",
        ),
        (
            f"board:gnubg:root:2:0:1:{SPLIT}:-1:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:1:1",
            f"standard:{START}:{SPLIT_SIDE}:length=2:score=0-1",
        ),
        (
            f"board:gnubg:root:7:1:3:{SPLIT}:1:3:1:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1",
            f"standard:{SPLIT_SIDE}:{START}:31:length=7:score=3-1",
        ),
        (
            f"board:root:gnubg:7:3:1:{SPLIT}:-1:0:0:0:0:1:1:1:1:1:-1:0:25:0:0:0:0:0:0:0:1",
            f"standard:{START}:{SPLIT_SIDE}:offer=double:length=7:score=1-3",
        ),
        # FIBS gives the player's score first, whoever is on turn.
        (
            f"board:You:anna:5:1:2:{SPLIT}:-1:0:0:6:2:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0",
            f"standard:{START}:{SPLIT_SIDE}:62:length=5:score=2-1",
        ),
        (
            f"board:You:anna:9999:0:0:{SPLIT}:-1:6:2:0:0:2:1:0:0:-1:1:25:0:0:0:0:0:2:0:0:0",
            f"standard:{START}:{SPLIT_SIDE}:62:cube=2:owner=mover",
        ),
        (
            f"board:You:anna:5:1:2:{SPLIT}:1:0:0:0:0:1:1:1:1:1:-1:0:25:0:0:0:0:0:0:0:0",
            f"standard:{START}:{SPLIT_SIDE}:offer=double:length=5:score=2-1",
        ),
        (
            f"board:You:anna:5:1:2:{SPLIT}:1:0:0:0:0:2:0:0:0:1:-1:0:25:0:0:0:0:0:0:0:0",
            f"standard:{SPLIT_SIDE}:{START}:cube=2:owner=mover:offer=double:length=5:score=1-2",
        ),
    ],
)
def test_a_line_gives_its_position(line, text):
    assert format_position(parse_position(line)) == text


@pytest.mark.parametrize(
    "text",
    [
        f"\0{OPENING}\r\n",
        f"What now? {OPENING} Thanks.",
        f"https://example.org/#position={OPENING.replace(':', '%3A')}",
        OPENING.replace("root", "xgid"),
        OPENING.replace("root", "dutch"),
        OPENING.replace("root", "Jürgen van Dijk"),
    ],
)
def test_it_is_found_amid_other_text_and_with_any_names(text):
    assert parse_position(text) == parse_position(OPENING)


def test_an_xgid_may_be_labelled_as_a_board():
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:2:0:10"
    assert parse_position(f"Board: {xgid}") == parse_position(xgid)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (OPENING[:60], "bad-fibs"),
        (f"{OPENING}:0", "bad-fibs"),
        (OPENING.replace(":4:1:4:1:", ":7:1:7:1:"), "bad-dice"),
        (OPENING.replace(":4:1:4:1:1:", ":4:1:4:1:3:"), "bad-field"),
        (OPENING.replace(":1:-1:0:25:", ":0:-1:0:25:"), "bad-field"),
        (OPENING.replace(":5:0:3:", ":6:0:3:"), "too-many-checkers"),
        (OPENING.replace("root:3:0:0", "root:3:3:0"), "match-over"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, code):
    with pytest.raises(BackgammonError) as refusal:
        parse_position(line)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "settings",
    [Settings(length=3), Settings(beavers=True), Settings(VARIANTS["hypergammon"], length=3)],
)
def test_what_is_written_reads_back(settings):
    for log in random_match(settings, 1, games=3).games:
        for game in (entry.before for entry in log.entries):
            if game.phase not in (Phase.OPENING, Phase.RESIGNED):
                read = parse_position(format_fibs(game))
                assert (format_position(read), read.settings) == (format_position(game), settings)
