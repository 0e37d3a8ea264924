import html
import json
import random
import re

import pytest

from bgcore.formats import format_action, format_position, write_record
from bgcore.friend import links
from bgcore.friend.letters import Mark
from bgcore.friend.seat import write
from bgcore.friend.stored import read_seat
from bgcore.rules import Choose, Move, Phase, Roll
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint
from bgcore.ui.app.match.seats import turn_in
from bgcore.ui.app.messages import Back, Dismiss
from bgcore.ui.collections.state import Save
from bgcore.ui.friend import messages as m
from bgcore.ui.play.messages import Start
from e2e.hands import brisk_play
from tests.analysis.seeded import seeded_match
from tests.games import random_action
from tests.ui import monkey
from tests.ui.driver import Driver, read_save
from tests.ui.fake_database import Profile
from tests.ui.fake_friend import FakeFriend, signed, signed_in_version_1

FULL = pytest.mark.full


def profile(name, relayed=False):
    page = Driver()
    page.host.scripts["friend"] = FakeFriend(relayed, name)
    return page


def link(page):
    found = re.findall(r'value="([^"]*)" data-testid="link"', page.markup)
    return html.unescape(found[0]) if found else None


def script(page):
    return page.host.scripts["friend"]


def seat(page):
    return read_seat(json.loads(page.texts("seat")[page.session.id]))


def everything(page):
    return dict(page.texts("seat")), dict(page.saves), page.position


def begin(address="play=standard&length=3"):
    """The page that has the first play, and the other."""
    host = profile("host").go(f"{address}&opponent=friend&white=North")
    guest = profile("guest").go(link(host))
    host.go(link(guest))
    return (guest.go(link(host)), host) if link(host) else (host, guest)


def take_turn(page, chance):
    while page.phase != "waiting" and not (link(page) or seat(page).over):
        game = page.session.game
        action = None if game.result else random_action(game, chance)
        if isinstance(action, Move) and page.session.log.plays > 12:
            action = Move.of(brisk_play(game).steps)
        page.type("roll" if isinstance(action, Roll | None) else format_action(action))
        assert page.refusal is None


def exchange(mover, other, turns, seed=0):
    """Gives the links that were sent. Afterwards the pages may have changed roles."""
    chance, sent = random.Random(seed), []
    while len(sent) < turns:
        take_turn(mover, chance)
        if not link(mover):
            break
        sent.append(link(mover))
        mover, other = other.go(sent[-1]), mover
        assert mover.refusal is None
    return sent


def relay(*pages, there=True):
    """Hands over each page's newest letters until nothing is new."""
    handed = None
    while handed != (handed := [dict(script(page).wishes) for page in pages]):
        for page, wishes in zip(pages, handed[::-1], strict=True):
            for identity, wish in wishes.items():
                page.send(m.Heard(identity, "live", True, there, wish["letter"]))


def begin_live(address="play=standard&length=3"):
    host = profile("host", True).go(f"{address}&opponent=friend&white=North")
    guest = profile("guest", True).go(link(host))
    relay(host, guest)
    return (guest, host) if host.phase == "waiting" else (host, guest)


def test_the_start_screen_gives_a_link_and_leaves_out_clock_and_manual_dice():
    page = profile("host").go("new=friend")
    assert "Manual dice" not in page.markup
    assert "Clock" not in page.markup
    page.send(Start({"clock": "on", "dice": "manual"})).press("Copy link")
    assert (page.phase, page.host.copied) == ("waiting", [link(page)])
    assert page.session.clock is None


@pytest.mark.parametrize("more", ["dice=manual", "clock=on", "position=standard:6:5"])
def test_an_address_with_what_a_friend_cannot_share(more):
    page = profile("host").go(f"play=standard&length=3&opponent=friend&{more}")
    assert "no clock, manual dice or set-up position" in page.refusal


@pytest.mark.parametrize("address", ["play=standard&length=2", "play=acey-deucey&length=1"])
def test_a_whole_match_by_links(address):
    pages = begin(address)
    exchange(*pages, 2000)
    first, second = (write_record(read_save(page.save).match) for page in pages)
    assert first == second == write_record(seat(pages[0]).match)
    assert pages[0].session.match.winner is not None
    assert [(page.phase, turn_in(page.session.seats)) for page in pages] == [("over", "")] * 2
    pages[0].open(routes.Dice()).press("Check")
    assert re.search(r"should be: (\d+) of \1\.", pages[0].markup)


