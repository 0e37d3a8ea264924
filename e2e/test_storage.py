"""The storage's JavaScript by itself, in a bare page without Python. It knows no kind."""

import gzip
import json
import shutil
import zlib
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests/samples"
PAGE = """<link rel="icon" href="data:,"><p id="boot" data-release="{}"></p>
<script type="importmap">{"imports": {"idb": "./idb.js"}}</script><script type="module">
window.bridge = await import("./js/storage/bridge.js");
window.call = async (name, given, ...others) =>
    JSON.parse(await bridge.call(name, JSON.stringify(given), ...others));
window.backUp = async given => {
    const file = await bridge.backUp(JSON.stringify(given), () => {});
    return file instanceof Blob ? (await file.bytes()).toBase64() : JSON.parse(file);
};
window.restore = async data => {
    const {value: reader} = await call("readBackup", [], new Blob([Uint8Array.fromBase64(data)]));
    const all = {groups: [], lines: [], added: [], known: [], end: ""};
    while (!all.end) {
        const {value, error} = await call("nextBatch", [reader]);
        for (const name of ["groups", "lines", "added", "known"])
            all[name].push(...value?.[name] ?? []);
        all.end = error ?? value.end;
    }
    return all;
};
window.fillDisk = room => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value) {
        if (room-- > 0) return put.call(this, value);
        throw new QuotaExceededError("The disk is full");
    };
};
window.heard = [];
bridge.watch(keys => heard.push(...JSON.parse(keys)));
window.loaded = true;
</script>"""
KINDS = ["save", "summary", "review"]
NOTHING = {"groups": [], "lines": ['{"backup":3}', '{"end":true}'], "added": [], "known": []}


class Tab:
    """Calls web/js/storage/bridge.js as Python does."""

    def __init__(self, context, url, fault=""):
        self.page = context.new_page()
        self.page.add_init_script(fault)
        self.page.goto(url)
        self.page.wait_for_function("() => window.loaded")
        self.run = self.page.evaluate

    def answer(self, name, *given):
        return self.run("([name, given]) => call(name, given)", [name, given])

    def call(self, name, *given):
        return self.answer(name, *given)["value"]

    def write(self, items, expected=()):
        return self.call("write", expected, [[False, *each] for each in items])

    def texts(self, items):
        return [text for text, _revision in self.call("read", keys(items))]

    def holds(self, items):
        return self.texts(items) == [text for _key, text, *_rest in items]

    def back_up(self, kinds=KINDS, ids=None, instead=()):
        return b64decode(self.run("given => backUp(given)", [kinds, ids, instead]))

    def restore(self, data):
        return self.run("data => restore(data)", b64encode(data).decode())

    def noted(self):
        return json.loads(self.run("bridge.noted()"))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "backgammon"
    shutil.copytree(ROOT / "web/js", folder / "js")
    shutil.copy(ROOT / "web/node_modules/idb/build/index.js", folder / "idb.js")
    (folder / "index.html").write_text(PAGE)
    return folder


@pytest.fixture
def new_tab(context, site, faults):
    return lambda fault="": Tab(context, site.url, fault)


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def elsewhere(browser, site):
    """A tab in an empty profile."""
    with browser.new_context() as context:
        yield Tab(context, site.url)


def item(identity, kind, value, part=0, aliases=()):
    text = json.dumps({kind: value}, ensure_ascii=False)
    return [[identity, kind, part], text, kind == "summary", [*aliases]]


def match(identity, note="", games=1, play=None):
    """Its items, in the order in which they are stored."""
    play = play or f"play of {identity}"
    reviews = (item(identity, "review", f"game {game}", game) for game in range(1, games + 1))
    save = item(identity, "save", f"{play} «{note}»\n\u2028🎲", aliases=[play])
    return [save, item(identity, "summary", play), *reviews]


def matches(count):
    return [each for number in range(count) for each in match(f"m{number:03}")]


def keys(items):
    return [key for key, *_rest in items]


def test_a_write_needs_the_revisions_that_were_read_and_other_tabs_hear_of_it(tab, new_tab):
    other, (first, *rest), (second, *_) = new_tab(), match("a"), match("a", "noted")
    revision = tab.write([first], [(first[0], "")])
    assert other.call("read", [first[0], rest[0][0]]) == [[first[1], revision], ["", ""]]
    assert other.write([second, *rest], [(first[0], "")]) == ""
    assert tab.texts([first, *rest]) == [first[1], "", ""]
    assert other.write([second, *rest], [(first[0], revision)]) not in ("", revision)
    assert tab.write([first], [(first[0], revision)]) == ""
    assert tab.holds([second, *rest])
    tab.page.wait_for_function("() => heard.length")
    assert tab.run("heard") == keys([second, *rest])


