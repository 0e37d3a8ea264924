from dataclasses import replace

from bgcore.analysis.dice_check import commitment, roll_counts, verify
from bgcore.rules.dice import Seed, throw
from tests.analysis.seeded import seeded_match


def test_the_commitment_is_the_plain_sha_256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_honest_dice():
    assert verify(seeded_match("s")) == ((8, commitment("s"), 8, ()),)


def test_an_opening_roll_given_to_the_wrong_side_is_caught():
    honest = throw("s", 0)
    (check,) = verify(seeded_match("s", typed=[honest[::-1]]))
    assert check.mismatches == ((0, honest[::-1], honest),)


def test_rolls_before_the_seed_took_over_are_not_checked():
    match = seeded_match("s", typed=[(1, 1), (2, 2), (2, 1)])
    assert len(verify(match)[0].mismatches) == 3
    (check,) = verify(match.with_log(replace(match.games[0], seed=Seed("s", 3))))
    assert (check.rolls, check.checked, check.mismatches) == (8, 5, ())


def test_roll_counts():
    log = seeded_match("s", 4, [(4, 4), (1, 3), (2, 2), (6, 1)]).games[0]
    assert roll_counts(log) == ((1, 1, (0, 2, 0, 0, 0, 0)), (2, 0, (2, 0, 1, 0, 0, 1)))
