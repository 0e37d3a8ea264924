import copy
import re
import zlib
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

from bgcore.analysis.statistics.scoresheet import Diagram
from bgcore.formats import parse_position
from bgcore.formats.files import write_match
from bgcore.rules import Settings
from bgcore.storage.kind import Item, Key
from bgcore.storage.kinds.profile import DECISION
from bgcore.storage.kinds.search import INDEX
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back
from bgcore.ui.board.decision_card import decision_card
from bgcore.ui.collections.state import Save
from bgcore.ui.desk.messages import SaveNote
from bgcore.ui.learn.problems import Listed
from bgcore.ui.library import messages as library
from bgcore.ui.search.refresh import Shown
from bgcore.ui.search.state import Change, Keep, TapPattern
from tests.formats.matches import START
from tests.games import random_match
from tests.ui import monkey
from tests.ui.driver import Driver
from tests.ui.fake_database import Profile

SAMPLES = Path(__file__).parents[1] / "samples"
SHORT = Settings(parse_position("hypergammon:24:24").settings.variant, length=3)


def record(seed, players=("Ann", "Bob")):
    return write_match(replace(random_match(SHORT, seed), players=players), "json").text


def review(tab, level):
    return tab.go("library").press("Select all").send(library.Queue({"level": level}))


@pytest.fixture(scope="module")
def reviewed(kernel):
    tab = Driver("library", kernel).drop_file(record(1), record(2, ("Cy", "Ann")))
    return review(tab.press("Ann"), "expert").host.profile


@pytest.fixture
def tab(reviewed, kernel):
    profile = Profile()
    profile.items, profile.revisions = copy.copy(reviewed.items), copy.copy(reviewed.revisions)
    return Driver("find", kernel, profile=profile)


def results(tab):
    return tab.model.state_of(Shown).results


def shown(tab):
    return [each for each, _card in results(tab).cards]


def count(tab):
    found = re.search(r'data-found="(\d+)" data-waiting="0"', tab.markup)
    return int(found[1])


def open_first(tab):
    return tab.send(next(m for _names, m in tab.buttons() if m.kind.startswith("search.Open")))


def assert_fresh(tab):
    """The stored indexes are those that would be made from the saves and reviews."""
    stored = unpacked(tab.go("find"))
    for identity in stored:
        tab.put_elsewhere("index", identity, "")
    assert unpacked(tab) == stored
    assert stored.keys() == tab.saves.keys()


def unpacked(tab):
    """Another zlib may compress the same bytes differently."""
    indexes = {identity: INDEX.parse(text) for identity, text in tab.texts("index").items()}
    return {
        identity: (index.notes, [zlib.decompress(part) for part in index[2:5] if part])
        for identity, index in indexes.items()
    }


def test_a_review_leaves_its_index_and_the_costliest_decision_comes_first(reviewed, tab):
    assert reviewed.texts("index") == tab.texts("index") != {}
    assert_fresh(tab)
    losses = [each.hit.loss for each in shown(tab)]
    assert losses == sorted(losses, reverse=True)
    assert all(each.made != each.best != "" for each in shown(tab))
    everything, right = count(tab), count(tab.send(Change({"size": "right"})))
    assert 0 < right == everything - count(tab.send(Change({"size": "error"})))
    assert 0 < count(tab.go("find&player=me")) < everything
    assert count(tab.go("find&player=me")) == count(tab.go("find&player=name:Ann"))


def test_taps_draw_a_pattern_for_either_side(tab):
    tab.send(*map(TapPattern, ("20", "20", "bar")), Change({"side": "opponent"}), TapPattern("1"))
    assert tab.mode.form == {"pattern": "bar,20x2:24"}
    tab.send(TapPattern("20"), Change({"tool": "none"}), TapPattern("19"))
    assert tab.mode.form == {"pattern": "bar:24,6x0,5"}
    tab.send(Change({"tool": "remove"}), *map(TapPattern, ("bar", "19", "20")))
    assert tab.mode.form == {"pattern": ":24"}
    assert all(each.game.position.opponent[24] for each in shown(tab))
    assert count(tab) > 0
    assert "names no checkers" in tab.send(Change({"pattern": "24y"})).markup
    assert count(tab.press("Clear")) > 0


