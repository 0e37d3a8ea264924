"""Turns a transcript into a match: by the rules where it can, and as written where it cannot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from unicodedata import normalize

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats.matches.transcript import (
    Commented,
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Placed,
    Played,
    Resigned,
    Rolled,
    Transcript,
    Warned,
)
from bgcore.formats.slices import ACTIONS_A_SLICE, Slices
from bgcore.language import _
from bgcore.rules import (
    OFF,
    Accept,
    Action,
    Beaver,
    Double,
    Game,
    Imported,
    Match,
    Move,
    Phase,
    Position,
    Resign,
    Roll,
    Settings,
    Take,
    Timeout,
    plays,
    scoring,
)
from bgcore.rules.dice import Dice, high_first
from bgcore.rules.game import Cube, Ending, Score
from bgcore.rules.hops import Hop
from bgcore.rules.imported import Illegal, Phantom, Raccoon, SetUp, Stated
from bgcore.rules.match import GameLog, Note, is_crawford
from bgcore.rules.position import Side
from bgcore.rules.referee import Entry, act
from bgcore.rules.variant import NACKGAMMON, STANDARD

_ON_OFFER = (Phase.DOUBLED, Phase.BEAVERED)
_OWNED = ((0,), (1,))
_MOST_HOPS = 4


def replay(transcript: Transcript) -> Slices[Match]:
    settings = _settings(transcript)
    logs = yield from _logs(settings, transcript.games)
    if transcript.variant is None and (illegal := _illegal_plays(logs)):
        # Nackgammon may come without its name, and then shows in the plays.
        nackgammon = replace(settings, variant=NACKGAMMON)
        other = yield from _logs(nackgammon, transcript.games)
        if _illegal_plays(other) < illegal / 2:
            settings, logs = nackgammon, other
    # GNU Backgammon plays with the Jacoby rule by default, and its .mat files do not say so.
    if "jacoby" not in transcript.options and settings.applies("jacoby") and _shows_jacoby(logs):
        settings = replace(settings, jacoby=True)
        logs = yield from _logs(settings, transcript.games)
    # A Mac spells ë as two characters, and a web page has spaces that do not break.
    first, second = (" ".join(normalize("NFC", name).split()) for name in transcript.players)
    return Match(settings, (first, second), tuple(logs), transcript.details)


def replayed_under(settings: Settings, log: GameLog) -> GameLog:
    """The same actions, notes and result in a game with other settings."""
    replayed = _GameReplay(replace(log.start, settings=settings))
    actions = [entry.action for entry in log.entries]
    # A resignation or a stated score is worked out afresh, since the rules may now give another.
    if actions[-1:] == [Accept()]:
        del actions[-2:]
    elif actions and isinstance(actions[-1], Stated | Timeout):
        del actions[-1]
    for action in actions:
        replayed.repeat(action)
    if result := log.game.result:
        replayed.finish(Outcome(result.winner, result.points), None)
    entries = replayed.log().entries
    comments, warnings = (_within(notes, len(entries)) for notes in (log.comments, log.warnings))
    return replace(
        log, start=replayed.log().start, entries=entries, comments=comments, warnings=warnings
    )


def _within(notes: Iterable[Note], entries: int) -> tuple[Note, ...]:
    return tuple(Note(min(after, entries), text) for after, text in notes)


def _settings(transcript: Transcript) -> Settings:
    """A file that uses the cube or beavers has them, whatever its header says."""
    options = transcript.options
    cube, beavers = options.get("cube", True), options.get("beavers", False)
    for game in transcript.games:
        doubled = False
        for event in game.events:
            cube |= isinstance(event, Placed) and ((event.cube or 1) > 1 or event.owner in _OWNED)
            if isinstance(event, Cubed | Played):
                doubles = isinstance(event, Cubed) and event.action == Double()
                cube, beavers, doubled = cube or doubles, beavers or (doubled and doubles), doubles
    return Settings(
        transcript.variant or STANDARD,
        length=transcript.length,
        cube=cube,
        crawford=options.get("crawford", True),
        jacoby=options.get("jacoby", False),
        beavers=beavers,
        stake=transcript.stake,
        cube_limit=transcript.cube_limit,
    )


def _illegal_plays(logs: list[GameLog]) -> int:
    entries = (entry for log in logs for entry in log.entries)
    return sum(entry.is_play and isinstance(entry.action, Illegal) for entry in entries)


def _shows_jacoby(logs: list[GameLog]) -> bool:
    results = [log.game.result for log in logs if log.game.cube.owner is None]
    gammons = [result for result in results if result and result.level > scoring.SINGLE]
    return bool(gammons) and all(result.stated == result.multiplier for result in gammons)


def _logs(settings: Settings, games: list[GameTranscript]) -> Slices[list[GameLog]]:
    logs: list[GameLog] = []
    for game, later in zip(games, [*games[1:], GameTranscript()], strict=True):
        replayed = _GameReplay(_start(settings, logs[-1].game if logs else None, game))
        decisions = [event for event in game.events if isinstance(event, Rolled | Played | Cubed)]
        for number, event in enumerate(game.events):
            if number % ACTIONS_A_SLICE == 0:
                yield
            replayed.follow(event, is_last=bool(decisions) and event is decisions[-1])
        replayed.finish(game.outcome, later.score)
        logs.append(replayed.log())
    return logs


def _start(settings: Settings, last: Game | None, game: GameTranscript) -> Game:
    score = game.score or (last.score_after if last else (0, 0))
    cubed = next((event for event in game.events if isinstance(event, Cubed)), None)
    crawford = is_crawford(settings, last.score if last else (0, 0), score)
    if game.crawford is not None:
        crawford = game.crawford and settings.crawford
    elif last is None and (cubed or score[0] == score[1]):
        # A file that begins in the middle of a match may begin after the Crawford game.
        crawford = False
    start = Game.start(settings, score, crawford)
    value = cubed.value if cubed and cubed.value and settings.applies("automatic_doubles") else 0
    if value > 2 and value.bit_count() == 1:
        # Automatic doubles show only in the value of the first double.
        return replace(start, phase=Phase.ROLL, cube=Cube(value // 2))
    return start


class _GameReplay:
    """One game while it is replayed."""

    def __init__(self, start: Game) -> None:
        self._start = start
        self._entries: list[Entry] = []
        self._last_hops: tuple[Hop, ...] = ()
        self._comments: list[Note] = []
        self._warnings: list[Note] = []

    @property
    def game(self) -> Game:
        return self._entries[-1].after if self._entries else self._start

    def log(self) -> GameLog:
        # An entry may have been taken back since a note was made.
        comments, warnings = (
            _within(notes, len(self._entries)) for notes in (self._comments, self._warnings)
        )
        return GameLog(self._start, tuple(self._entries), comments=comments, warnings=warnings)

    def repeat(self, action: Action | Imported) -> None:
        """An action of another game's log. A cube action may have become legal, or illegal."""
        meant = action.action if isinstance(action, Illegal) else action
        if not isinstance(meant, Double | Beaver):
            self._do(action)
        elif not self._attempt(meant):
            self._do(Illegal(meant))

    def follow(self, event: Event, *, is_last: bool) -> None:
        try:
            match event:
                case Commented(text):
                    self._comments.append(Note(len(self._entries), text))
                case Warned(sentence):
                    self._warn(sentence)
                case Played(_player, dice, hops) if self.game.result and hops:
                    self._do(Phantom(dice, Move(hops)))
                case Played() | Rolled() if self.game.result:
                    pass
                case Rolled(player, dice):
                    self._roll(player, dice)
                case Played():
                    self._play(event, is_last)
                case Cubed():
                    self._cube(event)
                case Placed():
                    self._place(event)
                case Resigned(player, level) if not self.game.result:
                    result = scoring.result(self.game, 1 - player, Ending.RESIGNED, level)
                    self.finish(Outcome(result.winner, result.points), None)
        except BackgammonError as error:
            self._warn(_("An entry was skipped. {cause}").format(cause=error))

    def finish(self, outcome: Outcome | None, next_score: Score | None) -> None:
        result, gain = self.game.result, _gain(self._start.score, next_score)
        outcome = outcome or (None if result else gain)
        if outcome is None:
            return
        points = outcome.points
        if points is None:
            points = result.points if result else (gain and gain.points) or self.game.cube.value
        winner = self._winner(outcome._replace(points=points), gain)
        if winner is None:
            self._warn(_("The file does not show who won, so the game counts as unfinished."))
            return
        if result and (result.winner, result.points) == (winner, points):
            return
        if self._redoubled() and points % (2 * self.game.cube.value) == 0:
            self._attempt(Take())
        game = self.game
        resigned = scoring.stated(game, winner, points)
        in_turn = game.decider != winner and resigned.ending is Ending.RESIGNED
        if in_turn and resigned.stated is None and self._attempt(Resign(resigned.level)):
            self._do(Accept())
        else:
            self._do(Stated(winner, points))

    def _winner(self, outcome: Outcome, gain: Outcome | None) -> int | None:
        """Trusts scores and the board before the file's columns, which mail can spoil."""
        game = self.game
        if gain and gain.winner is not None and gain.points == outcome.points:
            return gain.winner
        if game.result:
            return game.result.winner
        for known in (outcome, gain):
            if known and known.winner is not None:
                return known.winner
        needed = game.settings.length - (outcome.points or 0)
        able = [player for player in (0, 1) if game.score[player] >= needed]
        return able[0] if outcome.ends_match and len(able) == 1 else None

    def _do(self, action: Action | Imported) -> None:
        self._entries.append(act(self.game, action))

    def _attempt(self, action: Action) -> bool:
        try:
            self._do(action)
        except IllegalActionError:
            return False
        return True

    def _warn(self, sentence: str) -> None:
        self._warnings.append(Note(len(self._entries), sentence))

    def _redoubled(self) -> bool:
        return self.game.phase in _ON_OFFER and self._entries[-1].before.phase in _ON_OFFER

    def _give_turn(self, player: int | None) -> None:
        if self.game.phase in _ON_OFFER:
            if not self._redoubled():
                self._warn(_("The double has no answer, but play goes on. It counts as taken."))
            self._do(Take())
        if self.game.phase is Phase.MOVE and player == self.game.turn:
            # An .sgf file may set the dice in one node and play them in the next.
            self._entries.pop()
        game = self.game
        if player is None:
            player = 1 - game.turn if game.phase is Phase.MOVE else game.turn
        if game.phase is Phase.MOVE or (game.phase is Phase.ROLL and game.turn != player):
            self._place(Placed(player))

    def _roll(self, player: int | None, dice: Dice) -> None:
        self._give_turn(player)
        high, low = high_first(dice)
        if self.game.phase is not Phase.OPENING:
            self._do(Roll(dice))
        elif high != low:
            self._do(Roll((low, high) if player else (high, low)))
        else:
            self._warn(_("The game opens with a double."))
            self._start = replace(self._start, phase=Phase.ROLL, turn=player or 0)
            self._do(Roll(dice))

    def _play(self, event: Played, is_last: bool) -> None:
        self._roll(event.player, event.dice)
        game, move = self.game, Move(event.hops)
        if event.leaves:
            position = Position.of(game.settings.variant, *event.leaves)
            self._do(Illegal(_between(game.position.mover, position.mover)))
            if self.game.position != position.flipped() and not self.game.result:
                self._do(SetUp(1 - game.turn, position.flipped(), game.cube))
        elif self._attempt(move) or (is_last and not move.hops):
            # A last roll without the play that it allows was answered by a resignation.
            pass
        elif event.bare and len(legal := plays(game.position, event.dice)) == 1:
            self._do(Move.of(legal[0].steps))
        elif is_last and move.hops == self._last_hops and len(self._entries) > 1:
            # Old programs fill the loser's last entry with a copy of the winner's.
            self._entries.pop()
            self._do(Phantom(event.dice, move))
        else:
            self._do(Illegal(move))
        self._last_hops = move.hops

    def _cube(self, event: Cubed) -> None:
        phase = self.game.phase
        if event.action != Double() or phase in (Phase.OPENING, Phase.OVER):
            self._do(event.action)
        elif phase is Phase.BEAVERED:
            self._do(Raccoon())
        else:
            if phase is not Phase.DOUBLED:
                self._give_turn(event.player)
            action = Beaver() if phase is Phase.DOUBLED else Double()
            if not self._attempt(action):
                self._do(Illegal(action))

    def _place(self, event: Placed) -> None:
        game = self.game
        turn = game.turn if event.player is None else event.player
        position = game.position if turn == game.turn else game.position.flipped()
        if event.sides:
            mover, opponent = (
                Counter(event.sides[player])
                + Counter({place: game.side(player)[place] for place in event.kept[player]})
                for player in (turn, 1 - turn)
            )
            position = Position.of(game.settings.variant, mover, opponent)
        cube = Cube(event.cube or game.cube.value, *(event.owner or game.cube[1:]))
        if (turn, position, cube) == (game.turn, game.position, game.cube):
            return
        entry = act(game, SetUp(turn, position, cube))
        if len(self._entries) < 2 and game.phase not in _ON_OFFER:
            # Nothing has been played, so this is where the game begins.
            self._start, self._entries = entry.after, []
        elif isinstance(self._entries[-1].action, SetUp):
            self._entries[-1] = act(self._entries[-1].before, entry.action)
        else:
            self._entries.append(entry)


def _gain(score: Score, next_score: Score | None) -> Outcome | None:
    """The result that the next game's score shows."""
    if next_score:
        for player in (0, 1):
            if next_score[player] > score[player] and next_score[1 - player] == score[1 - player]:
                return Outcome(player, next_score[player] - score[player])
    return None


def _between(before: Side, after: Side) -> Move:
    """The hops that lead from one to the other, unless there are more than in a play."""
    was, now = Counter(dict(enumerate(before))), Counter(dict(enumerate(after)))
    sources, targets = (sorted(side.elements(), reverse=True) for side in (was - now, now - was))
    hops = tuple(map(Hop, sources, targets))
    return Move(hops if len(hops) <= _MOST_HOPS and OFF not in sources else ())