def test_items_are_found_by_id_by_alias_and_by_kind_until_they_are_deleted(tab):
    summaries = [item(f"s{number:03}", "summary", number) for number in range(500)]
    tab.write([*match("a", play="same"), *match("ab", play="same"), *summaries])
    assert tab.call("keys", "a") == keys(match("a"))
    assert tab.call("holders", ["other", "same"]) == ["a", "ab"]
    tab.write([[key, "", False, []] for key in keys(match("ab"))])
    assert (tab.call("keys", "ab"), tab.call("holders", ["same"])) == ([], ["a"])
    first, has_more = tab.call("page", "summary", "")
    assert ([each for each, _text in first[:2]], has_more) == (["a", "s000"], True)
    assert tab.call("page", "summary", first[-1][0]) == [[["s499", summaries[-1][1]]], False]
    assert tab.call("page", "save", "") == [[], False]


def test_a_write_that_finds_no_room_says_so_and_stores_none_of_it(tab):
    tab.run("fillDisk(2)")
    answer = tab.answer("write", [], [[False, *each] for each in match("a")])
    assert (answer, tab.call("keys", "a")) == ({"error": "The disk is full"}, [])


def test_a_failed_opening_is_tried_again(new_tab):
    tab = new_tab("indexedDB.open = () => { throw new Error('busy') }")
    assert tab.answer("keys", "a") == {"error": "busy"}
    assert tab.run("backUp([[], null, []])") == {"error": "busy"}
    tab.run("delete indexedDB.open")
    assert tab.write(match("a"))
    assert tab.holds(match("a"))


def test_the_journal_outlasts_its_tab_and_keeps_only_the_heads_that_it_needs(tab, new_tab):
    note = """([id, head, rest]) => {
        bridge.setHead(head);
        return bridge.note(JSON.stringify([id, "save", 0]), !!head, rest);
    }"""
    for head, rest in ("one game, ", "a move"), ("two games, ", "a move"), ("two games, ", "more"):
        entry = tab.run(note, ["a", head, rest])
    assert tab.run("localStorage.length") == 2
    tab.call("write", [], [[True, ["a", "save", 0], "more", False, []]])
    assert tab.texts(match("a"))[0] == "two games, more"
    tab.run("entry => bridge.forget(entry)", tab.run(note, ["b", "", "written"]))

    later = new_tab()
    later.page.wait_for_function("() => JSON.parse(bridge.noted()).length === 1")
    assert later.noted() == [[entry, ["a", "save", 0], "two games, more"]]
    # What the first tab notes meanwhile is not forgotten with what the second has taken up.
    tab.run(note, ["a", "two games, ", "newer"])
    later.page.wait_for_function("entry => localStorage[entry].includes('newer')", arg=entry)
    later.run("entry => bridge.forget(entry)", entry)
    tab.page.close()
    assert later.noted() == [[entry, ["a", "save", 0], "two games, newer"]]
    later.run("entry => bridge.forget(entry)", entry)
    assert later.noted() == []


def test_a_restore_adds_what_is_new_and_hands_over_what_differs(tab, elsewhere):
    new, same, noted, twin = match("a"), match("b"), match("c", "here"), match("d", "", play="p")
    noted_twin = match("e", "here", play="q")
    tab.write([*new, *same, *noted, *twin, *noted_twin])
    own = [*same, *match("c", "there"), *match("x", play="p"), *match("y", "there", play="q")]
    elsewhere.write(own)
    assert elsewhere.restore(tab.back_up()) == NOTHING | {
        "added": keys(new[:2]),
        "known": keys([*same[:2], *twin[:2]]),
        "groups": [noted, noted_twin],
        "end": "whole",
    }
    assert elsewhere.holds([*new, *own])
    assert elsewhere.call("holders", ["play of a", "p", "q"]) == ["a", "x", "y"]
    assert [each for each, _text in elsewhere.call("page", "summary", "")[0]] == [*"abcxy"]
    again = elsewhere.restore(gzip.decompress(tab.back_up()))
    assert (again["added"], again["known"][:2], again["end"]) == ([], keys(new[:2]), "whole")


def test_a_long_text_of_wide_characters_comes_through_a_backup_whole(tab, elsewhere):
    items = match("a", "".join(f"{number}é🎲" for number in range(40_000)))
    tab.write(items)
    assert elsewhere.restore(tab.back_up())["end"] == "whole"
    assert elsewhere.holds(items)


def test_two_copies_of_a_match_in_one_backup_are_not_both_added(tab, elsewhere):
    first, second = match("a", play="p"), match("b", "noted", play="p")
    tab.write([*first, *second])
    report = elsewhere.restore(tab.back_up())
    assert (report["added"], report["groups"]) == (keys(first[:2]), [second])


def test_a_long_session_comes_in_groups_that_share_one_fate(tab, elsewhere):
    session = match("a", games=250)
    tab.write([*session, *match("b")])
    backup = tab.back_up()
    assert elsewhere.restore(backup)["added"] == keys([*session[:2], *match("b")[:2]])
    assert elsewhere.holds(session)
    assert elsewhere.restore(backup)["groups"] == []
    elsewhere.write(match("a", "noted")[:1])
    assert elsewhere.restore(backup)["groups"] == [session[:100], session[100:200], session[200:]]


