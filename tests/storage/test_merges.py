"""The laws that every merge keeps, and a worked case for each rule of docs/saving.md."""

import json
import random
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import combinations, permutations

import pytest

from bgcore.analysis.ladder import Outcome
from bgcore.analysis.themes import THEMES
from bgcore.formats.slices import finish
from bgcore.formats.xg_rollouts import united
from bgcore.friend.stored import seat_document
from bgcore.learning.collections.kept_position import Figure, KeptPosition
from bgcore.learning.practice import Problem, Result
from bgcore.learning.progress import Attempt, Progress
from bgcore.rules.xg_rollout import XgRollout
from bgcore.storage.backup import back_up_all
from bgcore.storage.database import Batch
from bgcore.storage.kind import Item, Key, compact
from bgcore.storage.kinds import LOCAL, MODULES, kind_named
from bgcore.storage.kinds.matches import SAVE, SUMMARY
from bgcore.storage.kinds.positions import StoredPosition
from bgcore.storage.kinds.profile import COMPLETE, ONLY, PREFERENCES, SCORE, Names
from bgcore.storage.match_merge import merge_saves
from bgcore.storage.matches import mark_deleted, merge_match
from bgcore.storage.per_device import PerDevice
from bgcore.storage.report import PARTED, UNREADABLE, UNREVIEWED
from bgcore.storage.restore import Restore
from bgcore.storage.texts import Texts
from bgcore.storage.transaction import ADDED, KNOWN, MERGED
from bgcore.ui.app.match.saves import SaveWriter
from tests.friend import pair
from tests.storage.saves import (
    awaited,
    flipped,
    noted,
    notes,
    opened,
    renamed,
    saved,
    session_of,
    store_on,
    typed,
)
from tests.ui.fake_database import Batches, Profile

NAMES = [name for names in MODULES.values() for name in names]
POSITION = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31"
TURNS = ["31: 8/5 6/5", "42: 8/4 6/4", "61: 13/7 8/7", "53: 8/3 6/3", "21: 13/11 6/5"]
TURNS += ["43: 13/9 13/10", "32: 13/10 13/11", "21: 6/4 6/5", "41: 24/23 13/9", "32: 13/10 13/11"]
OTHER_TURN = "54: 13/8 13/9"
SECOND, THIRD = "move 8/4 6/4", "move 13/7 8/7"


@cache
def game(turns=10, origin="match", *, imported=True):
    return session_of(typed(*TURNS[:turns]), origin, imported=imported)


def merged(*sessions):
    """Which must be the same in any order, and stand when a copy is merged again."""
    saves = [each if isinstance(each, dict) else saved(each) for each in sessions]
    both = merge_saves(*saves)
    assert merge_saves(*saves[::-1]) == both
    if both:
        assert [merge_saves(both, each) for each in saves] == [both, both]
        assert SAVE.parse(SAVE.item("match", both).text) == both
    return both


# The laws.


def texts(chance, words=("a", "b", "c")):
    edits = [(chance.sample(words, 2), chance.sample(words, chance.randrange(3))) for _ in range(3)]
    return reduce(lambda texts, edit: texts.edited(*edit), edits[chance.randrange(3) :], Texts())


def per_device(chance):
    entries = ((chance.choice("xy"), chance.randrange(3), chance.choice("12")) for _ in range(2))
    return reduce(lambda values, entry: values.set(*entry), entries, PerDevice())


def kept(chance):
    figures = (Figure("8/5 6/5", chance.randrange(3) / 4, 0.5),)
    written = (texts(chance) for _field in range(4))
    return StoredPosition(POSITION, *written, figures, chance.randrange(2), chance.randrange(2))


def results(chance):
    players = sorted(chance.sample(["Ann", "Bob"], chance.randint(1, 2)))
    number = partial(chance.randrange, 2)
    return tuple(Result("", each, number(), 4.5, number(), {}, number()) for each in players)


