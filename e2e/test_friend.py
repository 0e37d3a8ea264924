"""Two profiles play each other, by links and through a relay on the loopback address."""

import json

import pytest
from playwright.sync_api import expect

from bgcore.cli.main import main
from bgcore.formats import format_play, parse_position, read_record
from bgcore.friend import links
from bgcore.friend.letters import Mark
from bgcore.rules import Choose, Double, Take
from bgcore.ui.app.messages import encode
from bgcore.ui.app.routes import DownloadMatch, Prefer
from e2e.hands import brisk_play
from e2e.relay import Relay
from tests.ui import tasks
from tests.ui import test_friend as driven
from tests.ui.fake_friend import signed
from tools.browser import Board, Site

_STATE = """() => {
    const { phase, position, busy } = document.getElementById("board").dataset;
    const link = document.querySelector("[data-testid=link]")?.value ?? "";
    const ended = !!document.querySelector("#actions [data-press*='friend.Rematch']");
    const resting = busy === undefined && phase !== "thinking";
    const { textContent: status, dataset: { tone } } = document.getElementById("status");
    return { phase, position, link, ended, resting, status, tone };
}"""
# Waiting in the page costs far less than asking it again and again.
_NEXT_STATE = f"""async ([last, most]) => {{
    for (const began = Date.now(); ; await new Promise(resolve => setTimeout(resolve, 20))) {{
        const state = ({_STATE})();
        const isNew = !last || Object.keys(state).some(key => state[key] !== last[key]);
        if ((state.resting && isNew) || Date.now() - began > most) return state;
    }}
}}"""
_SEND = """message => {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.press = message;
    button.click();
    button.remove();
}"""
# Painting the board is much of the cost, and these tests type their plays.
_HIDE_BOARD = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#board > * { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""
_SECRET = """async () => {
    const [{ name }] = await indexedDB.databases();
    const result = request => new Promise(done => request.onsuccess = () => done(request.result));
    const items = (await result(indexedDB.open(name))).transaction("items").objectStore("items");
    const all = await result(items.getAll());
    return JSON.parse(all.find(({ kind }) => kind === "seat").text).secret;
}"""


class Player:
    """With a server of their own, and so with storage of their own."""

    def __init__(self, context, folder, faults, allowed):
        self.context, self.faults = context, faults
        self.site = Site(folder.parent, f"{folder.name}/")
        self.url = self.site.url
        self.own = (self.site.origin, f"blob:{self.site.origin}", "data:", *allowed)

    def come(self, address=""):
        """In a new tab."""
        self.page, faults = self.context.new_page(), self.faults
        # A browser logs each connection that fails, and no page can keep it from that.
        self.page.on(
            "console",
            lambda line: (
                line.type == "error" and "WebSocket" not in line.text and faults.append(line.text)
            ),
        )
        self.page.on("pageerror", lambda error: faults.append(error))
        for event in ("request", "websocket"):
            self.page.on(event, lambda to: to.url.startswith(self.own) or faults.append(to.url))
        self.board = Board(self.page, self.url).open(address.rpartition("#")[2])
        return self

    def send(self, message):
        """As its button would, without the way through the menus."""
        self.page.evaluate(_SEND, encode(message))

    def hurry(self):
        self.send(Prefer({"pace": "instant", "sound": "off"}))
        self.page.evaluate(_HIDE_BOARD)
        return self

    def open(self, link):
        """In the tab that is open."""
        before = self.state()
        self.page.evaluate("address => location.hash = address", link.rpartition("#")[2])
        return self.until(lambda state: state != before)

    def state(self):
        return self.page.evaluate(_STATE)

    def until(self, holds=bool):
        state = None
        for _ in range(300):
            if (state := self.page.evaluate(_NEXT_STATE, [state, 1000]))["resting"] and holds(
                state
            ):
                return state
        raise AssertionError(state)

    def link(self):
        return self.until(lambda state: state["link"])["link"]

    def play(self, doubles=False, most=99):
        """Until the friend is needed. Tells whether it did anything."""
        for done in range(most):
            state = self.until()
            phase = state["phase"]
            if phase == "waiting" or state["ended"] or state["link"]:
                return done > 0
            answers = {"cube": "take", "choose": "choose 6", "over": "next"}
            answers["roll"] = "double" if doubles else "roll"
            game = parse_position(state["position"])
            self.type(answers.get(phase) or format_play(brisk_play(game).steps))
        return True

    def type(self, command):
        self.board.type_all([command])

    def secret(self):
        return self.page.evaluate(_SECRET)

    def record(self):
        with self.page.expect_download() as download:
            self.send(DownloadMatch("json"))
        return download.value.path().read_text("utf-8")


class WithoutBrowser(Player):
    """The same Python, and another library's signatures."""

    def __init__(self):
        self.driver = driven.profile("guest")

    def open(self, link):
        self.driver.go(link.rpartition("#")[2])
        return self.until()

    def until(self):
        driver = self.driver
        state = {"phase": driver.phase, "position": driver.position, "link": driven.link(driver)}
        return state | {"ended": "friend.Rematch" in driver.markup, "tone": driver.page.status.tone}

    def type(self, command):
        assert self.driver.type(command).refusal is None

    def secret(self):
        return driven.seat(self.driver).secret

    def record(self):
        return self.driver.send(DownloadMatch("json")).host.downloads[-1][1]


