"""Our match record, a JSON file. See docs/formats.md."""

import json
from dataclasses import replace
from functools import lru_cache

from bgcore.errors import BackgammonError, FormatError, excerpt
from bgcore.formats.actions import format_entry, parse_action
from bgcore.formats.documents import Document, checked, load, member, version
from bgcore.formats.fields import bad_field, parse_choice, unknown_field
from bgcore.formats.text import format_position, parse_position
from bgcore.language import _
from bgcore.rules import Match, Phase, Settings
from bgcore.rules.dice import Seed
from bgcore.rules.match import GameLog, Table
from bgcore.rules.referee import Entry, act
from bgcore.rules.settings import OPTIONS
from bgcore.rules.variant import variant_named

FORMAT = 1
_TABLES: tuple[Table, ...] = ("left", "right")


def read_record(text: str | bytes) -> Match:
    """Replays a record. Raises a BackgammonError that names the game and the action."""
    return from_document(load(text))


def write_record(match: Match) -> str:
    """The record as JSON. It never holds the seed of an unfinished game."""
    return json.dumps(to_document(match), ensure_ascii=False, indent=1) + "\n"


def from_document(record: Document) -> Match:
    version(record, "format", FORMAT)
    options = member(record, "options", dict, {})
    if unknown := [key for key in options if key not in OPTIONS]:
        raise unknown_field(unknown[0], OPTIONS)
    settings = Settings(
        variant_named(member(record, "variant", str)),
        member(record, "length", int),
        stake=record.get("stake"),
        **options,
    )
    match = Match(settings, _players(record))
    for number, game in enumerate(member(record, "games", list), 1):
        place = _("Game {number}").format(number=number)
        try:
            match = match.next_game()
            log = _set_up(match.games[-1], checked(game, dict, "game"))
            actions = member(game, "actions", list)
        except BackgammonError as error:
            raise error.at(place) from None
        match = match.with_log(_replayed(log, actions, number))
    return match


def to_document(match: Match, *, private: bool = False) -> Document:
    """Only a private record, for a save, holds the seed of an unfinished game."""
    settings = match.settings
    record: Document = {
        "format": FORMAT,
        "variant": settings.variant.name,
        "length": settings.length,
        "players": list(match.players),
        "options": {name: getattr(settings, name) for name in OPTIONS if settings.applies(name)},
    }
    if settings.stake is not None:
        record["stake"] = settings.stake
    record["games"] = [
        _finished_game(log) if log.game.result else _game(log, with_seed=private)
        for log in match.games
    ]
    return record


def _players(record: Document) -> tuple[str, str]:
    names = member(record, "players", list, ["White", "Black"])
    if len(names) != 2 or not all(isinstance(name, str) for name in names):
        raise FormatError("bad-players", _("“players” must be a list of two names."))
    # JSON can spell half a surrogate pair, which no file or terminal can hold.
    first, second = (name.encode(errors="replace").decode() for name in names)
    return first, second


def _set_up(log: GameLog, game: Document) -> GameLog:
    if "position" in game:
        settings = log.start.settings
        turn = parse_choice("turn", str(member(game, "turn", int, 0)), ("0", "1"))
        start = parse_position(member(game, "position", str), turn)
        if (start.settings.variant, start.settings.length) != (settings.variant, settings.length):
            raise bad_field("position", game["position"], _("the match's rule set and length"))
        score = start.score if settings.length else log.start.score
        log = GameLog(replace(start, settings=settings, score=score))
    if "seed" in game:
        first_roll = member(game, "seed_from", int, 0)
        log = replace(log, seed=Seed(member(game, "seed", str), first_roll))
    if "table" in game:
        table = parse_choice("table", member(game, "table", str), _TABLES)
        log = replace(log, table=_TABLES[table])
    return log


def _replayed(log: GameLog, actions: list[object], game_number: int) -> GameLog:
    game = log.start
    entries: list[Entry] = []
    for number, text in enumerate(actions, 1):
        try:
            entries.append(act(game, parse_action(checked(text, str, "action"))))
        except BackgammonError as error:
            place = _("Game {game}, action {number} ({text})")
            raise error.at(
                place.format(game=game_number, number=number, text=excerpt(text))
            ) from None
        game = entries[-1].after
    return replace(log, entries=tuple(entries))


def _game(log: GameLog, *, with_seed: bool) -> Document:
    game: Document = {}
    if log.start.phase is not Phase.OPENING:
        game |= {"position": format_position(log.start), "turn": log.start.turn}
    if log.table:
        game["table"] = log.table
    if log.seed and with_seed:
        game["seed"] = log.seed.secret
        if log.seed.first_roll:
            game["seed_from"] = log.seed.first_roll
    game["actions"] = [format_entry(entry) for entry in log.entries]
    return game


@lru_cache(maxsize=1024)
def _finished_game(log: GameLog) -> Document:
    # The page saves after every action, and must not spell out a long session each time.
    return _game(log, with_seed=True)
