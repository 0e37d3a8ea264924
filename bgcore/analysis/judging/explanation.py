"""The full explanation of an error, worked out when it is shown. See docs/analysis.md."""

from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.advice import Advice, Option
from bgcore.analysis.judging.judgement import ERROR, Judgement, story_of
from bgcore.analysis.position_kinds import KINDS, kind_of
from bgcore.analysis.reasons import cube_checks, cube_reasons, hints, play_checks, play_reasons
from bgcore.analysis.reasons.ideas.comparison import Evidence
from bgcore.analysis.reasons.reason import Reason, Story
from bgcore.analysis.reasons.replies import what_follows
from bgcore.analysis.reasons.wording import words
from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import Level
from bgcore.engine.stakes import unit
from bgcore.language import _
from bgcore.rules import BAR, Game, Position

_RIVALS = 3
_EARLY_LEAD = 25
_SPENT = 7
"""So many checkers off or on the three lowest points leave a side only the race."""


class Explanation(NamedTuple):
    best: Option
    made: Option
    kind: str
    """The kind of position: a key of KINDS, or empty where the name would not help a player."""
    theme: str
    reasons: tuple[Reason, ...]
    """The idea and its facts. Empty where the choice made was the best."""

    @property
    def better(self) -> str:
        return _("Better: {choice}.").format(choice=self.best.label)

    @property
    def kind_name(self) -> str:
        return self.kind and _(KINDS[self.kind])

    @property
    def story(self) -> str:
        return words(self.reasons, self.best.label, self.made.label)

    @property
    def why(self) -> str:
        """The story, for where the better choice has just been named."""
        return words(self.reasons, self.best.label, self.made.label, after_name=True)

    @property
    def text(self) -> str:
        if not self.reasons:
            return ""
        kind = self.kind_name and f"{self.kind_name}."
        return " ".join(filter(None, (self.better, kind, self.story)))

    @property
    def marks(self) -> tuple[int, ...]:
        """The points that the sentences speak of, in the numbers of the side on turn."""
        found: list[object] = []
        for _code, values in self.reasons:
            found.append(values.get("point"))
            for key in ("at", "doublers"):
                several = values.get(key)
                found += several if isinstance(several, tuple) else ()
        return tuple(sorted({at for at in found if isinstance(at, int) and 0 < at < BAR}))


def _kind(position: Position) -> str:
    kind = kind_of(position)
    # The names of contact positions come from the standard game, and fit only what is like it.
    sides = position.mover, position.opponent
    entering = position.variant.starts_in_hand and not all(map(board_facts.has_few_back, sides))
    fits_any = kind in ("opening", "race", "bear-off")
    named = fits_any or (board_facts.can_block(position) and not entering)
    return kind if named and _is_typical(kind, position) else ""


def _is_typical(kind: str, position: Position) -> bool:
    """Statistics need a kind for every position, but a name that half fits would mislead."""
    sides = position.mover, position.opponent
    if kind == "opening" and not position.variant.starts_in_hand:
        return abs(board_facts.lead(position)) < _EARLY_LEAD
    if kind.endswith("holding-game"):
        anchored = any(board_facts.anchors(side) - {BAR - 1, BAR - 2} for side in sides)
        return anchored and not any(side[BAR] for side in sides)
    if kind == "containment":
        return any(sum(side[:4]) >= _SPENT for side in sides)
    if kind == "blitz":
        return bool(position.opponent[BAR]) or position.mover[BAR] > 1
    return kind != "middle-game"


def as_stored(game: Game, judgement: Judgement) -> Explanation:
    """What can be shown at once, until `explain` has answered."""
    options = judgement.advice.options
    kind = _kind(game.position)
    return Explanation(
        options[0], options[judgement.made], kind, judgement.theme, judgement.reasons
    )


def why_best(game: Game, advice: Advice, *, after_name: bool = False) -> str:
    """One sentence of why the first option is right, without the engine. Empty if it is forced."""
    best, *others = advice.options
    if others and advice.kind == "play" and (idea := hints.achievement(game, best)):
        return words([idea], best.label, "")
    # The runner-up often shares the best play's idea, and differs only in a detail.
    least = ERROR * unit(game.settings.variant)
    rivals = [each for each in others if best.equity - each.equity >= least] or others
    told = [(story_of(game, advice, each).reasons[0], each) for each in rivals[:_RIVALS]]
    if not told:
        return ""
    ideas = [idea.code for idea, _rival in told if idea.code.startswith("idea-")]
    votes = {code: (code not in hints.OF_THE_RIVAL, ideas.count(code)) for code in ideas}
    idea, rival = max(told, key=lambda each: votes.get(each[0].code, (False, 0)))
    if advice.kind == "play":
        idea = hints.by_itself(game, best, idea)
    return words([idea], best.label, rival.label, after_name=after_name)


def explain(game: Game, judgement: Judgement, level: Level) -> EngineTask[Explanation]:
    """Why the best choice beats the one made in this game."""
    stored, advice = as_stored(game, judgement), judgement.advice
    best, made = stored.best, stored.made
    if not judgement.made:
        return stored
    if advice.cube:
        story = cube_reasons.for_cube(game, advice, made.action)
        reasons = yield from cube_checks.tested(game, advice, made.action, story, level)
        story = story._replace(reasons=reasons)
    elif advice.kind == "choose":
        story = yield from play_reasons.for_named_double(game, best, made)
    else:
        story = yield from _tested_play(game, best, made, level)
    return stored._replace(theme=story.theme, reasons=story.reasons)


def _tested_play(game: Game, best: Option, made: Option, level: Level) -> EngineTask[Story]:
    boards, evidence = play_reasons.compared(game, best, made), Evidence()
    if replies := (yield from play_checks.replies(game, boards)):
        rolls = replies.deciding_rolls(best.equity - made.equity) if game.position.contact else []
        follows = yield from what_follows(game, boards, rolls)
        evidence = replies.evidence(boards)._replace(follows=follows)
    story = play_reasons.for_play(game, boards, best, made, evidence)
    score = yield from play_checks.by_score(game, best, made, level.full_depth)
    return play_reasons.led_by(score, story, best, made) if score else story