def rollout(chance):
    def run(engine, seed):
        actions = chance.sample(["8/5 6/5", "24/20", "13/9"], chance.randint(1, 3))
        lines = [[each, chance.choice([9, 10, 72]), 0.5, 0.5, [0.5] * 5] for each in actions]
        settings = {"play_plies": 0, "cube_plies": 1, "cut_off": 0, "seed": seed}
        return {"engine": engine, **settings, "lines": lines}

    methods = chance.sample([("", 0), ("a", 0), ("a", 1)], chance.randint(1, 2))
    return {"rollout": 2, "position": POSITION, "runs": [run(*each) for each in methods]}


def xg_rollouts(chance):
    runs = ({"trials": chance.randrange(2), "seed": chance.randrange(2)} for _ in range(3))
    return united(XgRollout(POSITION, chance.choice("ab"), chance.random(), **run) for run in runs)


def transcription(chance):
    heading = {"format": 1, "variant": "standard", "length": 7, "games": []}
    versions = [compact({"time": n, "heading": heading, "lines": TURNS[:n]}) for n in range(3)]
    return texts(chance, versions)


@cache
def stages_of_a_seat():
    seats = pair.introduced()
    return [seat_document(seats[0]) for _ in zip(range(6), pair.exchanges(seats), strict=False)]


def problem(chance):
    due, streak, asked = (chance.randrange(2) for _ in range(3))
    return Problem("id", "Ann", POSITION, next(iter(THEMES)), 0.25, "24/20", due, streak, asked)


def playout(chance):
    game = {"position": POSITION, "on_turn": True, "level": "casual", "began": 1, "steps": []}
    game |= {name: chance.randrange(2) for name in ("changes", "ended", "points")}
    game |= {"record": {"format": chance.randrange(2)}, "helped": chance.random() < 0.5}
    return kind_named("playout").read(game | {"score": chance.choice([None, [1, 0], [1, 0.5]])})


def drill(chance):
    answers = [[n, 20_000, "pips", 9000, chance.random() < 0.5] for n in range(chance.randrange(4))]
    return kind_named("drill").read({"answers": answers})


VALUES = {
    "playout": playout,
    "drill": drill,
    "preferences": lambda chance: {name: per_device(chance) for name in chance.sample("pqr", 2)},
    "names": lambda chance: Names(texts(chance), texts(chance)),
    "draft": per_device,
    "queue": lambda chance: {
        each: chance.choice([COMPLETE, SCORE, "deep", "deepest"])
        for each in chance.sample("abc", 2)
    },
    "reminder": lambda chance: chance.randrange(3),
    "course": lambda chance: Progress(attempts=(Attempt(1, 0, "p", 900, chance.random() < 0.5),)),
    "outcome": lambda chance: Outcome(
        chance.randrange(2), chance.choice([0, 3]), "casual", chance.random() < 0.5
    ),
    "practice": problem,
    "results": results,
    "kept": kept,
    "xg_rollout": xg_rollouts,
    "rollout": rollout,
    "transcription": transcription,
    "seat": lambda chance: chance.choice(stages_of_a_seat()),
}


@pytest.mark.parametrize("name", NAMES)
def test_every_name_leads_to_the_kind_of_that_name(name):
    assert kind_named(name).name == name


@pytest.mark.parametrize("name", [name for name in NAMES if kind_named(name).merge])
def test_a_merge_is_the_same_in_any_order_and_when_repeated_and_can_be_read_back(name):
    kind, chance = kind_named(name), random.Random(name)
    for _case in range(20 if name == "seat" else 200):
        first, second = VALUES[name](chance), VALUES[name](chance)
        both = kind.merge(first, second)
        assert kind.merge(second, first) == both
        assert [kind.merge(both, each) for each in (first, second, both)] == [both] * 3
        assert kind.parse(kind.item("id", both).text) == both


def test_three_copies_of_a_set_of_texts_end_with_the_same_texts_in_any_order():
    chance = random.Random(0)
    for _case in range(200):
        orders = permutations([texts(chance) for _copy in range(3)])
        assert len({frozenset(reduce(Texts.merged, each).present) for each in orders}) == 1


