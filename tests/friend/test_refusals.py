"""Each bad link gets its sentence. A seat is a frozen value, so a refusal changes nothing."""

import base64
import json
import random
import zlib
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgcore.friend import dice, links
from bgcore.friend.letters import Mark, letter_document
from bgcore.friend.receiving import join, receive
from bgcore.friend.refusals import LinkError
from bgcore.friend.seat import invite
from bgcore.rules import Settings
from tests.friend.pair import exchanges, introduced, keys, letter, link, take_turn


@pytest.fixture(scope="module")
def midgame():
    """A reader, the friend who has just played, and that friend's letters so far."""
    seats = introduced(Settings(length=5, cube=False))
    sent = list(islice(exchanges(seats), 9))
    writer = sent[-1][0]
    letters = [links.unpack(text).letter for by, text in sent if by == writer]
    return seats[1 - writer], seats[writer], letters


def code(function, *arguments):
    with pytest.raises(LinkError) as refused:
        function(*arguments)
    assert str(refused.value).endswith(".")
    return refused.value.code


def telling(letter, **fields):
    return letter._replace(log=letter.log._replace(**fields))


def packed(body):
    return "1." + base64.urlsafe_b64encode(bytes(64) + zlib.compress(body)).decode().rstrip("=")


def test_repeated_stale_and_own(midgame):
    reader, _friend, letters = midgame
    reader = receive(reader, letters[-1])
    assert code(receive, reader, letters[-1]) == "repeated"
    assert {code(receive, reader, each) for each in letters[:-1]} == {"stale"}
    assert code(receive, reader, letter(reader)) == "own"


def test_an_invitation_opened_again():
    host = invite(keys("host 0"), Settings(length=5), "North")
    assert code(receive, host, letter(host)) == "own"
    assert code(receive, join(keys("b"), letter(host)), letter(host)) == "repeated"
    assert code(receive, introduced()[1], letter(host)) == "stale"


def test_out_of_order(midgame):
    reader, _friend, letters = midgame
    behind = introduced(Settings(length=5, cube=False))[reader.player]
    assert code(receive, behind, letters[-1]) == "early"


def test_another_match_and_a_third_browser(midgame):
    reader, _friend, letters = midgame
    assert code(receive, reader, letter(introduced(seed=1)[0])) == "elsewhere"
    assert code(join, keys("third"), letters[-1]) == "elsewhere"


def test_only_the_first_answer_takes_the_seat():
    host = invite(keys("a"), Settings())
    first, second = (join(keys(name), letter(host)) for name in "bc")
    host = receive(host, letter(first))
    assert code(receive, host, letter(second)) == "answered"
    assert code(receive, second, letter(host)) == "taken"


def test_an_action_under_another_key(midgame):
    reader, _friend, letters = midgame
    assert code(receive, reader, telling(letters[-1], key=keys("third").public)) == "forged"


@pytest.mark.parametrize(
    "actions",
    [
        ("roll", "move 24/1"),
        ("roll", "move"),
        ("roll 6 6",),
        ("double",),
        ("roll", "roll"),
        ("timeout",),
        ("result 0 9",),
        ("table left",),
    ],
)
def test_an_illegal_action(midgame, actions):
    reader, _friend, letters = midgame
    assert code(receive, reader, telling(letters[-1], actions=actions)) == "illegal"


def test_an_action_in_our_turn(midgame):
    reader, _friend, (*_, last) = midgame
    assert code(receive, reader, telling(last, actions=(*last.log.actions, "resign"))) == "illegal"


def test_a_false_or_missing_dice_value(midgame):
    reader, _friend, (*_, last) = midgame
    assert code(receive, reader, telling(last, value="ab" * 32)) == "false-dice"
    assert code(receive, reader, telling(last, draw=last.log.draw + 1)) == "false-dice"
    known = reader.friend
    assert code(receive, reader, telling(last, value=known.value, draw=known.draw)) == "false-dice"


def test_a_rewritten_past(midgame):
    reader, friend, (*_, last) = midgame
    other = ("move 24/23", *friend.own.actions[1:])
    assert (
        code(receive, reader, telling(last._replace(past=Mark.of(())), actions=other))
        == "rewritten"
    )
    assert (
        code(receive, reader, last._replace(past=Mark.of(other[: last.past.actions])))
        == "rewritten"
    )
    assert code(receive, reader, last._replace(seen=Mark.of(other[:1]))) == "rewritten"


def test_a_turn_played_again_another_way():
    first, second = sorted(introduced(), key=lambda seat: not seat.to_act)
    one, other = (take_turn(first, random.Random(seed)) for seed in (1, 2))
    assert code(receive, receive(second, letter(one)), letter(other)) == "rewritten"


def test_a_link_cut_anywhere_is_refused_or_whole(midgame):
    text = link(midgame[1])
    whole = links.unpack(text)
    # The last letters hold padding, or only bits that are zero.
    assert {code(links.unpack, text[:end]) for end in range(len(text) - 3)} == {"damaged"}
    assert links.unpack(text[:-1]) == whole


def test_a_link_as_messengers_and_mail_deliver_it(midgame):
    text = link(midgame[1])
    pasted = f"Your move! <https://example.org/bg/#friend={text[:70]}\r\n {text[70:]} See you."
    assert links.unpack(pasted) == links.unpack(text)


def test_any_change_to_a_letter_changes_what_is_signed(midgame):
    last = midgame[2][-1]
    assert links.unpack(link(midgame[1])).digest == links.digest_to_sign(last)
    assert links.digest_to_sign(telling(last, actions=("double",))) != links.digest_to_sign(last)


def test_oversized():
    assert code(links.unpack, "1." + "A" * 100_000) == "oversized"
    assert code(links.unpack, packed(b" " * 10_000_000)) == "oversized"


def test_a_newer_format_or_rule_set():
    document = letter_document(letter(invite(keys("a"), Settings())))
    document["terms"]["variant"] = "not-invented-yet"
    assert code(links.unpack, packed(json.dumps(document).encode())) == "newer"
    assert code(links.unpack, "3.AAAA") == "newer"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just(dice.DRAWS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
)


@given(value=JSON)
def test_any_value_in_any_field_is_taken_or_refused_in_words(midgame, value):
    reader, _friend, letters = midgame
    document = letter_document(letters[-1])
    for field in (*document, "terms", "remarks", "rematch", "renamed", "left"):
        try:
            body = json.dumps(document | {field: value}).encode()
            seat = receive(reader, links.unpack(packed(body)).letter)
        except LinkError:
            continue
        assert seat.match.games[0].entries[:9] == reader.match.games[0].entries[:9]
