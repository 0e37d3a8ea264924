"""One player at several devices, who remembers what they have written and not deleted.

Each activity is a generator that stops where a person would: between opening a form and sending
it. A tab hears of another's writes only after its own next message.
"""

import html
import json
import random
import re
from dataclasses import replace
from functools import cache
from itertools import count

from bgcore.formats import format_play
from bgcore.formats.files import write_match
from bgcore.formats.transcription import format_line
from bgcore.rules import Accept, Phase, Resign, Settings, plays
from bgcore.rules.match import Note
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.messages import CloseDialogs
from bgcore.ui.app.preferences import CHOICES
from bgcore.ui.library import messages as library
from bgcore.ui.transcription.state import Enter, Heading, Typed
from tests.games import random_match
from tests.storage.saves import flipped
from tests.ui import monkey
from tests.ui.driver import Driver, File
from tests.ui.fake_database import Profile

POSITIONS = monkey.POSITIONS[:2]
TURNS = ["31: 8/5 6/5", "42: 8/4 6/4", "61: 13/7 8/7", "53: 8/3 6/3", "21: 13/11 6/5"]
TURNS += ["43: 13/9 13/10", "54: 13/8 13/9", "32: 13/10 13/11"]


def words(text):
    """Those that the player has written. No two are alike."""
    return set(re.findall(r"word\d+x", text))


@cache
def played_elsewhere(number):
    """A short match, since the page replays it often."""
    match = random_match(Settings(length=1), number)
    match = match.with_log(match.games[0].cut(24)).apply(Resign(1)).apply(Accept())
    return replace(match, players=("Ann", f"Guest {number}"))


class Tab:
    def __init__(self, page):
        self.page, self.activity = page, iter(())

    @property
    def profile(self):
        return self.page.host.profile


class Player:
    def __init__(self, seed, kernel):
        self.chance, self.kernel = random.Random(seed), kernel
        self.written, self.claimed, self.settings, self.backups = set(), set(), {}, []
        self._numbers, clock = count(), count()
        self.devices = []
        for name in ("desktop", "phone", "tablet")[: 2 + seed % 2]:
            page = Driver(profile=Profile(name))
            page._secrets, page._times = map(f"{name}{{}}".format, count()), clock
            self.devices.append([Tab(page), Tab(Driver(after=page))])

    @property
    def tabs(self):
        return [tab for device in self.devices for tab in device]

    def do_something(self):
        """Goes on in some tab, or begins something there."""
        tab = self.chance.choice(self.tabs)
        if next(tab.activity, "over") == "over":
            activity = self.chance.choices([*ACTIVITIES], ACTIVITIES.values())[0]
            tab.page.send(CloseDialogs())
            tab.activity = activity(self, tab)
            next(tab.activity, None)

    def finish(self):
        for tab in self.tabs:
            for _pause in tab.activity:
                pass
        self.catch_up()

    def catch_up(self):
        for _round in range(20):
            busy = [
                tab for tab in self.tabs if any(not t.needs_engine for t in tab.page.host.tasks)
            ]
            if not busy:
                return
            for tab in busy:
                tab.page.settle()
        raise AssertionError("The tabs never stop answering each other's writes.")

    def back_up(self, tab):
        return tab.page.send(CloseDialogs()).go("library").press("Back up").host.downloads[-1][1]

    def restore(self, tab, backup):
        tab.page.send(CloseDialogs()).go("library").drop_file(backup)

    def word(self):
        word = f"word{next(self._numbers)}x"
        self.written.add(word)
        return word

    def rewritten(self, shown):
        """What is typed into a field that shows this."""
        draw = self.chance.random()
        if draw < 0.4:
            return f"{shown} {self.word()}".strip()
        self.written -= words(shown)
        return self.word() if draw < 0.85 else ""

    def send(self, tab, message):
        """Tells whether it is accepted. A reload may follow while it is only in the journal."""
        is_accepted = tab.page.runner.send(message)
        is_reloaded = is_accepted and self.chance.random() < 0.25
        tab.page = tab.page.reloaded() if is_reloaded else tab.page.settle()
        return is_accepted

    def pick_match(self, tab, wanted=lambda save: True):
        """Opens the menu of one of the listed matches."""
        saves = tab.page.go("library").saves
        ids = [each for each, text in sorted(saves.items()) if wanted(json.loads(text))]
        return ids and tab.page.open(library.OneMatch(self.chance.choice(ids))).sheet


def _offers(page, label):
    return any(label in names for names, _message in page.buttons())


def _form(page):
    """The open dialog's form, and what its fields show."""
    (form,) = monkey.forms(page)
    areas = re.findall(r'<textarea[^>]* name="(\w+)"[^>]*>([^<]*)', page.live_markup())
    shown = {each["name"]: each.get("value", "") for each in form[1]}
    return form, shown | {name: html.unescape(text) for name, text in areas}


def play(player, tab):
    page, chance = tab.page, player.chance
    if chance.random() < 0.8 and player.pick_match(tab, lambda save: not save["imported"]):
        page.press("Resume")
    else:
        page.go("play=standard&opponent=casual&length=0&cube=off")
    for _turn in range(chance.randint(1, 3)):
        yield
        page = tab.page
        if getattr(page.mode, "table", None) is None:
            return
        page.host.kernel = player.kernel
        if page.session.game.decider == page.session.computer:
            page.settle().wait(5)
        game = page.session.game
        if chance.random() < 0.25:
            page.type("takeback")
        elif game.phase is Phase.MOVE and (legal := plays(game.position, game.dice)):
            page.type(format_play(chance.choice(legal).steps))
        else:
            page.type("roll")
        page.wait(5).host.kernel = None