def any_copy(chance, *, imported):
    players = chance.choice([("Ann", "Bob"), ("White", "Black"), ("Zoe", "Bob")])
    details = {
        "event": chance.choice(["", "Cup", "Open"]),
        "comment": chance.choice(["", "a", "b\na"]),
    }
    match = typed(*TURNS[: 10 if imported else chance.randint(9, 10)], players=players, **details)
    match = replace(match, helped=chance.random() < 0.3)
    match = flipped(match) if imported and chance.random() < 0.4 else match
    origin = chance.choice("xy") if imported else "match"
    session = session_of(match, origin, chance.randint(1, 2), imported=imported)
    for _edit in range(chance.randrange(4)):
        seen = chance.sample("abc", 1)
        session = noted(session, chance.randrange(2), chance.choice(["", *"abc"]), seen=seen)
    if chance.random() < 0.4:
        session = renamed(session, chance.randrange(2), chance.choice(["Al", "Zed"]))
    if imported and chance.random() < 0.5:
        seat, history = chance.randrange(2), session.history._replace(picked=chance.randrange(2))
        session = replace(session, own=(seat,), bottom=seat, history=history)
    return saved(session, chance.randint(1, 3))


@pytest.mark.parametrize("imported", [True, False])
def test_saves_merge_the_same_in_any_order_and_when_repeated(imported):
    chance = random.Random(0)
    copies = [any_copy(chance, imported=imported) for _copy in range(25)]
    for first, second in combinations(copies, 2):
        assert merged(first, second)


# Notes and names.


def test_two_notes_on_one_move_are_both_kept():
    both = merged(noted(game(), 1, "Too loose"), noted(noted(game(), 1, "Fine"), 2, "Best"))
    assert notes(both) == [(THIRD, "Best"), (SECOND, "Fine"), (SECOND, "Too loose")]


def test_an_edited_note_is_not_doubled_and_a_removed_one_stays_removed():
    first = noted(game(), 1, "Too loose")
    edited = noted(first, 1, "Far too loose", seen=["Too loose"])
    removed = noted(edited, 1, "", seen=["Far too loose"])
    assert notes(merged(first, edited)) == [(SECOND, "Far too loose")]
    assert notes(merged(first, removed)) == notes(merged(edited, removed)) == []
    assert notes(merged(removed, noted(removed, 1, "Too loose"))) == [(SECOND, "Too loose")]


def test_a_note_that_is_written_again_after_a_take_back_stays():
    session = noted(noted(noted(game(3), 2, "Best"), 2, "", seen=["Best"]), 2, "Best")
    back = session.with_log(session.log.cut(4))
    again = noted(back.with_log(replace(session.log, comments=())), 2, "Best")
    assert notes(merged(again, game(3))) == [(THIRD, "Best")]


def test_two_notes_that_an_export_has_joined_are_not_doubled_by_its_import():
    here, file = noted(noted(game(), 1, "One"), 1, "Two"), noted(game(origin="file"), 1, "One\nTwo")
    assert notes(merged(here, file)) == [(SECOND, "One\nTwo")]


def test_the_lines_of_two_comments_on_a_match_are_kept_once():
    first, second = (session_of(typed(*TURNS, comment=each)) for each in ("Final\nA", "Final\nB"))
    assert merged(first, second)["record"]["comment"] == "Final\nB\nA"


def test_a_corrected_name_beats_that_of_a_file_and_two_corrections_are_both_kept():
    one, other = renamed(game(), 1, "Robert"), renamed(renamed(game(), 1, "Bobby"), 0, "Anne")
    assert merged(game(), one)["record"]["players"] == ["Ann", "Robert"]
    both = merged(one, other)
    assert both["record"]["players"] == ["Anne", "Bobby / Robert"]
    assert merged(renamed(opened(both), 1, "Rob"), one)["record"]["players"] == ["Anne", "Rob"]