def test_a_record_with_an_altered_roll_says_so_and_the_check_names_it():
    honest = Driver().drop_file(write_record(seeded_match("s")))
    assert honest.model.notice is None
    assert "as they should be: 8 of 8." in honest.open(routes.Dice()).press("Check").markup
    page = Driver().drop_file(write_record(seeded_match("s", typed=[(6, 6)])))
    assert page.model.notice.text == "The dice of game 1 were altered."
    assert "Roll 1 is 6-6, but should be" in page.press("Show").markup


def test_a_link_plays_the_friends_turn_out_also_in_a_new_tab():
    mover, other = begin()
    take_turn(mover, random.Random(0))
    other.go("play=standard&opponent=human")
    tab = other.reloaded().send(routes.Follow({"friend": link(mover)}), wait=False)
    steps = [len(frame.session.turn.steps) for frame in tab.mode.frames if frame.session.turn]
    assert steps[:3] == [0, 1, 2]
    assert " plays " in tab.settle().status
    assert (tab.phase, link(tab), turn_in(read_save(tab.save).seats)) == ("roll", None, "yours")
    assert tab.page.html["title"].startswith("● Your turn")


def test_a_link_from_an_earlier_release_opens():
    mover, other = begin()
    take_turn(mover, random.Random(0))
    other.go(f"friend={signed_in_version_1(write(seat(mover)), seat(mover).secret)}")
    assert (other.refusal, other.phase) == (None, "roll")


def test_a_reload_keeps_the_steps_and_then_the_link():
    mover, _other = begin()
    step = mover.session.turn.next_steps()[0]
    mover = mover.drag(mover_area(mover, step.source), mover_area(mover, step.target)).reloaded()
    assert (mover.phase, len(mover.steps)) == ("move", 1)
    take_turn(mover.press("Undo"), random.Random(0))
    assert link(mover.reloaded()) == link(mover) is not None


def mover_area(page, place):
    return place if page.session.game.turn == page.session.bottom else 25 - place


def test_each_bad_link_gets_its_sentence_and_changes_nothing():
    page, friend = begin("play=standard&length=5&cube=off")
    old, *_between, own, newest = exchange(page, friend, 6)[1:]
    take_turn(page, random.Random(1))
    friend.go(link(page))
    take_turn(friend, random.Random(1))
    true, secret = links.unpack(link(friend)), seat(friend).secret
    letter = true.letter

    def telling(**fields):
        return letter._replace(log=letter.log._replace(**fields))

    for text, sentence in [
        (newest, "opened this link before"),
        (old, "older link"),
        (own, "your own link"),
        (link(friend)[:-30], "cut short"),
        (signed(letter._replace(match="ab" * 12), secret), "not in this browser"),
        (signed(letter._replace(past=Mark(99, "")), secret), "missed some turns"),
        (links.pack(telling(actions=("resign",)), true.signature), "not signed by your friend"),
        (signed(telling(actions=("roll", "move 24/1")), secret), "breaks the rules"),
        (signed(telling(value="ab" * 32), secret), "dice fail the check"),
        ("1." + "A" * 70_000, "too large"),
    ]:
        before = everything(page)
        assert sentence in page.send(routes.Follow({"friend": text})).refusal
        assert everything(page) == before
    before, rewritten = seat(page), signed(letter._replace(past=Mark(1, "other")), secret)
    assert "already played" in page.send(routes.Follow({"friend": rewritten})).refusal
    assert seat(page) == before._replace(disputed=rewritten)
    third = profile("third").go(link(friend))
    assert "not in this browser" in third.refusal
    assert (third.texts("seat"), third.saves) == ({}, {})
    assert page.go(link(friend)).refusal is None


def test_by_link_the_dice_wait_for_the_cube_and_fewer_links_are_offered_once():
    page, other = begin()
    take_turn(page, random.Random(0))
    assert "three links" in page.model.notice.text
    assert page.reloaded().model.notice is None
    other.go(link(page)).type("roll")
    assert other.session.game.dice is None
    assert "for your dice" in other.markup
    assert other.go(link(page.go(link(other)))).phase == "move"
    take_turn(other, random.Random(0))
    other = other.press("Fewer links", "Send the dice ahead").reloaded()
    assert page.go(link(other)).type("roll").phase == "move"
    other.press("Your friend", "Fewer links", "Hold the dice back")
    assert links.unpack(link(other)).letter.log.draw == seat(other).replay.drawn


