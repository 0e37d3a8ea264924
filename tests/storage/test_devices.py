"""Whatever a player does on several devices and tabs, exchanging backups loses none of it."""

import json
from functools import lru_cache
from itertools import combinations

import pytest

from bgcore.formats.fingerprint import fingerprint
from bgcore.storage import matches
from bgcore.storage.kinds import LOCAL
from bgcore.storage.kinds.positions import KEPT
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION, versions
from tests.storage.devices import Player, bring_back, words
from tests.ui.conftest import _no_task_is_left, _steady_slices, kernel  # noqa: F401
from tests.ui.driver import read_save

RUNS = [(0, 80), (1, 80)]
"""A seed, and how many things the player does."""
RUNS += [pytest.param(seed, 160, marks=pytest.mark.full) for seed in range(2, 26)]
read = lru_cache(maxsize=100)(read_save)


def after_exchanging(seed, steps, evaluator):
    player = Player(seed, evaluator)
    for _step in range(steps):
        player.do_something()
    player.finish()
    for first, _second in player.devices:
        next(bring_back(player, first))
    exchange(player)
    return player


def exchange(player):
    for source, _second in player.devices:
        player.catch_up()
        backup = player.back_up(source)
        for _first, target in player.devices:
            player.restore(target, backup)
    player.catch_up()


def readable(page):
    """The words in notes, players' names, kept positions and transcriptions."""
    profile = page.host.profile
    found = [read(text).match for text in page.saves.values()]
    texts = [note.text for match in found for log in match.games for note in log.comments]
    texts += [name for match in found for name in match.players]
    for text in profile.texts(KEPT.name).values():
        texts += [f"{each.name} {each.tags} {each.note}" for each in KEPT.parse(text).shown()]
    for text in profile.texts(TRANSCRIPTION.name).values():
        texts += [each.heading.get("event", "") for each in versions(TRANSCRIPTION.parse(text))]
    return words(" ".join(texts))


def doubles(page):
    """Two of one file, or two of one origin of which one has only gone on from the other."""
    found = []
    for (one, first), (other, second) in combinations(sorted(page.saves.items()), 2):
        a, b = read(first), read(second)
        is_twin = a.match.winner is not None and fingerprint(a.match) == fingerprint(b.match)
        entries = zip(a.log.entries, b.log.entries, strict=False)
        is_prefix = all(ours.action == theirs.action for ours, theirs in entries)
        if is_twin or (is_prefix and {*a.history.origins} & {*b.history.origins}):
            found.append((one, other))
    return found


def logs(page):
    games = (json.loads(text)["record"]["games"] for text in page.saves.values())
    return sorted([game["actions"] for game in each] for each in games)


def stored(player):
    return {
        (tab.profile.device, *key): item.text
        for tab, _second in player.devices
        for key, item in tab.profile.items.items()
        if key.kind not in LOCAL
    }


def check(player):
    assert len(player.written) > 5
    for tab in player.tabs:
        page, device = tab.page, tab.profile.device
        assert not player.written - readable(page), f"Lost on the {device}"
        assert doubles(page) == []
        assert logs(page) == logs(player.tabs[0].page)
        assert player.claimed <= page.model.names.own
        for (owner, name), value in player.settings.items():
            assert owner != device or getattr(page.model.preferences, name) == value
        assert (tab.profile.texts("unreadable"), tab.profile.journal) == ({}, {})
    before = stored(player)
    exchange(player)
    assert stored(player) == before


@pytest.mark.parametrize(("seed", "steps"), RUNS)
def test_after_an_exchange_every_device_has_everything_once(seed, steps, kernel):  # noqa: F811
    check(after_exchanging(seed, steps, kernel))


def test_the_property_fails_if_the_stored_copy_simply_stands(kernel, monkeypatch):  # noqa: F811
    merge = matches.merge_saves
    monkeypatch.setattr(matches, "merge_saves", lambda stored, new: merge(stored, new) and stored)
    player = after_exchanging(*RUNS[0], kernel)
    with pytest.raises(AssertionError, match="Lost on the"):
        check(player)