def test_a_twin_with_the_players_flipped_gives_its_name_note_and_seat_to_the_right_player():
    twin = noted(session_of(flipped(game().match), "file", added=2), 1, "Fine")
    twin = renamed(twin, 0, "Robert")
    twin = replace(twin, own=(0,), history=twin.history._replace(picked=1))
    both = merged(game(), twin)
    assert (both["record"]["players"], both["own"], both["bottom"]) == (["Ann", "Robert"], [1], 1)
    assert notes(both) == [(SECOND, "Fine")]


# Corrected transcriptions.


def corrected(earlier, *lines):
    session, old = session_of(typed(*lines)), saved(earlier)
    corrects = (*earlier.history.corrects, old["facts"]["fingerprint"])
    return replace(session, history=session.history._replace(corrects=corrects))


def test_a_note_follows_its_decision_through_inserted_turns():
    old = noted(session_of(typed(TURNS[0], *TURNS[3:6])), 1, "Deep")
    both = merged(old, corrected(old, *TURNS[:6]))
    assert (opened(both).end, notes(both)) == ((0, 12), [("move 8/3 6/3", "Deep")])


def test_a_note_stays_with_its_roll_when_the_play_is_corrected_and_else_with_the_game():
    old = noted(noted(game(4), 1, "Why?"), 2, "Best")
    both = merged(old, corrected(old, TURNS[0], "42: 13/9 13/11", OTHER_TURN, TURNS[3]))
    assert notes(both) == [("", "Best"), ("move 13/9 13/11", "Why?")]


def test_a_correction_stands_against_a_copy_that_was_only_reviewed_again():
    again, changed = corrected(game(4), *TURNS[:4]), corrected(game(4), *TURNS[:2], OTHER_TURN)
    assert opened(merged(again, changed)).match == changed.match


def test_a_correction_keeps_the_comment_on_the_match():
    old = session_of(typed(*TURNS[:4], comment="From the video"))
    assert merged(old, corrected(old, *TURNS[:3]))["record"]["comment"] == "From the video"


# Logs, in the store.


async def at_once(slices):
    return finish(slices)


class Device:
    def __init__(self, *sessions):
        self.profile = Profile()
        self.store = store_on(self.profile)
        for each in sessions:
            self.add(each)

    def add(self, session, review=()):
        work = partial(merge_match, identity=session.id, save=saved(session), review=review)
        return awaited(self.store.change(work))

    def restore(self, other):
        backup = awaited(back_up_all(other.store, print))
        return self.run(self.store.database.read_backup(backup).answer())

    def run(self, batches):
        return awaited(Restore(self.store, at_once, lambda _count: None).run(batches)).counts

    @property
    def saves(self):
        return [SAVE.parse(text) for _id, text in sorted(self.profile.texts("save").items())]

    @property
    def lengths(self):
        """In turns."""
        return sorted(len(save["record"]["games"][0]["actions"]) // 2 for save in self.saves)


def played(*lines):
    return session_of(typed(*lines), imported=False)


def test_a_log_that_continues_another_replaces_it_and_takes_its_notes():
    both = merged(noted(played(*TURNS[:3]), 1, "Fine"), played(*TURNS[:5]))
    assert (opened(both).end, notes(both)) == ((0, 10), [(SECOND, "Fine")])


def test_logs_that_part_ways_are_both_kept_and_each_follows_its_own_copy_from_then_on():
    one, other = TURNS[:3], [*TURNS[:2], OTHER_TURN]
    phone, desktop = Device(played(*one)), Device(played(*other))
    assert phone.restore(desktop) == {("save", ADDED): 1, ("save", PARTED): 1}
    desktop.restore(phone)
    assert phone.lengths == desktop.lengths == [3, 3]
    phone.add(played(*one, TURNS[3]))
    desktop.add(noted(played(*other, TURNS[3], TURNS[4]), 2, "Bold"))
    assert ("save", PARTED) not in phone.restore(desktop) + desktop.restore(phone)
    assert phone.lengths == desktop.lengths == [4, 5]
    assert list(map(notes, phone.saves)) == [[], [("move 13/8 13/9", "Bold")]]
    assert phone.restore(desktop) == {("save", KNOWN): 2}


def test_a_copy_that_is_the_same_match_as_two_stored_ones_joins_them():
    both = merge_saves(saved(game(9, "x")), saved(game(9, "y")))
    device = Device(game(9, "a"), game(10, "y"))
    awaited(device.store.change(partial(merge_match, identity="x", save=both)))
    assert (device.lengths, device.saves[0]["origins"]) == ([10], ["a", "x", "y"])


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ({"players": ("ann", "BOB")}, True),
        ({"date": "2025.03.09", "match_id": ""}, True),
        ({"players": ("Ann", "Cy")}, False),
        ({"date": "2025-03-10"}, False),
        ({"match_id": "8"}, False),
    ],
)
def test_of_a_forfeit_the_players_the_date_and_the_sites_id_count(other, is_same):
    facts = {"date": "2025-03-09", "match_id": "7"}
    first, second = (typed(TURNS[0], "resign 1", **each) for each in (facts, facts | other))
    assert bool(merged(session_of(first, "x"), session_of(second, "y"))) == is_same


