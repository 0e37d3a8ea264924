import json
import random
import re
from itertools import islice
from pathlib import Path

import pytest

from bgcore.analysis.dice_check import altered_game, verify
from bgcore.errors import IllegalActionError
from bgcore.formats import format_action, read_record, write_record
from bgcore.formats.files import write_match
from bgcore.friend import dice, links
from bgcore.friend.receiving import join, receive, receive_all
from bgcore.friend.seat import act, invite, leave, rename, say, write
from bgcore.friend.stored import read_seat, revision, seat_document
from bgcore.rules import VARIANTS, Choose, Move, Phase, Settings, plays
from tests.friend.pair import decide, exchanges, introduced, keys, letter, played, take_turn

SAMPLES = Path(__file__).parent / "samples"


def plainly(seat, chance):
    """Never doubles or resigns, so that a match has many long games."""
    game = seat.match.game
    if game.phase is Phase.ROLL:
        return act(seat, "roll")
    return act(seat, format_action(Move.of(chance.choice(plays(game.position, game.dice)).steps)))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_whole_match_by_links_gives_equal_records_whose_dice_hold(variant):
    host, guest = played(Settings(variant, 3))
    assert host.match.winner is not None
    assert write_record(host.match) == write_record(guest.match)
    assert host.match.players == ("North", "South")
    match = read_record(write_record(host.match))
    ends = dice.commitment((host.own.value, guest.own.value), 0)
    for check in verify(match):
        assert check == (check.rolls, ends, check.rolls, ())
    assert altered_game(match) is None


def test_no_link_of_a_25_point_match_comes_near_2000_characters():
    seats = [rename(seat, "🎲" * 99) for seat in introduced(Settings(length=25))]
    longest = max(len(text) for _writer, text in exchanges(seats, choose=plainly))
    assert max(seats[0].match.score) >= 25
    assert longest < 700


def test_a_turn_takes_one_link():
    seats = introduced(Settings(length=1))
    sent = sum(1 for _exchange in exchanges(seats, choose=plainly))
    assert sent == seats[0].match.games[0].plays


def test_the_options_reach_the_guest():
    settings = Settings(jacoby=True, beavers=True, automatic_doubles=2, touch_move=True, stake=0.5)
    assert introduced(settings)[1].match.settings == settings


def test_a_tied_opening_takes_no_further_link():
    logs = [introduced(seed=seed)[1].match.games[0] for seed in range(12)]
    assert any(log.rolls > 1 for log in logs)
    assert all(log.game.phase is Phase.MOVE for log in logs)


def test_the_extra_roll_of_an_acey_deucey_is_not_known_while_the_double_is_named():
    seats = introduced(Settings(VARIANTS["acey-deucey"], 15))

    def watched(seat, chance):
        assert seat.friend.draw <= seat.replay.drawn
        return decide(seat, chance)

    for _exchange in exchanges(seats, choose=watched):
        pass
    entries = [entry for log in seats[0].match.games for entry in log.entries]
    assert any(isinstance(entry.action, Choose) for entry in entries)


@pytest.mark.parametrize("by_relay", [False, True])
def test_the_roll_is_unknown_until_the_cube_is_decided(by_relay):
    first, second = sorted(introduced(), key=lambda seat: not seat.to_act)
    first = plainly(first, random.Random(0))
    assert write(first, by_relay=by_relay).log.draw == 1
    second = act(receive(second, letter(first, by_relay)), "roll")
    assert (second.rolling, second.match.game.dice) == (True, None)
    first = receive(first, letter(second, by_relay))
    second = receive(second, letter(first, by_relay))
    assert second.to_act
    assert second.match.game.dice == first.match.game.dice


def test_whoever_may_double_never_holds_the_value_for_the_roll():
    seats, decisions = introduced(Settings(length=7)), []

    def watched(seat, chance):
        if seat.match.game.phase is Phase.ROLL:
            decisions.append(seat.friend.draw - seat.replay.drawn)
        return decide(seat, chance)

    for _exchange in exchanges(seats, choose=watched):
        pass
    assert set(decisions) == {0}


def test_a_trusting_side_sends_the_roll_ahead_but_only_by_link():
    first, second = sorted(introduced(), key=lambda seat: not seat.to_act)
    first = plainly(first._replace(trusting=True), random.Random(0))
    assert read_seat(seat_document(first)).trusting
    assert write(first, by_relay=True).log.draw == 1
    second = plainly(act(receive(second, letter(first)), "roll"), random.Random(0))
    # As with a link of the release that always sent it ahead, and a seat that it stored.
    first = receive(first._replace(trusting=None), letter(second))
    assert (first.to_act, first.match.games) == (True, second.match.games)
    assert act(first, "roll").rolling


