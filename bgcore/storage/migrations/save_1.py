"""Version 1 of a save, which knew neither its match's identity nor who had written its names."""

from bgcore.analysis.statistics import rolls
from bgcore.engine.levels import LEVELS
from bgcore.formats.documents import Document, clean, member
from bgcore.formats.fingerprint import ENOUGH_PLAYS, fingerprinting
from bgcore.formats.matches import galaxy
from bgcore.formats.record import replaying, to_document
from bgcore.formats.slices import Slices, finish
from bgcore.storage.kinds.matches import facts_of
from bgcore.storage.texts import Texts

_GIVEN = ("White", "Black", "Computer")
_STANDING = ("score", "over", "set_up", "stamp")


def upgraded(old: Document) -> Document:
    return finish(upgrading(old, member(old, "id", str)))


def upgrading(
    old: Document, identity: str, time: int = 0, fingerprint: str = ""
) -> Slices[Document]:
    """`time` is when it was last saved. With its fingerprint, most matches need no replay."""
    record, summary = member(old, "record", dict), member(old, "summary", dict, {})
    own, opponent = member(old, "own", list), member(old, "opponent", str)
    # Release 1 also said `studying` of a match played here that was left in a replay.
    imported = member(old, "studying", bool) and opponent == "human" and own != [0, 1]
    # The dice of a match against the computer are counted, which takes a replay.
    counts_dice, thrown = opponent in LEVELS and old.get("dice") == "random", []
    facts = None if counts_dice else _known_facts(record, summary, fingerprint)
    if facts is None:
        match = yield from replaying(record)
        match = match if match.games else match.next_game()
        # That release judged Galaxy's money games as matches.
        match = galaxy.corrected(match) if imported else match
        facts = facts_of(match, (yield from fingerprinting(match)))
        record = to_document(match, private=True)
        if counts_dice:
            computer = 1 - member(old, "bottom", int)
            thrown = rolls.added(rolls.tally(log, computer) for log in match.games)
    save: Document = {
        "record": record,
        "facts": facts,
        **{name: old[name] for name in ("opponent", "dice", "bottom", "steps") if name in old},
        "own": own,
        "imported": imported,
        "origins": [identity],
        "added": time,
        "played": 0 if imported else time,
    }
    extras = {"clock": old.get("clock"), "turn": summary.get("turn"), "rolls": thrown}
    if opponent != "friend":
        # Any of them may have been corrected by hand.
        names = [clean(name, "players") for name in member(record, "players", list)]
        written = [Texts.of("" if name in _GIVEN else name).document() for name in names]
        extras["names"] = written if any(written) else None
    return save | {name: value for name, value in extras.items() if value}


def _known_facts(record: Document, summary: Document, fingerprint: str) -> Document | None:
    """From what was stored beside a finished match, where that is enough."""
    site, length = member(record, "site", str, ""), member(record, "length", int)
    if len(fingerprint) != 32 or galaxy.may_be_money_game(site, length) or not summary.get("over"):
        return None
    match record.get("games"):
        case [{"actions": list(actions)}, *_] if all(name in summary for name in _STANDING):
            plays = sum("/" in str(action) for action in actions)
            facts = {name: summary[name] for name in _STANDING}
            facts |= {"fingerprint": fingerprint, "identity": fingerprint, "live_seed": False}
            return facts if plays >= 2 * ENOUGH_PLAYS else None
    return None