def test_a_result_opens_in_its_match_and_the_way_back_has_the_same_results(tab):
    tab.send(Change({"choice": "checkers", "mover_away": "3"})).press("Show more")
    before = [(each.position, each.made) for each in shown(tab)]
    assert open_first(tab).position == before[0][0]
    tab = tab.reloaded().send(Back())
    assert [(each.position, each.made) for each in shown(tab)] == before
    assert len(before) == 24


def test_the_results_are_practised_and_kept_and_then_found_among_the_collections(tab):
    first = shown(tab.send(Change({"size": "blunder"})))[0]
    assert tab.press("Practise").position == first.position
    (form,) = (each for each in monkey.forms(tab.send(Back()).press("Keep")))
    tab.send(monkey.filled(form, "submit", collection="My blunders"))
    assert count(tab) == len(tab.texts("kept")) > 0
    tab.go("find&among=collections&notes=BLUNDERS")
    assert count(tab) == len(tab.texts("kept"))
    assert first.game in [each.game for each in shown(tab.go("find&among=collections&shown=99"))]
    assert shown(tab)[0].position == open_first(tab).position


def test_kept_results_are_counted_apart_from_their_matches(tab):
    played = count(tab.send(Change({"dice": "31"})))
    assert "In collections" not in tab.markup
    kept = len(tab.send(Keep({})).texts("kept"))
    assert f"In matches: {played}. In collections: {kept}." in tab.markup
    assert count(tab.press("Matches only")) == played


def test_practice_goes_on_after_a_reload_with_its_place_and_score(tab):
    tab.send(Change({"choice": "play"})).press("Practise")
    positions = tab.mode.source.positions
    for each in shown(tab)[:2]:
        tab = tab.type(each.best).reloaded().press("Next").reloaded()
    assert tab.mode.source == Listed("Search", positions, index=2, right=2)
    assert tab.position == positions[2]


def test_a_takes_card_gives_the_takers_score_and_cube():
    redouble = Diagram(
        "standard:6x2:6x3:cube=2:owner=mover:offer=double:length=7:score=1-4", "", ""
    )
    keys = dict.fromkeys(("fault", "theme", "kind"), "")
    told = "4–1 · Opponent’s cube: 2"
    assert f"{told}</small>" in unescape(decision_card(redouble, None, keys, ""))
    card = decision_card(redouble, None, keys, "", as_written=True)
    assert f"{told} · Doubler at the bottom" in unescape(card)


def test_positions_like_this_one_come_closest_first_and_close_leads_back_to_the_desk(tab):
    position = open_first(tab).position
    desk = tab.mode
    assert shown(tab.press("Menu", "Positions like this one"))[0].position == position
    assert count(tab.send(Change({"within": "0"}))) < count(tab.send(Change({"within": "6"})))
    assert tab.send(Back()).mode == desk


def test_a_note_is_found_as_soon_as_it_is_written_also_by_another_tab(tab):
    other = Driver("find&notes=zurück ANCHOR", after=tab)
    assert count(other) == 0
    position = open_first(tab).position
    tab.send(SaveNote(tab.mode.cursor, {"note": "Anchor: <b>Zuruck</b>"}))
    assert position in [each.position for each in shown(other.settle())]
    assert "&lt;b&gt;Zuruck" in other.markup
    tab.go(f"position={START}:31").press("Keep").send(Save({"note": "zurück, anchor"}))
    assert f"{START}:31" in [each.position for each in shown(other.settle())]
    assert_fresh(other)


