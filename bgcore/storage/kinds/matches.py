"""A match's save, and the summary by which the list shows it. See docs/saving.md."""

from typing import NamedTuple

from bgcore.analysis.statistics.rolls import COUNTS
from bgcore.errors import FormatError
from bgcore.formats.documents import Document, checked, member
from bgcore.formats.fingerprint import identity_of
from bgcore.formats.matches.heading import standing
from bgcore.formats.xg_rollouts import read_xg_rollouts
from bgcore.language import _
from bgcore.rules import Match
from bgcore.rules.settings import TAVLA
from bgcore.rules.variant import STANDARD
from bgcore.storage.kind import Item, Key, Kind, as_is
from bgcore.storage.notes import read_note_changes
from bgcore.storage.texts import Texts

_IN_A_SUMMARY = ("players", "variant", "length", "helped", "date", "event", "site")


def _checked(save: Document) -> Document:
    """Checks all that a merge reads. The actions are checked when the match is replayed."""
    for name in ("added", "played"):
        member(save, name, int)
    _texts(save, "origins", is_needed=True)
    _check_rolls(save)
    facts = member(save, "facts", dict)
    if "damaged" in save:
        member(facts, "identity", str, "")
        member(save, "record", dict, {})
        member(save, "own", list, [])
        return save
    for name, kind in (("identity", str), ("fingerprint", str), ("live_seed", bool)):
        member(facts, name, kind)
    for name, kind in (("imported", bool), ("dice", str)):
        member(save, name, kind)
    for name in ("picked", "bottom"):
        member(save, name, int, 0)
    _texts(save, "corrects")
    record = member(save, "record", dict)
    member(record, "variant", str)
    member(record, "length", int)
    for name in ("event", "round", "date", "site", "annotator", "match_id", "comment"):
        member(record, name, str, "")
    read_xg_rollouts(record)
    for game in member(record, "games", list):
        actions = _texts(checked(game, dict, "game"), "actions", is_needed=True)
        member(game, "turn", int, 0)
        for note in member(game, "comments", list, []):
            member(checked(note, dict, "comments"), "text", str)
            # Merged into a sound copy, a note on no action would make that unreadable too.
            if not 0 <= member(note, "after", int) <= len(actions):
                raise damaged()
    names = [Texts.read(each) for each in member(save, "names", list, [{}, {}])]
    try:
        read_note_changes(member(save, "note_changes", dict, {}))
        is_sound = len(names) == len(_texts(record, "players")) == 2 and record["games"]
    except ValueError:
        is_sound = False
    if not is_sound or any(type(player) is not int for player in member(save, "own", list)):
        raise damaged()
    return save


def _texts(document: Document, key: str, *, is_needed: bool = False) -> list[str]:
    found = member(document, key, list, None if is_needed else [])
    if not all(type(each) is str for each in found):
        raise damaged()
    return found


def _checked_summary(summary: Document) -> Document:
    member(summary, "deleted", int, 0)
    _check_rolls(summary)
    return summary


def _check_rolls(document: Document) -> None:
    if "rolls" in document and [*map(type, member(document, "rolls", list))] != [int] * COUNTS:
        raise damaged()


def damaged() -> FormatError:
    return FormatError("damaged-save", _("It is damaged."))


# Two saves may turn out to be two matches, so `storage.matches` calls their merge itself.
SAVE = Kind[Document](
    "save", 2, read=_checked, write=as_is, merge=None, migrations=("save_1.upgraded",), listed=False
)
SUMMARY = Kind[Document]("summary", 1, read=_checked_summary, write=as_is, merge=None)


class SaveText(NamedTuple):
    """The save of a match that is open, written without reading or writing the rest of it."""

    item: Item
    head: str
    """How its text begins: all but the present game."""
    summary: Document


def facts_of(match: Match, fingerprint: str) -> Document:
    """What only a replay can tell. A save holds it, so that a merge needs none."""
    log = match.games[-1]
    return standing(match) | {
        "fingerprint": fingerprint,
        "identity": identity_of(match, fingerprint),
        "live_seed": bool(log.seed and log.game.result is None),
    }


def summary_of(save: Document, deleted: int = 0) -> Document:
    """It reads none of the record's games. `deleted` is the day of the match's deletion."""
    record, facts, own = save.get("record", {}), save["facts"], save.get("own", ())
    fields = {name: record.get(name) for name in _IN_A_SUMMARY} | {
        **{name: facts.get(name) for name in ("score", "over", "set_up", "stamp", "live_seed")},
        **{name: save.get(name) for name in ("imported", "picked", "turn", "rolls")},
        "tavla": _is_tavla(record),
        "updated": max(save["added"], save["played"]),
        "deleted": deleted,
    }
    needed = {"summary": SUMMARY.version, "length": record.get("length", 0)}
    seat = {"own": own[0]} if len(own) == 1 else {}
    return needed | {name: value for name, value in fields.items() if value} | seat


def _is_tavla(record: Document) -> bool:
    options = record.get("options")
    has_options = isinstance(options, dict) and TAVLA.items() <= options.items()
    return has_options and record.get("variant") == STANDARD.name


def aliases_of(save: Document) -> tuple[str, ...]:
    """Any other copy of the match has one of these too."""
    return tuple(sorted({save["facts"].get("identity", ""), *save["origins"]} - {""}))


def save_item(identity: str, save: Document) -> Item:
    return SAVE.item(identity, save)._replace(aliases=aliases_of(save))


def save_text(identity: str, head: str, rest: str, outline: Document) -> SaveText:
    """`outline` is the save without its games."""
    item = Item(Key(identity, SAVE.name), head + rest, aliases=aliases_of(outline))
    return SaveText(item, head, summary_of(outline))