def test_of_a_longer_match_only_the_play_counts():
    other = typed(*TURNS, players=("ann77", "Cy"), date="2020-01-01", match_id="8")
    assert merged(game(), session_of(other, "file", added=2))["origins"] == ["file", "match"]


def test_two_short_matches_that_were_begun_here_stay_two():
    assert merged(game(1, "x", imported=False), game(1, "y", imported=False)) is None


def test_a_match_stays_deleted_only_if_every_copy_is():
    phone, desktop, tablet = (Device(game()) for _device in range(3))
    for each in (phone, desktop):
        awaited(each.store.change(partial(mark_deleted, ids=["match"], day=5)))
    phone.restore(desktop)
    assert awaited(phone.store.match("match")) == ("match", "")
    assert phone.restore(tablet) == {("save", ADDED): 1}
    assert awaited(phone.store.match("match"))[1]


# Reviews.


def reviewed(session, level):
    device, scores = Device(), compact({"scores": 1, "level": level})
    items = Item(Key(session.id, "review", 1), level), Item(Key(session.id, "scores"), scores, True)
    device.add(session, items)
    return device


@pytest.mark.parametrize(("here", "there"), [("expert", "deepest"), ("deepest", "expert")])
def test_the_deeper_review_survives(here, there):
    phone = reviewed(game(), here)
    phone.restore(reviewed(game(origin="file"), there))
    assert phone.profile.texts("review") == {"match": "deepest"}


def test_the_review_of_the_later_stage_survives_a_deeper_one():
    phone, desktop = reviewed(game(9), "deepest"), reviewed(game(10), "expert")
    desktop.restore(phone)
    phone.restore(desktop)
    assert phone.profile.texts("review") == desktop.profile.texts("review") == {"match": "expert"}


def test_the_review_of_a_flipped_twin_is_dropped_and_that_is_told():
    phone, twin = Device(game()), session_of(flipped(game().match), "file", added=2)
    told = phone.restore(reviewed(twin, "expert"))
    assert told == {("save", MERGED): 1, ("save", UNREVIEWED): 1}
    assert phone.profile.texts("review") == {}


# Settings.


def test_a_setting_that_was_changed_on_this_device_stands_and_the_others_arrive():
    phone = {"theme": PerDevice().set("phone", 1, "dark")}
    desktop = {name: PerDevice().set("desktop", 2, "light") for name in ("theme", "board")}
    both = PREFERENCES.merge(phone, desktop)
    assert {name: each.on("phone") for name, each in both.items()} == {
        "theme": "dark",
        "board": "light",
    }


def test_a_kept_positions_note_survives_a_later_renaming_elsewhere():
    here = KeptPosition(POSITION, "Primes", "Opening")
    first = StoredPosition.of(here)
    phone = first.edited(first.written, here._replace(note="A long note"))
    desktop = first.edited(first.written, here._replace(name="Five point")).moved(
        "Primes", "Points"
    )
    assert phone.merged(desktop).shown() == [
        KeptPosition(POSITION, "Points", "Five point", (), "A long note")
    ]


