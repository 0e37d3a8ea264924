"""Serves the built site and works its board, for the browser tests and the benchmarks."""

import json
import shutil
import threading
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect

from bgcore.cli.commands.serve import Server
from bgcore.formats import format_action, parse_position
from bgcore.rules import BAR, HAND, OFF, Game, Move
from bgcore.rules.match import GameLog
from bgcore.ui.app.messages import Message, Open, encode
from bgcore.ui.app.routes import Follow
from bgcore.ui.shell.messages import Menu

DIST = Path(__file__).resolve().parents[1] / "dist"
PLACES = ("Play", "Learn", "Study", "Matches")
SIZES = {"phone": (360, 640), "wide-phone": (658, 320), "desktop": (1366, 768)}
# Playwright's own waiting backs off to half a second, which adds up over a game.
_UNTIL = """async selector => {
    for (const began = Date.now(); !document.getElementById("board").matches(selector); ) {
        if (Date.now() - began > 60000) throw new Error(`The board never was ${selector}`);
        await new Promise(resolve => setTimeout(resolve, 20));
    }
}"""
_TYPE_ALL = """async ([commands, gap]) => {
    const [box, status] = ["command", "status"].map(id => document.getElementById(id));
    for (const command of commands) {
        box.value = command;
        box.form.requestSubmit();
        if (status.dataset.tone === "refused") throw new Error(`${command}: ${status.textContent}`);
        console.debug("confirmed");
        await new Promise(resolve => setTimeout(resolve, gap * Math.random()));
    }
}"""
_ANSWER = f"""async command => {{
    const board = document.getElementById("board");
    if (command !== null) await ({_TYPE_ALL})([[command], 0]);
    await ({_UNTIL})(':not([data-phase="thinking"], [data-phase="over"][data-busy])');
    return [board.dataset.phase, board.dataset.position];
}}"""
OFFLINE_ON_REQUEST = """if (navigator.serviceWorker && !navigator.serviceWorker.controller) {
    const workers = navigator.serviceWorker, register = workers.register.bind(workers);
    const wanted = new Promise(resolve => { window.cacheForOfflineUse = resolve });
    workers.register = path => wanted.then(() => register(path));
}"""
"""A script for a new page. It holds back the slow caching of the site until `await_offline`."""
_BOX = "selector => document.querySelector(selector).getBoundingClientRect().toJSON()"


def launch_options() -> dict[str, Any]:
    """The Chromium on PATH if there is one, and else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return {"executable_path": path, "args": ["--disable-quic"]}


def commands_for(log: GameLog) -> list[str]:
    """What is typed for a game with manual dice. A roll that cannot be played passes by itself."""
    return [format_action(entry.action) for entry in log.entries if entry.action != Move()]


class Site:
    """A folder served on a free port of the loopback address."""

    def __init__(self, folder: Path = DIST, path: str = "") -> None:
        self.server = Server(folder, "127.0.0.1", 0)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}/{path}"
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()


class Board:
    """The page as a player meets it."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url = page, url
        self.board = page.get_by_test_id("board")
        self.status = page.get_by_role("status")

    def open(self, address: str = "") -> "Board":
        self.page.goto(f"{self.url}#{address}" if address else self.url)
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)
        expect(self.page).to_have_url(self.url)
        return self

    def new_tab(self) -> "Board":
        return Board(self.page.context.new_page(), self.url)

    def reload(self) -> None:
        self.page.reload()
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)

    def await_offline(self) -> None:
        self.page.evaluate("window.cacheForOfflineUse?.()")
        self.page.evaluate("navigator.serviceWorker.ready.then(() => {})")

    def rest(self) -> None:
        """Waits until the board shows the present moment, and a person is to act."""
        self.page.evaluate(_UNTIL, ':not([data-busy], [data-phase="thinking"])')

    def await_turn(self) -> None:
        self.page.evaluate(_UNTIL, ':not([data-phase="thinking"])')

    @property
    def phase(self) -> str:
        return self.board.get_attribute("data-phase") or ""

    @property
    def position(self) -> str:
        return self.board.get_attribute("data-position") or ""

    @property
    def game(self) -> Game:
        return parse_position(self.position)

    def type(self, *commands: str) -> None:
        box = self.page.locator("#command:not([inert] *)")
        for command in commands:
            self.await_turn()
            box.fill(command)
            box.press("Enter")

    def type_all(self, commands: list[str], gap: int = 0, *, wait: bool = True) -> None:
        """Far quicker than `type`. Each one that is accepted logs “confirmed”."""
        script = _TYPE_ALL if wait else f"work => void ({_TYPE_ALL})(work)"
        self.page.evaluate(script, [commands, gap])

    def answer(self, command: str | None) -> list[str]:
        """Types a command, and gives the phase and the position of a person's next decision."""
        moment: list[str] = self.page.evaluate(_ANSWER, command)
        return moment

    def press(self, *names: str) -> None:
        for name in names:
            # A list's entry or a tile is known by its first line.
            line = self.page.get_by_text(name, exact=True)
            entry = self.page.locator(".entry, .tile").filter(has=line)
            fold = self.page.locator("#sheet-menu summary").filter(has_text=name)
            named = self.page.get_by_role("button", name=name, exact=True).or_(entry).or_(fold)
            named.and_(self.page.locator(":not([inert] *)")).click()

    def go_to(self, place: str, *names: str) -> None:
        """From the table or any place to "Play", "Learn", "Study" or "Matches", in any language.
        There it presses these buttons."""
        if not self.page.locator("#places > *").count():
            self.send(Open(Menu()))
            self.send(Follow({"home": "on"}))
        tab = self.page.locator("#places > *").nth(PLACES.index(place))
        tab.click()
        expect(tab).to_have_attribute("aria-current", "page")
        self.press(*names)

    def choose(self, **choices: str) -> None:
        """From home, opens the start screen and picks these: `play="dutch", opponent="human"`."""
        self.send(Follow({"new": "on"}))
        for name, value in choices.items():
            self.page.check(f'#setup [name="{name}"][value="{value}"]')

    def send(self, message: Message) -> None:
        """Presses the button for this message, in whichever language the page is."""
        sends = json.dumps(encode(message), ensure_ascii=False)
        self.page.locator(f"[data-press={sends}]:not([inert] *)").first.click()

    def area(self, place: int) -> str:
        """Where one of the mover's places is on the board."""
        on_top = self.page.evaluate("!!document.querySelector('#player-top .active')")
        if place in (OFF, HAND):
            return "tray-top" if on_top == (place == OFF) else "tray-bottom"
        return "bar" if place == BAR else str(BAR - place if on_top else place)

    def spot(self, area: str) -> tuple[float, float]:
        box = self.page.evaluate(_BOX, f'[data-area="{area}"]')
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, area: str, *, touch: bool = False) -> None:
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.spot(area))

    def drag(self, source: str, target: str) -> None:
        mouse = self.page.mouse
        mouse.move(*self.spot(source))
        mouse.down()
        mouse.move(*self.spot(target), steps=2)
        mouse.up()
