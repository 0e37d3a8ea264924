"""A reviewed match: each player's totals, and each decision with its candidates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

from bgcore.analysis.advice import Kind, Option
from bgcore.analysis.judging.explanation import explain
from bgcore.analysis.judging.judgement import Grade, Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import Totals, examine_entry, moments, totals
from bgcore.api.hints import Chances
from bgcore.api.runner import PendingTask
from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import Level
from bgcore.formats import format_position
from bgcore.rules import Game, Match
from bgcore.rules.referee import Entry

Row = dict[str, str | int | float | bool | None]

_RANKS = ("best", "second", "third", "fourth")
_FIGURES = ("equity", *Chances._fields, "plies")
_OF_A_DECISION = ("game", "move", "player", "name", "position", "kind")
_OF_ITS_JUDGEMENT = ("loss", "counts", "grade", "theme", "reason")
COLUMNS = (
    *_OF_A_DECISION,
    "dice",
    *_OF_ITS_JUDGEMENT,
    *(
        column
        for name in ("made", *_RANKS)
        for column in (name, *(f"{name}_{figure}" for figure in _FIGURES))
    ),
)


@dataclass(frozen=True, slots=True)
class PlayerTotals(Totals):
    name: str

    def __repr__(self) -> str:
        return f"<{self.name}: {'no decisions' if self.pr is None else f'PR {self.pr:.1f}'}>"


class Candidate(NamedTuple):
    """A play or a cube action. Its figures are those of the side that decides."""

    label: str
    equity: float
    chances: Chances | None
    """None for a pass."""
    plies: int

    @classmethod
    def of(cls, game: Game, option: Option) -> "Candidate":
        chances = option.chances and Chances.of(game, option.chances)
        return cls(option.label, option.equity, chances, option.plies)

    def columns(self, name: str) -> Row:
        figures = {"equity": self.equity, "plies": self.plies}
        figures |= self.chances.known() if self.chances else {}
        return {name: self.label} | {f"{name}_{key}": each for key, each in figures.items()}

    def __repr__(self) -> str:
        return f"<{self.label}: {self.equity:+.3f}>"


@dataclass(frozen=True, slots=True)
class Decision:
    game: int
    move: int
    """Both count from 1."""
    player: int
    name: str
    before: Game
    kind: Kind
    made: str
    loss: float
    counts: bool
    """Whether PR counts this as a decision."""
    grade: Grade
    theme: str
    reason: str
    candidates: tuple[Candidate, ...]
    """The best few, from the best down, and always the one made."""

    @classmethod
    def of(cls, match: Match, finding: Finding, judged: Judgement) -> "Decision":
        move, entry = _place(match, finding)
        return cls(
            game=finding.game + 1,
            move=move,
            player=entry.player,
            name=match.players[entry.player],
            before=entry.before,
            kind=judged.advice.kind,
            made=judged.advice.options[judged.made].label,
            loss=judged.loss,
            counts=judged.counts,
            grade=judged.grade,
            theme=judged.theme if judged.grade else "",
            reason=judged.reason,
            candidates=tuple(Candidate.of(entry.before, each) for each in judged.advice.options),
        )

    @property
    def position(self) -> str:
        return format_position(self.before)

    @property
    def best(self) -> str:
        return self.candidates[0].label

    def row(self) -> Row:
        """Every row has the same keys, with None where there is nothing to say."""
        row: Row = dict.fromkeys(COLUMNS)
        row |= {key: getattr(self, key) for key in (*_OF_A_DECISION, *_OF_ITS_JUDGEMENT)}
        row["dice"] = "".join(map(str, self.before.dice or ())) or None
        row |= next(each for each in self.candidates if each.label == self.made).columns("made")
        for rank, candidate in zip(_RANKS, self.candidates, strict=False):
            row |= candidate.columns(rank)
        return row

    def __repr__(self) -> str:
        told = f"Game {self.game}, move {self.move}, {self.name}: {self.made}"
        if not self.grade:
            return f"<{told}>"
        return f"<{told} ({self.grade}, {self.loss:.3f}). Best: {self.best}>"

    def _repr_svg_(self) -> str:
        from bgcore.api.drawing import svg

        return svg(self.before, self.best)


class Skipped(NamedTuple):
    """An action that cannot be judged, such as an illegal play."""

    game: int
    move: int
    player: int
    position: str
    why: str

    @classmethod
    def of(cls, match: Match, finding: Finding) -> "Skipped":
        move, entry = _place(match, finding)
        position = format_position(entry.before)
        return cls(finding.game + 1, move, entry.player, position, finding.skipped)


@dataclass(frozen=True, slots=True)
class Review:
    level: str
    players: tuple[PlayerTotals, ...]
    decisions: tuple[Decision, ...]
    skipped: tuple[Skipped, ...]

    @classmethod
    def of(cls, match: Match, level: str, findings: Sequence[Finding]) -> "Review":
        players = (
            PlayerTotals(name=name, **asdict(totals(findings, match, player)))
            for player, name in enumerate(match.players)
        )
        return cls(
            level,
            tuple(players),
            tuple(Decision.of(match, each, each.judgement) for each in findings if each.judgement),
            tuple(Skipped.of(match, each) for each in findings if each.skipped),
        )

    def rows(self) -> list[Row]:
        """A flat dict for each decision, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        return [decision.row() for decision in self.decisions]

    def __repr__(self) -> str:
        return f"<Review at {self.level}: {list(self.players)}>"


def tasks(
    match: Match, level: Level, examine: Callable[[Entry, int, int, Level], EngineTask[Finding]]
) -> Iterator[PendingTask[Finding]]:
    for game, index in moments(match):
        entry = match.games[game].entries[index]
        yield match.settings.variant, partial(examine, entry, game, index, level)


def explained(entry: Entry, game: int, index: int, level: Level) -> EngineTask[Finding]:
    """A finding with the full explanation of its error, which the page makes only when asked."""
    finding = yield from examine_entry(entry, game, index, level)
    judged = finding.judgement
    if not (judged and judged.grade):
        return finding
    full = yield from explain(entry.before, judged, level)
    return replace(finding, judgement=replace(judged, reasons=full.reasons))


def _place(match: Match, finding: Finding) -> tuple[int, Entry]:
    """The number of its move, and its entry."""
    entries = match.games[finding.game].entries
    return 1 + sum(each.is_play for each in entries[: finding.index]), entries[finding.index]
