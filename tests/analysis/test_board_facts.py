import pytest

from bgcore.analysis import board_facts
from bgcore.formats import parse_position
from bgcore.rules import VARIANTS, Phase, Settings
from tests.analysis import recount
from tests.games import random_match


@pytest.mark.parametrize(
    ("position", "count"),
    [
        ("standard:2,1x14:12x15", 0),
        ("standard:7,1x14:19,2x14", 11),
        ("standard:8,1x14:23,2x14", 17),
        ("standard:13,2x14:24,2x14", 3),
        ("standard:6x2,5x2,4,3x2,2x2,1x6:bar,2x14", 11),
        ("standard:4,1x14:barx2,2x13", 12),
        ("dutch:20,hits:10x15", 6),
        ("dutch:14,hits:13x15", 0),
        ("dutch:14,hits:12,7x14", 11),
    ],
)
def test_shots_as_the_books_count_them(position, count):
    board = parse_position(position).position
    assert board_facts.shots(board, board_facts.blots(board)) == recount.shots(board) == count


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_quick_count_of_shots_misses_no_play(variant):
    entries = random_match(Settings(variant), 5).games[0].entries
    boards = [each.before.position.flipped() for each in entries if each.before.phase is Phase.ROLL]
    for board in boards[2:60:9]:
        assert board_facts.shots(board, board_facts.blots(board)) == recount.shots(board)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_quick_count_of_blotting_rolls_misses_no_play(variant):
    entries = random_match(Settings(variant), 5).games[0].entries
    boards = [each.before.position for each in entries if each.before.phase is Phase.ROLL]
    for board in boards[:: len(boards) // 6 + 1]:
        assert board_facts.blotting_rolls(board) == recount.blotting(board)


@pytest.mark.parametrize(
    "position",
    ["standard:6x3,5x2,4x2,3x4,2x4:24x2,6x13", "standard:10x2,8x3,6x4,5x3,3x3:24x2,21x2,6x11"],
)
def test_some_rolls_leave_a_shot_on_the_way_home(position):
    board = parse_position(position).position
    assert 0 < board_facts.blotting_rolls(board) == recount.blotting(board) < 36