# Two tabs.


def write(store, session):
    store.save_match(finish(SaveWriter().writing(session, 1)))
    awaited(store.flush())


@pytest.mark.parametrize("lines", [TURNS[:2], [*TURNS[:2], OTHER_TURN]])
def test_a_take_back_stands_although_another_tab_has_just_left_a_note(lines):
    device, before = Device(), played(*TURNS[:4])
    write(device.store, before)
    write(store_on(device.profile), noted(noted(before, 1, "Fine"), 2, "Best"))
    write(device.store, played(*lines))
    assert device.lengths == [len(lines)]
    assert notes(device.saves[0]) == [("", "Best"), (SECOND, "Fine")]


def test_a_take_back_does_not_undo_what_another_tab_has_played():
    device = Device()
    write(device.store, played(*TURNS[:4]))
    write(store_on(device.profile), played(*TURNS[:5]))
    write(device.store, played(*TURNS[:2], OTHER_TURN))
    assert device.lengths == [3, 5]


def test_a_slow_write_does_not_bring_back_what_has_been_deleted_since():
    device, kind = Device(), kind_named("kept")
    device.store.save(kind, "id", StoredPosition.of(KeptPosition(POSITION)))
    slow = device.store.flush()
    read = slow.send(None).answer()
    device.store.save(kind, "id", None)
    awaited(device.store.flush())
    awaited(slow, read)
    assert device.profile.items == device.profile.journal == {}


def test_a_write_that_another_tab_overtakes_is_merged_with_that_tabs():
    device, kind = Device(), kind_named("names")
    other = store_on(device.profile)
    device.store.save(kind, ONLY, Names().claiming("Ann"))
    slow = device.store.flush()
    read = slow.send(None).answer()
    other.save(kind, ONLY, Names().claiming("Anne"))
    awaited(other.flush())
    awaited(slow, read)
    assert kind.parse(device.profile.texts("names")[ONLY]).own == {"Ann", "Anne"}


# Damage.


def damaged(value):
    """Every way to spoil one of its parts."""
    yield from (None, "x", -1, 9999, [], [[]], {}, {"x": {}})
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: each} for each in damaged(part))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in damaged(value[0]))


def sound_items(name):
    if name in VALUES:
        return [kind_named(name).item("match", VALUES[name](random.Random(1)))]
    session = noted(noted(renamed(game(2), 0, "Al"), 1, "a"), 1, "b", seen="a")
    unreadable = {"damaged": "?", "facts": {"identity": ""}, "origins": ["match"], "added": 1}
    unreadable |= {"played": 0, "own": [], "record": {}}
    save = SAVE.item("match", unreadable if name == "damaged save" else saved(session))
    summary = SUMMARY.item("match", {"deleted": 5})
    return [summary, save] if name == "summary" else [save, summary]


@pytest.mark.parametrize("name", [*VALUES, "save", "damaged save", "summary"])
def test_a_damaged_item_never_stops_a_restore_whether_it_arrives_or_is_here(name):
    sound, *rest = sound_items(name)
    for document in damaged(json.loads(sound.text)):
        spoilt = sound._replace(text=compact(document))
        for here, arriving in permutations([sound, spoilt]):
            device = Device()
            for item in (here, *rest):
                device.profile.put(item)
            assert device.run(batch_of(arriving, *rest)) or name in LOCAL


def batch_of(*items):
    return Batches([Batch([items], end="whole")])


def test_what_cannot_be_read_is_set_aside_and_spoils_no_sound_copy():
    save = saved(noted(game(), 1, "Fine"))
    save["record"]["games"][0]["comments"][0]["after"] = 9999
    spoilt, device = SAVE.item("match", save), Device(game())
    assert device.run(batch_of(spoilt)) == {("save", UNREADABLE): 1}
    assert device.saves == [saved(game())]
    (aside,) = device.profile.texts("unreadable").values()
    assert json.loads(aside)["text"] == spoilt.text
