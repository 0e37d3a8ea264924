import json

import pytest

from bgcore.analysis.review.match_review import moments
from bgcore.analysis.search.filters import Filter
from bgcore.analysis.search.finder import Finder
from bgcore.analysis.search.index import Index, IndexColumns, Row, indexing, row_at
from bgcore.analysis.search.pattern import Pattern, format_pattern, parse_pattern
from bgcore.errors import BackgammonError
from bgcore.formats import format_position, parse_position
from bgcore.formats.slices import finish
from bgcore.rules import VARIANTS, Settings
from tests.games import random_match

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


def index_of(*positions):
    rows = (Row((0, number), parse_position(each)) for number, each in enumerate(positions))
    return finish(indexing(rows))


def found(index, **form):
    finder = Finder(Filter(form), IndexColumns)
    finder.add(index)
    return [hit.moment[1] for hit in finish(finder.first(99))]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_an_index_gives_back_every_position_after_it_was_stored(variant):
    match = random_match(Settings(variant, length=5), 1)
    rows = [row_at(match, *moment) for moment in moments(match)][1:]
    index = finish(indexing(rows))
    columns = IndexColumns(Index.read(json.loads(json.dumps(index.document()))))
    read = {moment: columns.position(row) for row, moment in enumerate(columns.moments())}
    assert read == {row.moment: format_position(row.game) for row in rows}


def test_a_pattern_means_at_least_so_many_and_x0_none():
    index = index_of("standard:20x2:8", "standard:20x3:6", "standard:20:8", "standard:bar,20x2:7")
    assert found(index, pattern="20x2:6x0") == [0, 3]
    assert found(index, pattern="20x2") == found(index, pattern="20x2:") == [0, 1, 3]
    assert found(index, pattern=":8") == [0, 2]
    assert found(index, pattern="BAR 20 × 2 : 7") == [3]
    assert found(index, pattern="barx0,20x2:") == [0, 1]
    assert format_pattern(parse_pattern("6x0 20x2,bar:")) == "bar,20x2,6x0:"
    assert format_pattern(Pattern()) == ""


def test_like_counts_the_checkers_that_stand_elsewhere_and_puts_the_closest_first():
    one, three = (
        START.replace("24x2", "24,21", 1),
        "standard:24x2,13x5,8x2,6x4,5x2:24x2,13x4,8x4,6x5",
    )
    index = index_of(three, "standard:6x15:6x15", one, START)
    assert found(index, like=START) == [3, 2, 0]
    assert found(index, like=START, within="2") == [3, 2]


def test_a_position_that_nobody_decided_has_no_loss():
    assert found(index_of(START), size="right") == found(index_of(START), min_loss="0") == []


def test_the_score_and_the_lead_are_the_movers_whoever_that_is():
    game = parse_position("standard:6x2:6x5:length=7:score=3-5:offer=double", 1)
    index = finish(indexing([Row((0, 0), game)]))
    assert found(index, mover_away="4", opponent_away="2", min_lead="18", max_lead="+18") == [0]
    assert found(index, mover_away="2") == found(index, max_lead="−1") == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pattern", "20x2:6:1", "is not a pattern"),
        ("pattern", "25x2", "names no checkers"),
        ("pattern", "6x16", "16 checkers"),
        ("dice", "71", "“dice” cannot be “71”"),
        ("mover_away", "300", "“away” cannot be “300”"),
        ("min_loss", "nan", "is not a loss"),
        ("min_loss", "1e999", "is not a loss"),
        ("min_lead", "ten", "is not a whole number"),
        ("theme", "luck", "“theme” cannot be “luck”"),
        ("like", "hello", "is not a position"),
    ],
)
def test_a_filter_that_cannot_be_read_names_the_cause(name, text, cause):
    with pytest.raises(BackgammonError, match=cause):
        Filter({name: text})


@pytest.mark.parametrize("part", ["board", "facts", "sources"])
def test_a_damaged_index_is_named_and_gives_no_result(part):
    index = index_of(START)
    damaged = index._replace(**{part: getattr(index, part)[:-6]})
    finder = Finder(Filter({"pattern": "6"}), IndexColumns)
    finder.add(damaged)
    assert (finish(finder.first(1)), finder.damaged) == ([], [damaged])