def test_nothing_helps_until_the_match_has_ended():
    page, _other = begin()
    page.prefer(tutor="on")
    for asked in (Hint(), routes.Review(), routes.Study(page.session)):
        assert "No hints" in page.send(asked).refusal
    assert "No hints" in page.go(f"replay={page.session.id}").refusal
    take_turn(page, random.Random(0))
    assert page.phase == "waiting"
    assert page.type("takeback").phase == "waiting"
    assert not page.session.match.helped
    page.press("Your friend", "End the match", "End the match")
    assert page.phase == "over"
    assert page.send(routes.Study(page.session)).refusal is None


def practise(page, play):
    page.go("collection=").press("Practise").type(play)


def analyse(page, _play):
    page.send(routes.Analyse(seat_of_first(page).match.game))


def play_from_there(page, _play):
    position = format_position(seat_of_first(page).match.game)
    page.send(routes.Follow({"position": position, "opponent": "human"})).send(Hint())


def seat_of_first(page):
    return read_seat(json.loads(next(iter(page.texts("seat").values()))))


@pytest.mark.parametrize("way", [practise, analyse, play_from_there])
@pytest.mark.parametrize("ended", [False, True])
def test_no_other_screen_gets_the_engines_view_of_an_open_decision(way, ended, monkeypatch):
    page, _other = begin()
    play = format_action(Move.of(brisk_play(page.session.game).steps))
    page.send(routes.KeepPosition()).send(Save({}))
    if ended:
        page.send(m.Leave())
    asked, judge = [], page.host.judge
    monkeypatch.setattr(page.host, "judge", lambda *call: asked.append(call) or judge(*call))
    way(page, play)
    assert bool(asked) == ended
    assert ("stays out of it" in page.markup) != ended


def test_the_desk_says_why_it_has_no_opinion_of_an_open_position():
    page, _other = begin()
    page.go(f"position={page.position}").send(Dismiss())
    assert ("stays out of it" in page.markup, "Thinking" in page.markup) == (True, False)


def test_the_engine_stays_out_after_a_reload_with_another_match_on_the_table():
    page, _other = begin()
    play = format_action(Move.of(brisk_play(page.session.game).steps))
    page.send(routes.KeepPosition()).send(Save({}))
    page = page.go("play=dutch&opponent=human").reloaded()
    practise(page, play)
    assert "stays out of it" in page.markup
    assert not any(task.needs_engine for task in page.host.tasks)


def test_the_engine_stays_out_of_a_match_that_was_just_restored():
    page, _other = begin()
    backup = page.go("library").press("Back up").host.downloads[-1][1]
    restored = profile("new device").drop_file(backup)
    restored.send(routes.Analyse(seat_of_first(page).match.game))
    assert "stays out of it" in restored.markup


def test_the_engine_stays_out_of_a_match_that_an_upgrade_has_just_moved():
    page, _other = begin()
    ((identity, text),) = page.texts("seat").items()
    old = Profile()
    old.released.append(
        json.dumps({"document": {"folder": "friends", "key": identity, "text": text}})
    )
    upgraded = Driver(profile=old).send(routes.Analyse(seat_of_first(page).match.game))
    assert "stays out of it" in upgraded.markup


def test_other_positions_are_judged_while_a_friends_match_runs(kernel):
    page = Driver(kernel=kernel)
    page.host.scripts["friend"] = FakeFriend(False, "host")
    page.go("play=standard&length=3&opponent=friend")
    page.go(link(profile("guest").go(link(page))))
    page.go("position=standard:13,6:6x2:21&opponent=human").send(Hint())
    assert "13/10" in page.markup
    assert page.model.notice is None


def test_the_friend_learns_that_the_match_was_ended():
    page, other = begin("play=standard&length=0")
    other.go(link(page.send(m.Leave())))
    assert (other.phase, link(other)) == ("over", None)
    assert "has ended the match" in other.markup
    assert other.type("roll").refusal == "The match is over."


def test_nobody_moves_in_the_friends_turn():
    _mover, other = begin()
    for command in ("roll", "24/23", "double", "resign"):
        assert other.type(command).refusal == "It is your friend's turn."


def test_a_named_double_can_be_taken_back_and_the_table_is_told():
    page, other = begin("play=acey-deucey&length=9")
    page.press("Other table")
    table, chance = page.session.log.table, random.Random(0)
    while page.phase != "choose":
        if link(page):
            page, other = other.go(link(page)), page
        else:
            game = page.session.game
            page.type("next" if game.result else format_action(random_action(game, chance)))
    page.type("choose 1", "undo", "choose 2")
    take_turn(page, chance)
    games = other.go(link(page)).session.match.games
    named = [entry.action for entry in games[-1].entries if isinstance(entry.action, Choose)]
    assert (named, games[0].table) == ([Choose(2)], table)


