"""The merge of two saves of one match. It needs no replay, so thousands can be merged."""

from bgcore.formats.documents import Document
from bgcore.storage.alignment import Place, places_in
from bgcore.storage.kind import compact
from bgcore.storage.notes import notes_of, with_notes
from bgcore.storage.texts import Texts

_COLOURS = ("White", "Black")
_DETAILS = ("event", "round", "date", "site", "annotator", "match_id")
_AT_THE_BOARD = ("steps", "clock", "turn", "opponent", "dice")


def merge_saves(first: Document, second: Document) -> Document | None:
    """None if they are different matches, or copies that have gone on differently."""
    if first == second:
        return first
    if not (order := _leader_first(first, second)):
        return None
    leader, other = order
    is_flipped = _starter(leader) != _starter(other) and not _is_corrected(leader, other)
    merged = _with_names(_with_details(leader, other), other, is_flipped)
    merged = with_notes(merged, _united_notes(leader, other))
    is_picked = other.get("picked", 0) > leader.get("picked", 0)
    if leader["imported"] and other["imported"] and (is_picked or _has_no_seat(leader)):
        own = sorted(player ^ is_flipped for player in other["own"])
        merged |= {"own": own} | ({"picked": other["picked"]} if is_picked else {})
    is_idle = _state(leader) == _state(other)
    return merged | {
        "origins": sorted({*leader["origins"], *other["origins"]}),
        "added": min(leader["added"], other["added"]),
        # Opening a match in a second tab is not playing in it.
        "played": min(leader["played"], other["played"]) if is_idle else leader["played"],
    }


def same_play(first: Document, second: Document) -> bool:
    return _log(first) == _log(second)


def continues(later: Document, earlier: Document) -> bool:
    """Whether one log is the other, or goes on from it."""
    log = _log(earlier)
    return _log(later)[: len(log)] == log


def _leader_first(first: Document, second: Document) -> tuple[Document, Document] | None:
    """The one whose log stands comes first."""
    if "damaged" in first or "damaged" in second:
        return None
    pair = (first, second) if _rank(first) > _rank(second) else (second, first)
    facts = first["facts"], second["facts"]
    if {*first["origins"]} & {*second["origins"]}:
        for relation in (_is_corrected, continues):
            for leader, other in (pair, pair[::-1]):
                if relation(leader, other):
                    return leader, other
        if first["dice"] == second["dice"] == "shared":
            # With a distant friend the seat is the truth, and the save only shows it.
            return pair
        return pair if facts[0]["fingerprint"] == facts[1]["fingerprint"] else None
    if facts[0]["identity"] != facts[1]["identity"]:
        return None
    is_short = facts[0]["identity"] != facts[0]["fingerprint"]
    return None if is_short and _are_known_apart(first, second) else pair


def _are_known_apart(first: Document, second: Document) -> bool:
    """Both were begun here, or a site has given them different ids."""
    ids = {save["record"].get("match_id", "") for save in (first, second)} - {""}
    return len(ids) > 1 or not (first["imported"] or second["imported"])


def _rank(save: Document) -> tuple[object, ...]:
    """Of two records of the same play, the one that was here first keeps its review."""
    record = save["record"]
    return (
        len(save.get("corrects", ())),
        not save["imported"],
        save["facts"]["live_seed"],
        save["played"],
        -save["added"],
        _state(save),
        record["players"],
        [record.get(name, "") for name in _DETAILS],
    )


def _is_corrected(new: Document, old: Document) -> bool:
    """Whether a person has made the one of the other, by correcting its transcription."""
    corrects = new.get("corrects", [])
    return old["facts"]["fingerprint"] in corrects[len(old.get("corrects", ())) :]


def _log(save: Document) -> list[object]:
    record = save["record"]
    log: list[object] = [(record["variant"], record["length"])]
    for game in record["games"]:
        log += [(game.get("position"), game.get("score")), *game["actions"]]
    return log


def _state(save: Document) -> str:
    """All that playing changes."""
    record = save["record"]
    games = [{key: game[key] for key in game if key != "comments"} for game in record["games"]]
    names = record["players"] if save["dice"] == "shared" else None
    return compact([games, names, record.get("helped"), *map(save.get, _AT_THE_BOARD)])


def _starter(save: Document) -> int:
    """Who plays first. Two files of one match may have the players in either order."""
    for game in save["record"]["games"]:
        if "position" in game:
            return int(game.get("turn", 0))
        for action in game["actions"]:
            match action.split():
                case ["roll", first, second] if first != second:
                    return int(second > first)
    return 0


def _has_no_seat(save: Document) -> bool:
    return not save["own"] and not save.get("picked")


def _with_details(leader: Document, other: Document) -> Document:
    """With what the other copy says about the match, where this one says nothing."""
    ours, theirs = leader["record"], other["record"]
    if _is_corrected(leader, other):
        return leader
    found = {name: ours.get(name) or theirs.get(name) for name in (*_DETAILS, "helped")}
    comments = (Texts.of(each.get("comment", "")) for each in (ours, theirs))
    found["comment"] = "\n".join(Texts.merged(*comments).without_repeats().present)
    return leader | {"record": ours | {name: value for name, value in found.items() if value}}


def _with_names(leader: Document, other: Document, is_flipped: bool) -> Document:
    """A name that a person has written beats that of a file. Two such names are both kept."""
    players, names = [], []
    for player, name in enumerate(leader["record"]["players"]):
        across = player ^ is_flipped
        written = _written_names(leader)[player].merged(_written_names(other)[across])
        is_nameless = name in _COLOURS and leader["imported"] and not _is_corrected(leader, other)
        given = other["record"]["players"][across] if is_nameless else name
        players.append(" / ".join(written.present) or (name if given in _COLOURS else given))
        names.append(written.document())
    merged = leader | {"record": leader["record"] | {"players": players}}
    return merged | {"names": names} if any(names) else merged


def _written_names(save: Document) -> list[Texts]:
    return [Texts.read(each) for each in save.get("names", ({}, {}))]


def _united_notes(leader: Document, other: Document) -> dict[Place, Texts]:
    notes, theirs = notes_of(leader), notes_of(other)
    is_rewritten = theirs and not continues(leader, other)
    moved = places_in(leader["record"], other["record"]) if is_rewritten else None
    for old, texts in theirs.items():
        place = moved(old) if moved else old
        notes[place] = notes.get(place, Texts()).merged(texts).without_repeats()
    return notes
