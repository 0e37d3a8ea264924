"""The merge of two saves of one match. It needs no replay, so thousands can be merged."""

from bgcore.formats.documents import Document
from bgcore.formats.xg_rollouts import read_xg_rollouts, united, write_xg_rollouts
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
    order = _leader_first(first, second)
    return merged_into(*order) if order else None


def merged_into(leader: Document, other: Document) -> Document:
    """The leader's play, with what has been written in either."""
    is_twin = leader["facts"]["fingerprint"] == other["facts"]["fingerprint"]
    is_flipped = is_twin and _starter(leader) != _starter(other)
    merged = _with_names(_with_details(leader, other), other, is_flipped)
    merged = with_notes(merged, _united_notes(leader, other))
    if leader["imported"] and other["imported"]:
        merged = _with_seat(merged, other, is_flipped)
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
    is_idle = _state(first) == _state(second)
    pair = (first, second) if _rank(first, is_idle) > _rank(second, is_idle) else (second, first)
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


def _rank(save: Document, is_idle: bool) -> tuple[object, ...]:
    """Of two records of the same play, the one that was here first keeps its review.

    A merge must not rank below its leader, or merging again would change it.
    """
    record = save["record"]
    return (
        len(save.get("corrects", ())),
        not save["imported"],
        save["facts"]["live_seed"],
        0 if is_idle else save["played"],
        -save["added"],
        _state(save),
        compact([save["facts"], record.get("options"), record.get("stake")]),
        [record.get(name, "") for name in _DETAILS],
        [(name not in _COLOURS, name) for name in record["players"]],
        _seat(save, is_flipped=False),
    )


def _is_corrected(new: Document, old: Document) -> bool:
    """Whether a person has made the one of the other, by correcting its transcription."""
    return old["facts"]["fingerprint"] in new.get("corrects", ())


def _log(save: Document) -> list[object]:
    if "damaged" in save:
        return [save["damaged"]]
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
    return compact([games, names, *map(save.get, _AT_THE_BOARD)])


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


def _seat(save: Document, is_flipped: bool) -> tuple[int, list[int], int]:
    """How often the user has picked one, theirs, and who sits at the bottom."""
    own = sorted(player ^ is_flipped for player in save["own"])
    return save.get("picked", 0), own, save.get("bottom", 0) ^ is_flipped if own else 0


def _with_seat(leader: Document, other: Document, is_flipped: bool) -> Document:
    """The copy in which the user has answered more often says which seat is theirs."""
    picked, own, bottom = theirs = _seat(other, is_flipped)
    if theirs <= _seat(leader, is_flipped=False):
        return leader
    return leader | {"own": own, "bottom": bottom} | ({"picked": picked} if picked else {})


def _with_details(leader: Document, other: Document) -> Document:
    """With what the other copy says about the match, where this one says nothing."""
    ours, theirs = leader["record"], other["record"]
    # A correction may have emptied a field on purpose.
    names = () if _is_corrected(leader, other) else (*_DETAILS, "helped")
    found = {name: ours.get(name) or theirs.get(name) for name in names}
    found["comment"] = _united_lines(ours.get("comment", ""), theirs.get("comment", ""))
    found |= write_xg_rollouts(united(read_xg_rollouts(ours), read_xg_rollouts(theirs)))
    return leader | {"record": ours | {name: value for name, value in found.items() if value}}


def _united_lines(*texts: str) -> str:
    """The fuller text, and the lines that only the other has."""
    fuller, other = sorted(texts, key=lambda text: (len({*text.splitlines()}), text), reverse=True)
    known = {*fuller.splitlines()}
    return "\n".join([fuller, *(line for line in other.splitlines() if line not in known)])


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