def test_of_two_tabs_only_the_first_to_play_gets_a_link():
    page, other = begin()
    tab = page.reloaded()
    take_turn(page, random.Random(1))
    first = link(page)
    take_turn(tab, random.Random(2))
    assert link(tab) == first
    assert tab.session.match == page.session.match
    assert other.go(first).refusal is None


def test_a_browser_that_cannot_store_says_so_and_plays_on():
    page, other = begin()
    page.host.profile.is_full = True
    take_turn(page, random.Random(0))
    assert re.search(r"not saving your \w+ \(the disk is full\)", page.model.notice.text)
    assert other.go(link(page)).refusal is None


def test_names_reach_the_friend_and_stay_text():
    page, other = begin()
    take_turn(page.send(m.Rename({"name": "<i>Zoë</i>"})), random.Random(0))
    assert "<i>Zoë</i>" in other.go(link(page)).session.names
    assert "<i>Zo" not in other.open(m.Friend()).markup


def test_the_page_tells_of_relays_before_it_connects():
    page = profile("host", True)
    page.runner.send(routes.Follow({"play": "standard", "opponent": "friend"}))
    while not page.model.notice:
        page.step(page.host.tasks[0])
    assert "relays" in page.page.html["notice"]
    assert script(page).wishes == {}
    assert script(page.answer()).wishes


def test_live_the_roll_waits_for_the_friend_and_no_link_is_needed():
    page, other = begin_live()
    take_turn(page, random.Random(0))
    relay(page, other, there=False)
    assert (link(page), other.type("roll").phase) == (None, "waiting")
    assert "Sending…" in other.markup
    assert (
        "Your dice come when"
        in other.send(m.Heard(page.session.id, "live", True, False, "")).markup
    )
    relay(page, other)
    assert other.session.game.phase is Phase.MOVE
    assert other.phase == "move"
    assert "is here." in other.markup


def test_what_a_relay_brings_is_refused_as_a_link_would_be():
    page, other = begin_live()
    take_turn(page, random.Random(0))
    true = links.unpack(script(page).wishes[page.session.id]["letter"])
    illegal = true.letter._replace(log=true.letter.log._replace(actions=("move 24/1",)))
    for text, sentence in [
        (links.pack(illegal, true.signature), "not signed"),
        (signed(illegal, seat(page).secret), "breaks the rules"),
        ("3.AAAA", "newer version"),
        ("1." + "A" * 64_000, "too large"),
    ]:
        before = everything(other)
        other.send(m.Heard(page.session.id, "live", True, True, text))
        assert sentence in other.model.notice.text
        assert everything(other) == before


def test_with_no_relay_answering_a_link_is_offered():
    page, other = begin_live()
    take_turn(page, random.Random(0))
    page.send(m.Heard(page.session.id, "down", False, False, ""))
    other.go(link(page)).type("roll").send(m.Heard(other.session.id, "down", False, False, ""))
    assert other.go(link(page.go(link(other)))).phase == "move"
    take_turn(other.send(m.Heard(other.session.id, "live", False, False, "")), random.Random(0))
    assert page.go(link(other)).refusal is None


def test_a_turn_comes_while_another_match_is_on_the_table():
    page, other = begin_live()
    identity = other.session.id
    other = other.go("play=standard&opponent=human").reloaded()
    take_turn(page, random.Random(0))
    relay(page, other)
    saved = read_save(other.saves[identity], identity)
    assert (turn_in(saved.seats), saved.log.plays) == ("yours", 0)
    assert other.send(routes.Resume(saved)).session.log.plays == 1


def test_messages():
    page, other = begin_live()
    take_turn(page, random.Random(0))
    relay(page, other.send(m.Say({"remark": "<b>Good luck"})))
    assert "Good luck" in page.model.notice.text
    other = page.press("Your friend: new message")
    assert "&lt;b&gt;Good luck" in other.page.html["sheet"]
    assert "new message" not in other.markup


@pytest.mark.parametrize("crossed", [False, True])
def test_a_rematch(crossed):
    page, other = begin_live("play=hypergammon&length=1")
    first = page.session.id
    relay(page.send(m.Leave()), other)
    page.press("Rematch")
    if crossed:
        other.press("Rematch")
    else:
        relay(page, other)
        other.press("Accept the rematch")
    relay(page, other)
    assert page.session.id == other.session.id != first
    assert sorted([page.phase, other.phase]) == ["move", "waiting"]
    assert page.session.match.settings.variant.name == "hypergammon"
    assert "North" in page.session.names
    for each in (page, other):
        assert set(each.saves) == set(each.texts("seat")) == {first, page.session.id}


