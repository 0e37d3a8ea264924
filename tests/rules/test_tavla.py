"""Tavla's house rules: no backgammons, a second opening roll, and the winner starts."""

import json
from dataclasses import replace

import pytest

from bgcore.analysis import dice_check
from bgcore.errors import IllegalActionError
from bgcore.formats import format_position, parse_action, parse_position
from bgcore.formats.files import read_match
from bgcore.formats.fingerprint import fingerprint
from bgcore.formats.matches.mat.writer import write_mat
from bgcore.formats.matches.sgf.writer import write_sgf
from bgcore.formats.positions.any_format import write_position
from bgcore.formats.record import read_record, to_document, write_record
from bgcore.formats.transcription import Transcription, parse_line
from bgcore.rules import VARIANTS, Match, Phase, Settings, apply, scoring
from bgcore.rules.settings import TAVLA
from tests.friend.pair import played
from tests.games import random_match

TO_FIVE = Settings(length=5, **TAVLA)


def after(start, *actions):
    for action in map(parse_action, actions):
        start = start.apply(action) if isinstance(start, Match) else apply(start, action)
    return start


@pytest.mark.parametrize(("rule", "points"), [("", 3), (":backgammons=off", 2)])
def test_a_backgammon_counts_as_a_gammon_on_the_board_and_resigned(rule, points):
    game = parse_position(f"standard:1:23,6x14:21:cube=off{rule}")
    assert after(game, "move 1/off").result.points == points
    losing = parse_position(f"standard:23,6x14:1:cube=off{rule}")
    assert max(scoring.resignations(losing)) == points
    assert after(losing, "resign 3", "accept").result.points == points


def test_the_opening_throw_only_decides_who_starts_and_nobody_doubles_first():
    settings = Settings(reroll_opening=True, automatic_doubles=2)
    match = after(Match(settings), "roll 4 4", "roll 2 5")
    assert (match.game.turn, match.game.dice, match.game.cube.value) == (1, None, 2)
    with pytest.raises(IllegalActionError, match="No doubling before the opening roll"):
        after(match, "double")
    game = after(match, "roll 6 6").game
    assert (game.phase, game.turn, game.dice, game.cube.value) == (Phase.MOVE, 1, (6, 6), 2)


def test_a_throw_for_the_start_is_no_acey_deucey():
    settings = Settings(VARIANTS["acey-deucey"], stake_doubles=True, reroll_opening=True)
    assert after(Match(settings), "roll 1 2").game.stakes == 1
    assert after(Match(settings), "roll 1 2", "roll 1 2").game.stakes == 2


@pytest.mark.parametrize(("opening", "winner"), [("roll 3 1", 1), ("roll 1 3", 0)])
def test_the_winner_starts_the_next_game_with_both_dice(opening, winner):
    match = after(Match(Settings(winner_starts=True)), opening, "resign 1", "accept").next_game()
    with pytest.raises(IllegalActionError, match="No doubling before the opening roll"):
        after(match, "double")
    for roll, dice in (("roll 2 2", (2, 2)), ("roll 1 6", (6, 1)), ("roll 6 1", (6, 1))):
        assert (after(match, roll).game.turn, after(match, roll).game.dice) == (winner, dice)


def test_records_and_position_texts_keep_the_rules():
    match = random_match(TO_FIVE, 1, games=9)
    assert len(match.games) > 2
    assert read_record(write_record(match)) == match
    game = match.games[0].entries[9].after
    assert parse_position(format_position(game), game.turn) == game
    stated = to_document(match)
    stated["games"][1]["score"] = list(match.games[1].start.score)
    assert read_record(json.dumps(stated)) == match


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_a_record_names_a_house_rule_only_where_it_is_used(variant):
    """An earlier release refuses what it does not know, and so plays all else with a friend."""
    usual = Settings(variant, 5)
    assert not to_document(Match(usual))["options"].keys() & TAVLA.keys() - {"cube"}
    for name, value in TAVLA.items():
        options = to_document(Match(replace(usual, **{name: value})))["options"]
        assert options.get(name) == (value if usual.applies(name) else None)


@pytest.mark.parametrize("write", [write_mat, write_sgf])
def test_an_export_names_the_rules_that_it_lacks_and_keeps_plays_and_score(write):
    match = random_match(TO_FIVE, 1, games=9)
    export = write(match)
    for rule in ("backgammon counts as a gammon", "starter rolls again", "winner starts"):
        assert any(rule in sentence for sentence in export.left_out)
    read = read_match(export.text.encode())
    assert (read.score, fingerprint(read)) == (match.score, fingerprint(match))


@pytest.mark.parametrize(("kind", "lost"), [("text", 0), ("xgid", 3), ("gnuid", 3)])
def test_an_id_names_the_rules_that_it_lacks(kind, lost):
    left_out = write_position(Match(TO_FIVE).game, kind).left_out
    assert sum("a gammon" in each or " start" in each for each in left_out) == lost


def test_a_transcription_takes_the_throw_alone_and_then_any_roll():
    lines = ["13", "66: 24/18(2) 13/7(2)", "resign 2", "13: 8/5 6/5"]
    sheet = Transcription((Match(TO_FIVE),)).changed(0, 0, *map(parse_line, lines))
    assert (sheet.misfit, sheet.match.score) == (None, (0, 2))
    assert sheet.match.games[1].entries[-1].player == 1


def test_distant_friends_play_it_with_dice_that_can_be_checked():
    host, guest = played(replace(TO_FIVE, length=3))
    match = host.match
    assert match == guest.match
    assert match.settings.is_tavla
    assert match.games[1].entries[0].player == match.games[0].game.result.winner
    assert all(each.checked == each.rolls for each in dice_check.verify(match))
    assert dice_check.altered_game(match) is None
