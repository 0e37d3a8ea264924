import random
from collections import Counter
from itertools import pairwise

import pytest

from bgcore.analysis.dice_check import altered_game
from bgcore.formats import write_record
from bgcore.friend import dice
from bgcore.friend.receiving import join, receive_all
from bgcore.friend.seat import invite, rename, say, write
from bgcore.friend.stored import read_seat, seat_document
from bgcore.rules import VARIANTS, Settings
from tests.friend.pair import decide, keys, letter

SEEDS = [*range(6), *(pytest.param(seed, marks=pytest.mark.full) for seed in range(6, 36))]


@pytest.mark.parametrize("seed", SEEDS)
def test_letters_lost_repeated_and_reordered_end_in_the_same_match(seed):
    chance = random.Random(seed)
    settings = Settings(list(VARIANTS.values())[seed % len(VARIANTS)], chance.choice([1, 2, 3]))
    host = invite(keys(f"host {seed}"), settings)
    seats = [host, join(keys(f"guest {seed}"), letter(host))]
    under_way = [[], []]
    for step in range(100_000):
        player = chance.randrange(2)
        seat, waiting, event = seats[player], under_way[player], chance.random()
        if seat.to_act and event < 0.7:
            seat = decide(seat, chance)
        elif waiting and event < 0.8:
            # Most overtake those before them, of which some come many turns late.
            late = chance.randrange(len(waiting)) if chance.random() < 0.4 else -1
            seat, refused = receive_all(seat, [waiting.pop(late)])
            assert refused == []
        elif event < 0.999:
            # None, one or two copies, and now and then to ourselves.
            reader = player if chance.random() < 0.1 else 1 - player
            under_way[reader] += [write(seat, by_relay=chance.random() < 0.3)] * chance.randrange(3)
        else:
            seat = read_seat(seat_document(rename(say(seat, f"At {step}"), f"Player {step}")))
        seats[player] = seat
        if all(seat.over for seat in seats):
            break
    host, guest = (receive_all(seats[i], [letter(seats[1 - i], by_relay=True)])[0] for i in (0, 1))
    assert host.match.winner is not None
    assert write_record(host.match) == write_record(guest.match)
    assert [text for _own, text in host.conversation] == [text for _, text in guest.conversation]
    assert altered_game(host.match) is None


def chi_square(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("same_host", [False, True])
def test_over_100000_shared_rolls_are_uniform_and_independent(same_host):
    rolls = []
    for match in range(7):
        first, second = (
            dice.chain(f"host {0 if same_host else match}"),
            dice.chain(f"guest {match}"),
        )
        rolls += map(dice.rolled, zip(first[1:], second[1:], strict=True))
    assert len(rolls) > 100_000
    # Fair dice pass each bound 999 times in 1,000.
    assert chi_square(Counter(rolls), 36) < 66.6
    assert chi_square(Counter(list(pairwise(rolls))[::2]), 36**2) < 1458