@pytest.mark.parametrize("reloaded", [False, True])
def test_by_link_a_rematch_brings_the_end_of_the_last_match(reloaded):
    page, other = begin("play=hypergammon&length=1")
    page.send(m.Leave()).press("Rematch")
    page = page.reloaded() if reloaded else page
    assert page.press("Copy link").host.copied == [link(page)]
    assert seat(other.go(link(page))).over
    page.go(link(other.press("Accept the rematch")))
    assert (page.refusal, page.session.id) == (None, other.session.id)
    assert not seat(page).over


def test_by_link_two_rematches_offered_at_once_become_one():
    host, guest = sorted(begin("play=hypergammon&length=1"), key=lambda page: seat(page).player)
    first = host.session.id
    guest.go(link(host.send(m.Leave())))
    offers = [link(page.press("Rematch")) for page in (host, guest)]
    second = host.session.id
    assert host.go(offers[1]).press("Rematch").session.id == second
    host.go(link(guest.go(offers[0]).press("Accept the rematch")))
    assert host.refusal is None
    for page in (host, guest):
        assert set(page.saves) == set(page.texts("seat")) == {first, host.session.id}


def test_after_a_reload_the_relay_still_learns_which_match_is_on_the_table():
    page, _other = begin_live()
    script(page).on_board = ""
    page = page.reloaded()
    assert script(page).on_board == page.session.id
    identity = page.session.id
    assert script(page.go("play=standard&opponent=human")).on_board != identity


def badge(page):
    found = re.findall("<em[^>]*>([^<]*)</em>", page.go("library").page.html["screen"])
    page.send(Back())
    return found


def test_the_list_tells_an_unsent_link_from_waiting():
    page, other = begin()
    take_turn(page, random.Random(0))
    page = page.reloaded()
    assert badge(page) == ["Send your link"]
    page = page.press("Copy link").reloaded()
    assert badge(page) == ["Waiting for your friend"]
    assert badge(other.go(link(page))) == ["Your turn"]
    assert badge(other.type("roll")) == ["Send your link"]
    assert badge(page.go(link(other))) == ["Send your link"]
    assert badge(profile("third").go("play=standard&opponent=friend")) == ["Send your link"]


def test_the_list_asks_for_no_link_where_a_relay_carries_the_turn():
    page, other = begin_live()
    take_turn(page, random.Random(0))
    relay(page, other)
    page.send(m.Heard(page.session.id, "down", False, False, ""))
    assert badge(page) == ["Waiting for your friend"]


def test_the_title_tells_of_a_turn_whatever_is_in_front():
    page, other = begin_live()
    assert "Your turn" not in other.go("play=standard&opponent=human").page.html["title"]
    take_turn(page, random.Random(0))
    assert "Your turn" not in page.page.html["title"]
    relay(page, other)
    assert other.page.html["title"].startswith("● Your turn")
    assert other.go("library").page.html["title"].startswith("● Your turn")


def test_the_title_tells_of_a_turn_after_a_reload_with_another_match_in_front():
    pages = [page.go("play=standard&opponent=human").reloaded() for page in begin()]
    assert ["Your turn" in page.page.html["title"] for page in pages] == [True, False]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=FULL) for n in range(2, 14))])
def test_whatever_the_two_press_they_keep_the_same_match(seed):
    chance, live = random.Random(seed), seed % 2
    game = chance.choice(["standard&length=3", "acey-deucey&length=1", "hypergammon&beavers=on"])
    pages = list((begin_live if live else begin)(f"play={game}"))
    identity = pages[0].session.id
    for _ in range(150):
        side, event = chance.randrange(2), chance.random()
        page = pages[side]
        if event < 0.6:
            page.send(monkey.any_message(page, chance), wait=False)
        elif event < 0.75 and live:
            relay(*pages)
        elif event < 0.75 and link(page.settle()):
            pages[1 - side].go(link(page))
        elif event < 0.8:
            pages[side] = page.reloaded()
        elif identity in page.saves:
            take_turn(page.send(routes.Resume(read_save(page.saves[identity], identity))), chance)

    def stored(side):
        return read_seat(json.loads(pages[side].texts("seat")[identity]))

    for side in (0, 1, 0):
        pages[1 - side].go(f"friend={signed(write(stored(side)), stored(side).secret)}")
    assert (stored(0).disputed, stored(1).disputed) == ("", "")
    assert stored(0).match.games == stored(1).match.games