def test_a_deleted_match_and_a_new_name_show_at_once(tab):
    other, everything = Driver("library", after=tab), count(tab)
    identity = shown(tab.go("find&player=name:Cy"))[0].hit.source.listing.id
    own = count(tab)
    other.send(library.SavePlayers(identity, ("Cy", "Ann"), {"0": "Di", "1": "Ann"}))
    assert (count(tab.settle()), count(tab.go("find&player=name:Di"))) == (0, own)
    other.send(library.Delete((identity,)))
    assert own < everything - count(tab.go("find"))
    other.send(library.Undelete())
    assert count(tab.settle()) == everything
    other.send(library.Delete((identity,)), library.Erase())
    assert identity not in tab.settle().texts("index")


def test_a_renewed_review_and_a_restored_one_replace_the_index(tab, searching_kernel):
    old, before = tab.go("library").press("Back up").host.downloads[-1][1], tab.texts("index")
    tab.host.kernel = searching_kernel
    renewed = review(tab, "world-class").texts("index")
    assert all(renewed[identity] != text for identity, text in before.items())
    assert_fresh(tab)
    assert tab.drop_file(old).go("find").texts("index") == renewed
    other = Driver().drop_file(old)
    assert other.texts("index") == before
    new = tab.go("library").press("Back up").host.downloads[-1][1]
    assert other.drop_file(new).go("find").texts("index") == renewed


def test_a_review_that_another_tab_stores_meanwhile_is_not_missed(tab):
    identity, key = next((k.id, k) for k in tab.host.profile.items if k.kind == "review")
    items, whole = tab.host.profile.items, tab.texts("index")
    game = items.pop(key)
    del tab.host.profile.revisions[key], items[Key(identity, "index")]
    late = Driver(after=tab)
    late.runner.send(routes.Follow({"find": "on"}))
    write = late.host.store.database.write

    def overtaken(expected, written):
        if key not in items:
            tab.host.profile.put(game)
        return write(expected, written)

    late.host.store.database.write = overtaken
    assert late.settle().texts("index") == whole


def test_matches_that_the_last_release_reviewed_are_searched_without_the_engine():
    tab = Driver().drop_file((SAMPLES / "backup-3.jsonl.gz").read_bytes())
    reviews = dict(tab.host.profile.items)
    assert count(tab.go("find&among=matches")) > 0
    assert all(each.made for each in shown(tab))
    assert reviews.items() < tab.host.profile.items.items()


def test_a_stored_index_is_what_this_release_would_make_or_is_made_again():
    """If this fails, what an index holds has changed its meaning, and its FORMAT has to go up."""
    tab = Driver().drop_file((SAMPLES / "backup-3-index.jsonl.gz").read_bytes())
    assert count(tab.go("find&notes=run")) > 0
    assert_fresh(tab)


def test_a_damaged_index_is_made_again_and_a_full_disk_is_searched_too(tab):
    everything, whole = count(tab), tab.texts("index")
    identity, text = next(iter(whole.items()))
    damaged = re.sub(r'("parts":\["[^"]*",")[^"]{8}', r"\1AAAAAAAA", text)
    assert tab.put_elsewhere("index", identity, damaged).texts("index") == whole
    tab.host.profile.put(Item(Key(identity, "index"), ""))
    tab.host.profile.is_full = True
    assert count(Driver("find", after=tab)) == everything


def test_a_match_without_a_review_is_named(tab):
    tab.drop_file(record(3)).go("find")
    assert "1 match has no review" in tab.markup


def test_a_position_that_is_open_with_a_friend_is_not_shown(tab):
    first = shown(tab)[0]
    card = results(tab).cards[0][1]
    assert card in tab.markup
    tab.put_elsewhere("decision", "friend", DECISION.item("friend", first.position).text)
    assert card not in tab.markup
    assert first.position not in tab.press("Practise").mode.source.positions
    tab.go(f"find&like={first.position}&within=0").press("Practise")
    assert "with a friend" in tab.markup
    assert "friend" in tab.go(f"position={first.position}").send(routes.FindSimilar()).refusal