def note(player, tab):
    if not player.pick_match(tab):
        return
    page = tab.page.press("Replay")
    for _step in range(player.chance.randrange(2)):
        page.send(inputs.Key("ArrowRight"))
    if not _offers(page, "Note"):
        return
    form, shown = _form(page.press("Note"))
    yield
    player.send(tab, monkey.filled(form, "submit", note=player.rewritten(shown["note"])))


def rename_player(player, tab):
    if not player.pick_match(tab):
        return
    form, shown = _form(tab.page.press("Players"))
    yield
    side, name = player.chance.choice("01"), player.word()
    is_open = tab.page.sheet == "players"
    if is_open and not tab.page.send(monkey.filled(form, "submit", **{side: name})).refusal:
        player.written -= words(shown[side])
    else:
        # The match has been deleted in the other tab, and the page has shown that.
        player.written.remove(name)


def claim_name(player, tab):
    page = tab.page.go("library").open(library.OwnNames())
    offered = [each for _names, each in page.buttons() if isinstance(each, library.ToggleName)]
    if offered := [each for each in offered if each.name not in page.model.names.own]:
        toggle = player.chance.choice(offered)
        yield
        player.claimed.add(toggle.name)
        player.send(tab, toggle)


def change_setting(player, tab):
    yield
    name = player.chance.choice(["theme", "pace"])
    now = getattr(tab.page.model.preferences, name)
    value = player.chance.choice([each for each in CHOICES[name] if each != now])
    player.settings[tab.profile.device, name] = value
    tab.page.send(routes.Prefer({name: value}))


def keep(player, tab):
    page = tab.page.go(f"position={player.chance.choice(POSITIONS)}").send(routes.KeepPosition())
    form, shown = _form(page)
    yield
    field = player.chance.choice(["name", "note", "note"])
    typed = shown | {field: player.rewritten(shown[field])}
    if player.chance.random() < 0.3:
        typed["tags"] += f", {player.word()}"
    if not player.send(tab, monkey.filled(form, "submit", **typed)):
        # Meanwhile the position has come into that collection from elsewhere.
        typed["collection"] = f"Collection {player.chance.getrandbits(32)}"
        player.send(tab, monkey.filled(form, "submit", **typed))


def rename_collection(player, tab):
    page = tab.page.go("collections")
    names = [name for form in monkey.forms(page) for each in form[1] for name in each["choices"]]
    if names := [name[1:] for name in names if name.startswith("=")]:
        page.go(f"collection={player.chance.choice(names)}")
    if _offers(page, "Rename"):
        form, _shown = _form(page.press("Rename"))
        yield
        name = player.chance.choice(["Primes", "Races", "Blitzes"])
        player.send(tab, monkey.filled(form, "submit", collection=name))


def transcribe(player, tab):
    page, chance = tab.page.go("transcribe"), player.chance
    if chance.random() < 0.4:
        form, shown = _form(page.open(Heading()))
        yield
        event = {"about-event": player.rewritten(shown["about-event"])}
        player.send(tab, monkey.filled(form, "submit", **event))
        return
    for _turn in range(chance.randint(1, 3)):
        typed = [format_line(line) for line in page.mode.sheet.lines]
        if turns := [each for each in TURNS if each not in typed]:
            line = chance.choice(turns)
            page.send(Typed({"turn": line}), Enter({"turn": line}))
    if chance.random() < 0.6 and _offers(page, "Review"):
        yield
        tab.page.press("Review")


def delete(player, tab):
    if player.pick_match(tab):
        yield
        tab.page.press("Delete")
        if player.chance.random() < 0.5:
            yield
            if _offers(tab.page, "Undo"):
                tab.page.press("Undo")


def bring_back(_player, tab):
    page = tab.page.go("library")
    while _offers(page.open(library.RecentlyDeleted()), "Bring back"):
        page.press("Bring back")
    yield


def import_file(player, tab):
    chance = player.chance
    match, kind = played_elsewhere(chance.randrange(2)), chance.choice(["mat", "sgf", "json"])
    if kind != "mat" and chance.random() < 0.6:
        notes = (Note(chance.choice([2, 4]), player.word()),)
        match = match.with_log(replace(match.games[0], comments=notes))
    match = flipped(match) if chance.random() < 0.4 else match
    tab.page.go("library")
    yield
    tab.page.send(routes.OpenFiles((File(write_match(match, kind).text, f"match.{kind}"),)))


def back_up(player, tab):
    player.backups.append(player.back_up(tab))
    yield


def restore(player, tab):
    """A fresh backup of some device, or one from long ago."""
    if not player.backups or player.chance.random() < 0.6:
        other = Driver(after=player.chance.choice(player.tabs).page)
        player.backups.append(player.back_up(Tab(other)))
        other.close()
        backup = player.backups[-1]
    else:
        backup = player.chance.choice(player.backups)
    yield
    player.restore(tab, backup)


def reload(_player, tab):
    tab.page = tab.page.reloaded()
    yield


ACTIVITIES = {
    play: 3,
    note: 8,
    rename_player: 3,
    claim_name: 1,
    change_setting: 1,
    keep: 3,
    rename_collection: 1,
    transcribe: 3,
    delete: 1,
    bring_back: 1,
    import_file: 3,
    back_up: 1,
    restore: 4,
    reload: 1,
}
"""With how often each is chosen."""