@pytest.fixture
def relay(tmp_path, folder):
    relay = Relay(tmp_path)
    assert main(["site", str(folder), "--relay", relay.url]) == 0
    relay.start()
    yield relay
    relay.stop()


@pytest.fixture
def profile(warm_profile, folder):
    faults, players = [], []

    def new_player(*allowed):
        players.append(Player(warm_profile.context, folder, faults, allowed))
        return players[-1]

    yield new_player
    for player in players:
        warm_profile.clear(player.site.origin)
        player.site.stop()
    tasks.close_all()
    assert faults == []


def by_links(host, guest, enough=lambda: False, **how):
    sent, writer, reader = [], host, guest
    while (link := writer.until()["link"]) and not enough():
        sent.append(link)
        assert reader.open(link)["tone"] == "plain"
        reader.play(**how)
        writer, reader = reader, writer
    return sent


def actions(record):
    return [entry.action for log in read_record(record).games for entry in log.entries]


def invite(profile, address, *allowed):
    return profile(*allowed).come(f"{address}&opponent=friend&white=North").hurry()


def introduce(profile, address, *allowed):
    host = invite(profile, address, *allowed)
    return host, profile(*allowed).come(host.link()).hurry()


def equal_records(host, guest, tmp_path):
    record = host.record()
    assert guest.record() == record
    (tmp_path / "match.json").write_text(record, "utf-8")
    assert main(["verify", str(tmp_path / "match.json")]) == 0
    return record


@pytest.mark.parametrize("game", ["hypergammon", pytest.param("standard", marks=pytest.mark.full)])
def test_a_match_with_the_cube_by_links_alone(profile, tmp_path, game):
    address = f"play={game}&length=2"
    if game == "standard":
        host, guest = introduce(profile, address)
    else:
        host, guest = invite(profile, address), WithoutBrowser()
        guest.open(host.link())
    sent = by_links(guest, host, doubles=True)
    record = equal_records(host, guest, tmp_path)
    assert read_record(record).winner is not None
    assert {Double(), Take()} <= set(actions(record))
    assert max(map(len, sent)) < 2000
    assert not any(player.secret() in record for player in (host, guest))


@pytest.mark.full
def test_acey_deucey_by_links_alone(profile, tmp_path):
    host, guest = introduce(profile, "play=acey-deucey&length=1")
    # One game in a few hundred has no acey-deucey.
    while True:
        sent = by_links(guest, host)
        record = equal_records(host, guest, tmp_path)
        assert read_record(record).winner is not None
        assert max(map(len, sent)) < 2000
        if Choose(6) in actions(record):
            return
        host, guest = introduce(profile, "play=acey-deucey&length=1")


@pytest.mark.full
def test_bad_links_each_get_a_sentence_and_change_nothing(profile):
    host, guest = introduce(profile, "play=standard&length=5&cube=off")
    turns = iter(range(6))
    sent = by_links(guest, host, lambda: next(turns) == 5)
    own, good = guest.until()["link"], host.link()
    true, secret = links.unpack(good), host.secret()
    letter = true.letter

    def telling(**fields):
        return letter._replace(log=letter.log._replace(**fields))

    before = guest.record()
    for text, sentence in [
        (sent[-2], "opened this link before"),
        (sent[1], "older link"),
        (own, "your own link"),
        (good[:-40], "cut short"),
        (signed(letter._replace(past=Mark(99, "")), secret), "missed some turns"),
        (signed(letter._replace(match="ab" * 12), secret), "not in this browser"),
        (links.pack(telling(actions=("resign",)), true.signature), "not signed by your friend"),
        (signed(telling(actions=("roll", "move 24/1")), secret), "breaks the rules"),
        (signed(telling(value="ab" * 32), secret), "dice fail the check"),
        (signed(letter._replace(past=Mark(1, "other")), secret), "already played"),
        ("1." + "A" * 70_000, "too large"),
    ]:
        guest.open(f"{guest.url}{links.PREFIX}{text.rpartition(links.PREFIX)[2]}")
        expect(guest.board.status).to_contain_text(sentence)
        assert guest.link() == own
    guest.board.reload()
    assert guest.record() == before
    third = profile().come(good)
    expect(third.board.status).to_contain_text("not in this browser")
    # As from a messenger, while the last tab is still open.
    last_tab = guest.board
    assert guest.come(good).play()
    assert host.open(guest.link())["phase"] != "over"
    assert host.board.status.get_attribute("data-tone") == "plain"
    expect(last_tab.page.get_by_test_id("link")).to_have_value(guest.link())

    host.board.press("Your friend")
    with host.page.expect_download() as download:
        host.board.press("Move to another device")
    third.board.open("library")
    third.page.set_input_files("[data-testid=library] input[type=file]", download.value.path())
    expect(third.page.get_by_test_id("library")).to_contain_text("Your turn")
    third.page.get_by_text("Your turn").click()
    third.until(lambda state: state["phase"] == "move")
    assert third.play()
    guest.open(third.link())
    assert guest.board.status.get_attribute("data-tone") == "plain"


