"""Backgammon Galaxy's money games, which it writes as matches."""

from dataclasses import replace

import pytest

from bgcore.formats import read_record, write_record
from bgcore.formats.files import match_warnings, read_match, write_match
from bgcore.formats.matches.galaxy import corrected, may_be_money_game
from bgcore.rules import Settings

SITE = "BackgammonGalaxy"
OPENING = "  1) 31: 8/5 6/5                 42: 8/4 6/4\n"
LAST_CHECKER = "; Set Pos=-A-----------o------------/0\n  1) 21: 1/0\n"
GAMES = {
    "passed": (OPENING + "  2)  Doubles => 2                Drops\n      Wins 1 point\n", 1),
    "resigned": (OPENING + "  2) 65: 24/13                   Losses 1 point\n", 1),
    "gammon without a double": (LAST_CHECKER + "      Wins 1 point\n", 1),
    "beavered": (
        OPENING + "  2)  Doubles => 2                Beavers => 4\n"
        "  3) 65: 24/13                   Losses 8 point\n",
        8,
    ),
}


def exported(rows, length=16, site=SITE, score=0):
    return (
        f'; [Site "{site}"]\n; [Match ID "77"]\n; [Crawford "On"]\n; [CubeLimit "1024"]\n\n'
        f"{length} point match\n\n Game 1\n ann : {score}                         bob : 0\n{rows}"
    )


def as_a_match(rows, **fields):
    """As release 83f64e7 stored it, which took the file at its word."""
    match = read_match(exported(rows, site="", **fields))
    return read_record(write_record(replace(match, details=match.details._replace(site=SITE))))


@pytest.mark.parametrize("game", GAMES)
def test_it_is_a_money_game_with_the_jacoby_rule_and_the_tables_limit(game):
    rows, points = GAMES[game]
    match = read_match(exported(rows))
    assert match.settings == Settings(jacoby=True, beavers=game == "beavered", cube_limit=16)
    assert (match.score, match_warnings(match)) == ((points, 0), [])
    assert read_record(write_record(match)) == match == read_match(write_match(match, "mat").text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("length", [4, 8, 16])
def test_a_stored_one_becomes_what_its_file_gives(game, length):
    stored = as_a_match(GAMES[game][0], length=length)
    assert stored.settings.length == length
    assert may_be_money_game(stored.details.site, length)
    assert corrected(stored) == read_match(exported(GAMES[game][0], length))


def test_a_stored_one_keeps_its_names_and_notes():
    stored = as_a_match(GAMES["gammon without a double"][0]).renamed(0, "Me")
    match = corrected(stored.with_note(0, 1, "Play").with_note(0, 2, "Result"))
    assert (match.players[0], match.games[0].note_on(1)) == ("Me", "Play\nResult")


@pytest.mark.parametrize(
    "text",
    [
        exported(OPENING, length=7),
        exported(OPENING, site="Galaxy Club"),
        exported(OPENING, score=2),
        exported(GAMES["passed"][0] + " Game 2\n ann : 1      bob : 0\n" + OPENING),
    ],
)
def test_a_real_match_stays_one(text):
    match = read_match(text)
    assert match.settings.length
    assert corrected(match) is match


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
def test_the_sites_id_is_kept(kind):
    match = read_match(write_match(read_match(exported(OPENING, length=7)), kind).text)
    assert match.details.match_id == "77"
