"""Our match record, a JSON file. See docs/formats.md."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from bgcore.errors import BackgammonError, FormatError, IllegalActionError, excerpt
from bgcore.formats.actions import format_action, format_entry, parse_recorded
from bgcore.formats.documents import Document, checked, clean, load, member, version
from bgcore.formats.fields import bad_field, parse_choice, parse_number, unknown_field
from bgcore.formats.intake import check_games
from bgcore.formats.positions.text import format_position, parse_position
from bgcore.formats.slices import ACTIONS_A_SLICE, Slices, finish
from bgcore.formats.xg_rollouts import read_xg_rollouts, write_xg_rollouts
from bgcore.language import _
from bgcore.rules import Game, Match, Phase, Resign, Settings
from bgcore.rules.dice import Seed, SharedDice
from bgcore.rules.match import Details, GameLog, Note, Table, following, with_starter
from bgcore.rules.referee import Entry, act
from bgcore.rules.settings import OPTIONS
from bgcore.rules.variant import variant_named

FORMAT = 1
_LATER_OPTIONS = ("cube_limit", "backgammons", "reroll_opening", "winner_starts")
"""Written only where they are used. Friends may play with an earlier release, which refuses an
option that it does not know."""
_TABLES: tuple[Table, ...] = ("left", "right")


def read_record(text: str | bytes) -> Match:
    """Replays a record. Raises a BackgammonError that names the game and the action."""
    return from_document(load(text))


def write_record(match: Match) -> str:
    """The record as JSON. It never holds the seed of an unfinished game."""
    text = json.dumps(to_document(match), ensure_ascii=False, indent=1) + "\n"
    # Unescaped, these invisible characters would be stripped when the file is read.
    return text.replace("\u200b", r"\u200b").replace("\ufeff", r"\ufeff")


def from_document(record: Document) -> Match:
    return finish(replaying(record))


def replaying(record: Document) -> Slices[Match]:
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
    games = member(record, "games", list)
    check_games(len(games))
    logs: list[GameLog] = []
    for number, game in enumerate(games, 1):
        try:
            start = _start(settings, logs[-1] if logs else None, checked(game, dict, "game"))
            actions = member(game, "actions", list)
            log = _with_extras(GameLog(start), game, len(actions))
        except BackgammonError as error:
            raise error.at(_("Game {number}").format(number=number)) from None
        logs.append((yield from _replayed(log, actions, number)))
    details = Details(*(clean(record.get(key, ""), key) for key in Details._fields))
    helped = member(record, "helped", bool, False)
    return Match(settings, _players(record), tuple(logs), details, helped, read_xg_rollouts(record))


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
    usual = Settings(settings.variant)
    for name in _LATER_OPTIONS:
        if getattr(settings, name) == getattr(usual, name):
            record["options"].pop(name, None)
    if settings.stake is not None:
        record["stake"] = settings.stake
    record |= {key: value for key, value in match.details._asdict().items() if value}
    if match.helped:
        record["helped"] = True
    record |= write_xg_rollouts(match.xg_rollouts)
    pairs = pairwise((None, *match.games))
    record["games"] = [game_document(last, log, private=private) for last, log in pairs if log]
    return record


def game_document(last: GameLog | None, log: GameLog, *, private: bool) -> Document:
    return _score(last, log) | _game(log, with_seed=private or log.game.result is not None)


def _players(record: Document) -> tuple[str, str]:
    names = member(record, "players", list, ["White", "Black"])
    if len(names) != 2 or not all(isinstance(name, str) for name in names):
        raise FormatError("bad-players", _("“players” must be a list of two names."))
    return clean(names[0], "players"), clean(names[1], "players")


def _start(settings: Settings, last: GameLog | None, game: Document) -> Game:
    if "score" in game:
        start = _at_stated_score(settings, game)
        start = with_starter(start, last.game) if last else start
    else:
        start = following(settings, last)
    if "position" not in game:
        return start
    turn = parse_choice("turn", str(member(game, "turn", int, 0)), ("0", "1"))
    found = parse_position(member(game, "position", str), turn)
    if (found.settings.variant, found.settings.length) != (settings.variant, settings.length):
        raise bad_field("position", game["position"], _("the match's rule set and length"))
    scored = found if settings.length and "score" not in game else start
    return replace(found, settings=settings, score=scored.score, crawford=scored.crawford)


def _at_stated_score(settings: Settings, game: Document) -> Game:
    score = [checked(points, int, "score") for points in member(game, "score", list)]
    if len(score) != 2:
        raise bad_field("score", str(score), _("two whole numbers"))
    first, second = (parse_number("score", str(points)) for points in score)
    return Game.start(settings, (first, second), member(game, "crawford", bool, False))


def _notes(game: Document, key: str, actions: int) -> tuple[Note, ...]:
    notes = []
    for note in member(game, key, list, []):
        after = member(checked(note, dict, key), "after", int)
        if not 0 <= after <= actions:
            raise bad_field("after", str(after), f"0 … {actions}")
        notes.append(Note(after, clean(note.get("text"), "text")))
    return tuple(notes)


def _with_extras(log: GameLog, game: Document, actions: int) -> GameLog:
    comments, warnings = _notes(game, "comments", actions), _notes(game, "warnings", actions)
    log = replace(log, comments=comments, warnings=warnings)
    if "seed" in game:
        first_roll = member(game, "seed_from", int, 0)
        log = replace(log, seed=Seed(clean(game["seed"], "seed"), first_roll))
    if "shared_dice" in game:
        log = replace(log, shared_dice=_shared_dice(member(game, "shared_dice", dict)))
    if "table" in game:
        table = parse_choice("table", member(game, "table", str), _TABLES)
        log = replace(log, table=_TABLES[table])
    return log


def _shared_dice(draws: Document) -> SharedDice:
    values = [clean(value, "values") for value in member(draws, "values", list)]
    if len(values) != 2:
        raise bad_field("values", str(values), _("one for each player"))
    first, last = member(draws, "first", int), member(draws, "last", int)
    return SharedDice(first, last, (values[0], values[1]))


def _replayed(log: GameLog, actions: list[object], game_number: int) -> Slices[GameLog]:
    game = log.start
    entries: list[Entry] = []
    for number, text in enumerate(actions, 1):
        try:
            entries.append(act(game, parse_recorded(checked(text, str, "action"))))
        except BackgammonError as error:
            place = _("Game {game}, action {number} ({text})")
            raise error.at(
                place.format(game=game_number, number=number, text=excerpt(text))
            ) from None
        game = entries[-1].after
        if number % ACTIONS_A_SLICE == 0:
            yield
    yield
    return replace(log, entries=tuple(entries))


def _score(last: GameLog | None, log: GameLog) -> Document:
    """The score before a game, where it does not follow from the game before."""
    start = log.start
    if start.phase is Phase.OPENING or not (any(start.score) or start.crawford):
        with suppress(IllegalActionError):
            due = following(start.settings, last)
            if (due.score, due.crawford) == (start.score, start.crawford):
                return {}
    return {"score": list(start.score)} | ({"crawford": True} if start.crawford else {})


def _game(log: GameLog, *, with_seed: bool) -> Document:
    game: Document = {}
    start = log.start
    if start.phase is not Phase.OPENING:
        position = format_position(replace(start, score=(0, 0), crawford=False))
        game |= {"position": position, "turn": start.turn}
    if log.table:
        game["table"] = log.table
    if log.seed and with_seed:
        game["seed"] = log.seed.secret
        if log.seed.first_roll:
            game["seed_from"] = log.seed.first_roll
    if draws := log.shared_dice:
        game["shared_dice"] = draws._asdict() | {"values": list(draws.values)}
    # Position text holds no resignation, though a GNU ID may start a game with one.
    offers = [format_action(Resign(start.resignation.level))] if start.resignation else []
    game["actions"] = offers + [format_entry(entry) for entry in log.entries]
    for key, notes in (("comments", log.comments), ("warnings", log.warnings)):
        if notes:
            game[key] = [note._asdict() for note in notes]
    return game