def test_an_invitation_gives_no_value_away():
    host = invite(keys("a"), Settings())
    assert letter(host).log.value == dice.chain(host.secret)[0]
    assert join(keys("b"), letter(host)).match.games == ()


def test_no_export_holds_a_key_or_an_unused_value():
    seats = introduced()
    for _exchange in islice(exchanges(seats), 9):
        for seat in seats:
            exports = "".join(write_match(seat.match, kind).text for kind in ("json", "mat", "sgf"))
            for each in seats:
                unused = dice.chain(each.secret)[seat.replay.drawn + 1 :][:5]
                secrets = (each.secret, each.own.key, each.terms.channel, *unused)
                assert not any(secret in exports for secret in secrets)
            assert dice.chain(seat.secret)[seat.replay.drawn] in exports


def test_nobody_acts_in_the_friends_turn():
    waiting = next(seat for seat in introduced() if not seat.to_act)
    with pytest.raises(IllegalActionError, match="your friend's turn"):
        act(waiting, "resign")


def test_the_starter_picks_the_table():
    seats = introduced(Settings(VARIANTS["acey-deucey"]))
    starter, other = sorted(seats, key=lambda seat: not seat.to_act)
    starter = take_turn(act(starter, "table left"), random.Random(0))
    other = receive(other, letter(starter))
    assert other.match.games[0].table == "left"
    with pytest.raises(IllegalActionError, match="before the first play"):
        act(other, "table right")


def test_a_money_session_ends_when_a_side_leaves():
    seats = introduced(Settings())
    writer = next(writer for writer, _ in exchanges(seats) if seats[writer].match.game.result)
    other = leave(receive(seats[1 - writer], letter(seats[writer])))
    assert other.has_news
    last = receive(seats[writer], letter(other))
    assert (last.over, last.has_news, len(last.match.games)) == (True, False, 1)
    assert write_record(last.match) == write_record(other.match)


def test_a_match_stops_when_its_chains_are_used_up(monkeypatch):
    monkeypatch.setattr(dice, "DRAWS", 6)
    host, guest = played(Settings(cube=False), "short chains")
    guest, _refused = receive_all(guest, [letter(host)])
    assert host.over
    assert host.replay.drawn == 6
    assert guest.match == host.match


def test_remarks_come_in_order_and_only_by_relay():
    host, guest = introduced()
    host = say(host, " Good\nluck <b> ")
    assert letter(host).log.remarks == ()
    guest = say(receive(guest, letter(host, by_relay=True)), "You too")
    host = receive(host, letter(guest, by_relay=True))
    assert host.conversation == [(True, "Good luck <b>"), (False, "You too")]


def test_a_device_with_an_old_backup_catches_up_from_a_relay():
    seats = introduced()
    backups = [invite(keys("host 0"), Settings(length=5), "North", "2026-05-17"), seats[1]]
    writer, _text = list(islice(exchanges(seats), 12))[-1]
    seats[1 - writer] = receive(seats[1 - writer], letter(seats[writer]))
    held = [letter(seat, by_relay=True) for seat in seats]
    for backup, seat in zip(backups, seats, strict=True):
        restored, refused = receive_all(backup, held)
        assert refused == []
        assert restored.match == receive_all(seat, held)[0].match


def test_a_device_with_an_old_backup_catches_up_from_both_sides_links():
    seats = introduced()
    restored = seats[0]
    for _writer, text in islice(exchanges(seats), 13):
        restored, refused = receive_all(restored, [links.unpack(text).letter])
        assert refused == []
    assert restored.match == receive_all(seats[0], [letter(seats[1])])[0].match


def test_a_seat_is_stored_whole_and_its_revision_grows():
    seats, revisions = introduced(), []
    for writer, _text in islice(exchanges(seats), 20):
        seat = say(seats[writer], "Hello")
        assert read_seat(json.loads(json.dumps(seat_document(seat)))) == seat
        revisions += [revision(seats[0]), revision(seat)] * (writer == 0)
    assert revisions == sorted(set(revisions))


def test_version_1_of_the_seat_and_the_link():
    seat = read_seat(json.loads((SAMPLES / "seat-1.json").read_text()))
    seat = receive(seat, links.unpack((SAMPLES / "link-1.txt").read_text()).letter)
    assert seat.match == read_record((SAMPLES / "record-1.json").read_text())


def test_version_2_of_the_link_spells_the_same_signed_letter():
    first, second = ((SAMPLES / f"link-{version}.txt").read_text() for version in (1, 2))
    assert (first[:2], second[:2]) == ("1.", "2.")
    assert links.unpack(second) == links.unpack(first)


def test_links_hold_nothing_that_a_messenger_rewrites():
    for _writer, text in islice(exchanges(introduced()), 60):
        assert re.fullmatch(r"2\.([A-Za-z0-9]{250}-)*[A-Za-z0-9]{1,250}Z", text)