def live(host, guest, enough, **how):
    for _ in range(2000):
        if enough():
            return
        if not any([player.play(most=3, **how) for player in (host, guest)]):  # noqa: C419 (both)
            host.page.wait_for_timeout(150)
    raise AssertionError(f"stuck at {host.state()} and {guest.state()}")


def both_ended(*players):
    return lambda: all(player.state()["ended"] for player in players)


def plays(player, count):
    return lambda: player.page.locator("#moves tbody tr").count() >= count


def without_link(*players):
    for player in players:
        player.until(lambda state: not state["link"])


def test_a_match_through_a_relay_that_is_stopped_and_restarted(relay, profile, tmp_path):
    host, guest = introduce(profile, "play=hypergammon&length=2", relay.url)
    for player in (host, guest):
        expect(player.page.locator(".presence.there")).to_be_visible()
    guest.board.press("Your friend")
    guest.page.get_by_label("A short message").fill("<b>Good luck")
    guest.page.keyboard.press("Enter")
    expect(guest.page.get_by_label("A short message")).to_have_value("")
    guest.board.press("Close")
    host.board.press("Your friend: new message")
    expect(host.page.get_by_role("log")).to_contain_text("<b>Good luck")
    host.board.press("Close")
    live(host, guest, plays(host, 2), doubles=True)
    # test_relays.py reloads the host.
    guest.board.reload()
    guest.hurry()
    for player in (host, guest):
        expect(player.page.locator(".presence.there")).to_be_visible()

    relay.stop()
    for player in (host, guest):
        expect(player.page.get_by_label("No relay answers")).to_be_visible()
        player.play()
    writer, reader = (host, guest) if host.state()["link"] else (guest, host)
    reader.open(writer.link())
    if reader.play():
        writer.open(reader.link())
    relay.start()
    without_link(host, guest)

    live(host, guest, both_ended(host, guest), doubles=True)
    record = equal_records(host, guest, tmp_path)
    assert read_record(record).winner is not None
    assert {Double(), Take()} <= set(actions(record))
    assert relay.contents()
    assert not any(
        text.startswith(f"{links.FORMAT}.") or "North" in text for text in relay.contents()
    )

    host.board.press("Rematch")
    guest.board.press("Accept the rematch")
    live(host, guest, lambda: "move" in (host.state()["phase"], guest.state()["phase"]))
    assert len(json.loads(guest.record())["games"][0]["actions"]) < 12


@pytest.mark.full
def test_through_a_relay_the_two_need_never_be_there_together(relay, profile, tmp_path):
    def leave(player):
        """Once the relay has what it has to say."""
        player.until(lambda state: state["phase"] == "waiting")
        expect(player.page.locator("[data-delivered]")).to_be_attached()
        player.page.close()

    host = profile(relay.url).come("play=standard&length=1&opponent=friend&cube=off")
    invitation = host.link()
    host.page.close()
    guest = profile(relay.url).come(invitation)
    leave(guest)
    host.come().until(lambda state: not state["link"])
    player, other, played = host, guest, int(host.play())
    while played < 3:
        leave(player)
        player, other = other.come(), player
        before = player.until(lambda state: state["phase"] == "move")
        expect(player.page).to_have_title("● Your turn · Backgammon")
        played += player.play()
        assert player.state()["position"] != before["position"]
    expect(player.page.get_by_label("is away")).to_be_visible()
    player.board.press("Your friend", "End the match", "End the match")
    expect(player.page.locator("[data-delivered]")).to_be_attached()
    record = player.record()
    player.page.close()
    other.come().until(lambda state: state["ended"])
    assert other.record() == record
    assert read_record(record).games[0].plays == 3


@pytest.mark.full
def test_acey_deucey_through_a_relay(relay, profile, tmp_path):
    host, guest = introduce(profile, "play=acey-deucey&length=1", relay.url)
    without_link(host, guest)
    live(host, guest, both_ended(host, guest))
    while Choose(6) not in actions(record := equal_records(host, guest, tmp_path)):
        host.board.press("Rematch")
        guest.board.press("Accept the rematch")
        without_link(host, guest)
        live(host, guest, both_ended(host, guest))
    assert read_record(record).winner is not None


@pytest.mark.full
def test_a_relay_that_refuses_our_turns_leads_to_links(tmp_path, folder, profile):
    relay = Relay(tmp_path, largest=10)
    assert main(["site", str(folder), "--relay", relay.url]) == 0
    relay.start()
    try:
        host, guest = introduce(profile, "play=standard&length=1", relay.url)
        host.open(guest.link())
        host.until(lambda state: state["phase"] == "move" or state["link"])
    finally:
        relay.stop()
    assert relay.contents() == []
