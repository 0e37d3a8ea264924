"""The page with hundreds and thousands of reviewed matches: `bench library [--search] [COUNT …]`.

This site and the last release each import and review the same few 7-point matches. Those are copied
under other names and dates into a backup of each size, in that site's own format. Without a count,
a long session is imported too. Memory is read from /proc, so this needs Linux.

With `--search` it measures only this site's search, which is much quicker.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from bgcore.api.runner import Runner
from bgcore.engine.levels import LEVELS
from bgcore.engine.player import decide
from bgcore.formats.files import write_match
from bgcore.rules import Match, Phase, Roll, Settings
from bgcore.rules.match import Details
from tools.benchmarks.like_pages import like_pages
from tools.browser import DIST, Board, launch_options
from tools.released import RELEASES, released_site

SIZES = (500, 5000)
SAMPLES, STARTS, LONG_SESSION = 3, 5, 1000
_PATIENCE = 1_800_000
_STOPWATCH = """window.times = {};
new MutationObserver(() => {
    if (document.querySelector("html[data-ready]")) times.ready ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""
_ANSWER = """async address => {
    const began = performance.now();
    location.hash = address;
    const screen = address.startsWith("find") ? '[data-found][data-waiting="0"]' : "[data-matches]";
    const shown = () => document.querySelector(`${screen} [aria-busy="false"]`);
    await new Promise(done => addEventListener("hashchange", () => setTimeout(done), {once: true}));
    while (!shown()) await new Promise(done => setTimeout(done, 5));
    return performance.now() - began;
}"""
_QUESTIONS = {
    "open": "library",
    "search": "library=matches&words=rival 7&order=best",
    "statistics": "library=statistics&player=name:Ann",
    "errors": "library=errors&player=name:Ann",
    "cube blunders": "library=errors&player=name:Ann&choice=cube&size=blunder",
}
_SEARCHES = {
    "first search": "find&pattern=20x2:6x2",
    "pattern": "find&pattern=20x2:8x2",
    "pattern and score": "find&pattern=5x2,4x2:barx0&mover_away=7&player=name:Ann",
    "takes": "find&choice=take",
    "lead and loss": "find&min_lead=10&min_loss=0.02",
    "positions like one": "find&like=standard:24x2,13x4,8x2,6x4,5x2,10:24x2,13x4,8x3,6x4,4x2",
    "every decision": "find",
}
"""The first of them also fetches the search's code, and reads the summaries and the indexes."""
_SEARCH_ROUNDS, _UNINDEXED = 3, 20


def played(engine: Runner, settings: Settings, seed: int) -> Match:
    """By `advanced` against itself, to the end of the match or for one game."""
    match, chance = Match(settings, ("Ann", "Rival")), random.Random(seed)
    while not match.games or (settings.length and match.winner is None):
        match = match.next_game()
        while (game := match.game).result is None:
            task = decide(game, LEVELS["advanced"])
            rolls = game.phase is Phase.OPENING
            action = None if rolls else engine.think(settings.variant, task)
            match = match.apply(action or Roll((chance.randint(1, 6), chance.randint(1, 6))))
    return replace(match, details=Details(date="2020-01-01"))


def long_session(engine: Runner) -> Match:
    match = Match(Settings(), ("Ann", "Rival"))
    games = cycle([played(engine, match.settings, seed).games[0] for seed in range(10)])
    for _ in range(LONG_SESSION):
        match = match.next_game()
        log = match.games[-1]
        for entry in next(games).entries:
            log = log.apply(entry.action)
        match = match.with_log(log)
    return match


def _matches(lines: list[str]) -> Iterator[tuple[str, set[str]]]:
    """Each match's part of a backup, with the ids by which a restore would know it again."""
    for number, line in enumerate(lines):
        match json.loads(line):
            case {"match": {"id": identity}, "fingerprint": fingerprint}:
                yield line, {identity, fingerprint}
            case {"id": identity, "items": items} if any(kind == "save" for kind, *_rest in items):
                aliases = {alias for each in items for alias in each[3:]}
                yield "".join(lines[number : number + 1 + len(items)]), {identity, *aliases}


def _without_index(text: str) -> str:
    """A match as the last release stored it."""
    head, *lines = text.splitlines(keepends=True)
    group = json.loads(head)
    kept = [each for each in zip(group["items"], lines, strict=True) if each[0][0] != "index"]
    head = json.dumps(group | {"items": [item for item, _line in kept]})
    return "".join((head, "\n", *(line for _item, line in kept)))


def multiplied(sample: Path, count: int, target: Path, *, indexed: bool = True) -> None:
    head, *lines, end = re.findall(".*\n", gzip.decompress(sample.read_bytes()).decode())
    with gzip.open(target, "wt", compresslevel=1) as file:
        file.write(head)
        for number, (text, ids) in zip(range(count), cycle(_matches(lines))):
            day = date(2020, 1, 1) + timedelta(number // 3)
            for identity in ids:
                text = text.replace(identity, f"{number:08}{identity[8:]}")
            text = text.replace("Rival", f"Rival {number % 300}").replace("2020-01-01", str(day))
            file.write(text if indexed else _without_index(text))
        file.write(end)


@contextmanager
def longest_task(context: BrowserContext, page: Page, label: str) -> Iterator[None]:
    """By the main thread's own processor time, which a busy machine does not stretch."""
    session, is_over = context.new_cdp_session(page), threading.Event()
    threads: dict[int, float] = {}
    mains: set[int] = set()

    def note(data: dict[str, list[dict[str, Any]]]) -> None:
        for event in data["value"]:
            if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain":
                mains.add(event["tid"])
            elif event["name"] == "RunTask":
                threads[event["tid"]] = max(threads.get(event["tid"], 0), event.get("tdur", 0))

    session.on("Tracing.dataCollected", note)
    session.on("Tracing.tracingComplete", lambda _event: is_over.set())
    categories = {"includedCategories": ["disabled-by-default-devtools.timeline", "__metadata"]}
    session.send("Tracing.start", {"traceConfig": categories | {"excludedCategories": ["*"]}})
    began = time.monotonic()
    yield
    taken = time.monotonic() - began
    session.send("Tracing.end")
    while not is_over.is_set():
        page.wait_for_timeout(50)
    longest = max(threads.get(each, 0) for each in mains) / 1000
    print(f"{label:<34}{taken:6.1f} s, longest task {longest:.0f} ms", flush=True)


class _Use(NamedTuple):
    kilobytes: int = 0
    """Of private memory."""
    seconds: float = 0
    """Of processor time."""


def _status(profile: Path) -> dict[str, _Use]:
    """Of each process that uses the profile."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if str(profile) in (process / "cmdline").read_text():
                memory = (process / "status").read_text().split("RssAnon:")[1].split()[0]
                ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
                seconds = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
                found[process.name] = _Use(int(memory), seconds)
    return found


class Visitor:
    """A fresh profile on one site, and what has been measured there."""

    def __init__(self, playwright: Playwright, profile: Path, url: str) -> None:
        self.profile = profile
        self.context = playwright.chromium.launch_persistent_context(profile, **launch_options())
        self.context.add_init_script(_STOPWATCH)
        self.board = Board(self.context.pages[0], url).open("library")
        self.board.await_offline()
        self.page = self.board.page
        self.figures: defaultdict[str, list[float]] = defaultdict(list)

    def _memory(self) -> list[float]:
        return [kilobytes / 1024 for kilobytes, _seconds in _status(self.profile).values()]

    @contextmanager
    def processor(self, label: str) -> Iterator[None]:
        before = _status(self.profile)
        yield
        after = _status(self.profile).items()
        seconds = sum(each.seconds - before.get(pid, _Use()).seconds for pid, each in after)
        self.figures[f"{label}: processor, ms"].append(1000 * seconds)

    def costs(self, label: str, work: Callable[[], object]) -> None:
        samples, is_over = [self._memory()], threading.Event()

        def watch() -> None:
            while not is_over.wait(0.25):
                samples.append(self._memory())

        threading.Thread(target=watch, daemon=True).start()
        with self.processor(label):
            began = time.monotonic()
            work()
            self.figures[f"{label}: ms"].append(1000 * (time.monotonic() - began))
        is_over.set()
        self.figures[f"{label}: largest process, MB"].append(max(map(max, samples)))
        self.figures[f"{label}: all of Chromium, MB"].append(max(map(sum, samples)))

    def start(self) -> None:
        self.page.goto("about:blank")
        with self.processor("start"):
            self.board.open("play=standard&opponent=human")
            self.figures["start: ms"].append(self.page.evaluate("times.ready"))

    def note_memory(self, label: str) -> None:
        self.figures[f"{label}: largest process, MB"].append(max(self._memory()))

    def ask(self, questions: dict[str, str]) -> None:
        for label, address in questions.items():
            with self.processor(label):
                self.figures[f"{label}: ms"].append(self.page.evaluate(_ANSWER, address))
        self.note_memory("after those")
        # Not straight after the restore, when the browser has yet to compact its files.
        stored = self.page.evaluate("navigator.storage.estimate()")["usageDetails"]["indexedDB"]
        self.figures["the database, MB"].append(stored / 1e6)

    def restore_and_back_up(self, backup: Path, count: int) -> None:
        self.costs("restore", partial(bring, self.page, [backup], count))
        self.costs("back up", partial(back_up, self.page, backup))
        self.figures["the backup, MB"].append(backup.stat().st_size / 1e6)


def back_up(page: Page, target: Path) -> None:
    with page.expect_download(timeout=_PATIENCE) as download:
        page.get_by_role("button", name="Back up").click(timeout=_PATIENCE)
    download.value.save_as(target)


def bring(page: Page, files: list[Path], count: int) -> None:
    library = page.get_by_test_id("library")
    library.locator("[type=file]").set_input_files(files, timeout=_PATIENCE)
    wait_for(page, f'[data-matches="{count}"][data-waiting="0"]')


def wait_for(page: Page, selector: str) -> None:
    page.wait_for_selector(selector, timeout=_PATIENCE)


def written(match: Match, file: Path) -> Path:
    file.write_text(write_match(match, "mat").text)
    return file


def make_sample(visitor: Visitor, files: list[Path], sample: Path) -> None:
    context, page = visitor.context, visitor.page
    with longest_task(context, page, f"  Importing {len(files)} matches"):
        bring(page, files, len(files))
    with longest_task(context, page, "  Reviewing them"):
        page.get_by_role("button", name="Review all").click()
        wait_for(page, '[data-waiting]:not([data-waiting="0"])')
        wait_for(page, '[data-waiting="0"]')
    back_up(page, sample)


def compare(playwright: Playwright, urls: dict[str, str], root: Path, count: int) -> None:
    """Each site's sample lies in `root`, under the site's name."""
    visitors = []
    for name, url in urls.items():
        multiplied(root / name, count, root / "backup")
        visitors.append(visitor := Visitor(playwright, root / f"{count}-{name}-profile", url))
        visitor.restore_and_back_up(root / "backup", count)
    for _ in range(STARTS):
        for visitor in visitors:
            visitor.start()
            visitor.ask(_QUESTIONS)
    print(f"{f'{count:,} reviewed matches':<38}", *(f"{name:>10}" for name in urls), "  ratio")
    for label in visitors[0].figures:
        ours, theirs = (statistics.median(each.figures[label]) for each in visitors)
        print(
            f"  {label:<36} {ours:10,.1f} {theirs:10,.1f} {ours / (theirs or 1):7.2f}", flush=True
        )
    for visitor in visitors:
        visitor.context.close()


def search(playwright: Playwright, url: str, root: Path, count: int) -> None:
    multiplied(root / "ours", count, root / "backup")
    visitor = Visitor(playwright, root / f"{count}-search-profile", url)
    bring(visitor.page, [root / "backup"], count)
    for _ in range(_SEARCH_ROUNDS):
        visitor.start()
        visitor.note_memory("after the start")
        visitor.ask(_SEARCHES)
    found = visitor.page.get_by_test_id("search").get_attribute("data-found")
    print(f"Searching {count:,} reviewed matches, with {int(found or 0):,} decisions")
    for label, figures in visitor.figures.items():
        print(f"  {label:<36} {statistics.median(figures):10,.1f}")
    visitor.start()
    with longest_task(visitor.context, visitor.page, "  All of those searches"):
        visitor.ask(_SEARCHES)
    visitor.context.close()


def index_anew(playwright: Playwright, url: str, root: Path) -> None:
    multiplied(root / "ours", _UNINDEXED, root / "backup", indexed=False)
    visitor = Visitor(playwright, root / "unindexed-profile", url)
    bring(visitor.page, [root / "backup"], _UNINDEXED)
    label = f"Indexing {_UNINDEXED} older matches"
    with visitor.processor(label), longest_task(visitor.context, visitor.page, label):
        visitor.page.evaluate(_ANSWER, "find")
    print(
        f"  processor, ms a match {visitor.figures[f'{label}: processor, ms'][0] / _UNINDEXED:.0f}"
    )
    visitor.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, metavar="COUNT")
    parser.add_argument("--search", action="store_true", help="only the search")
    arguments, engine = parser.parse_args(), Runner()
    counts = arguments.counts
    folders = {"ours": DIST} | ({} if arguments.search else {RELEASES[-1]: released_site()})
    sites = {name: like_pages(each.parent, each.name) for name, each in folders.items()}
    urls = {name: site.url for name, site in sites.items()}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        matches = (played(engine, Settings(length=7), seed) for seed in range(SAMPLES))
        files = [written(match, root / f"{number}.mat") for number, match in enumerate(matches)]
        is_whole = not (counts or arguments.search)
        session = written(long_session(engine), root / "session.mat") if is_whole else None
        for name, url in urls.items():
            print(name)
            visitor = Visitor(playwright, root / f"{name}-profile", url)
            make_sample(visitor, files, root / name)
            if session:
                label = f"  Importing a {LONG_SESSION:,}-game session"
                with longest_task(visitor.context, visitor.page, label):
                    bring(visitor.page, [session], SAMPLES + 1)
            visitor.context.close()
        for count in counts or SIZES:
            if not arguments.search:
                compare(playwright, urls, root, count)
            search(playwright, urls["ours"], root, count)
        index_anew(playwright, urls["ours"], root)
    for site in sites.values():
        site.stop()


if __name__ == "__main__":
    main()