def test_a_backup_takes_the_kinds_and_ids_asked_for_and_what_is_not_written_yet(tab):
    def lines(**wishes):
        head, *rest, end, _ = gzip.decompress(tab.back_up(**wishes)).decode().split("\n")
        assert [head, end] == NOTHING["lines"]
        return [line for line in rest if not line.startswith('{"id"')]

    def texts(*items):
        return [each[1] for each in items]

    first, second, unwritten = match("a"), match("b"), match("c")
    noted, deleted = match("a", "noted")[0], [second[2][0], "", False, []]
    tab.write([*first, item("a", "seat", "secret"), *second])
    assert lines() == texts(*first, *second)
    assert lines(kinds=["seat"]) == ['{"seat": "secret"}']
    instead = [noted, deleted, *unwritten]
    assert lines(instead=instead) == texts(noted, *first[1:], *second[:2], *unwritten)
    assert lines(ids=["a"], instead=instead) == texts(noted, *first[1:])
    assert lines(ids=[], instead=instead) == []


@pytest.mark.parametrize("name", ["backup-1.json", "backup-2.jsonl.gz"])
def test_the_lines_of_an_older_backup_go_to_python_as_they_are(tab, name):
    data = (SAMPLES / name).read_bytes()
    lines = gzip.decompress(data).decode().splitlines() if "gz" in name else [data.decode().strip()]
    assert tab.restore(data) == NOTHING | {"lines": lines, "end": "whole"}


def test_a_restore_that_stops_short_says_why_and_keeps_whole_matches_only(tab, elsewhere):
    first, second = match("a"), match("b")
    tab.write([*first, *second])
    packed = tab.back_up()
    lines = gzip.decompress(packed).split(b"\n")

    assert elsewhere.restore(b"\n".join([b'{"backup":4}', *lines[1:]]))["end"] == "newer"
    assert elsewhere.texts(first) == ["", "", ""]
    damaged = {
        "cut in a line": b"\n".join(lines[:9])[:-3],
        "cut between lines": b"\n".join([*lines[:8], b""]),
        "a line missing": b"\n".join([*lines[:6], *lines[7:]]),
        "a torn heading": b"\n".join([*lines[:5], lines[5][:-4], *lines[6:]]),
        "an id that is no text": b"\n".join(lines).replace(b'"id":"b"', b'"id":5'),
    }
    for name, data in damaged.items():
        assert elsewhere.restore(data)["end"] == "damaged", name
        assert (elsewhere.holds(first), elsewhere.call("keys", "b")) == (True, []), name
    for data in packed[:-30], b"\n".join([*lines[:-2], b""]):
        assert elsewhere.restore(data)["end"] == "damaged"
    assert elsewhere.restore(b"\xef\xbb\xbf" + b"\r\n".join(lines).strip())["end"] == "whole"
    assert elsewhere.holds([*first, *second])


def test_a_full_disk_in_mid_restore_is_told_and_the_next_restore_goes_on(tab, elsewhere, site):
    items = matches(150)
    tab.write(items)
    elsewhere.run("fillDisk(400)")
    report = elsewhere.restore(tab.back_up())
    stored = len(report["added"]) // 2 * 3
    assert (report["end"], 0 < stored < 400) == ("The disk is full", True)
    assert elsewhere.holds(items[:stored])
    assert not any(elsewhere.texts(items[stored:]))

    later = Tab(elsewhere.page.context, site.url)
    again = later.restore(tab.back_up())
    assert (again["known"], again["groups"], again["end"]) == (report["added"], [], "whole")
    assert later.holds(items)
    elsewhere.page.wait_for_function("() => heard.length")
    assert elsewhere.run("heard") == [["", "save", 0], ["", "summary", 0]]


def test_a_line_of_300_mb_is_refused_before_most_of_it_is_unpacked(tab):
    packer = zlib.compressobj(wbits=31)
    start = packer.compress(b'{"backup":3}\n') + packer.flush(zlib.Z_FULL_FLUSH)
    # After a full flush the same bytes unpack to the same megabyte again.
    megabyte = packer.compress(b"x" * 1_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    tab.run(
        """() => {
            const Real = DecompressionStream;
            window.packedBytes = 0;
            window.DecompressionStream = function () {
                const {readable, writable} = new Real("gzip"), writer = writable.getWriter();
                const write = piece => writer.write(piece).then(() => packedBytes += piece.length);
                return {readable, writable: new WritableStream({write})};
            };
        }"""
    )
    assert tab.restore(start + 300 * megabyte)["end"] == "damaged"
    assert 80 < tab.run("packedBytes") / len(megabyte) < 150
