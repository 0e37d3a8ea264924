"""The proof of the dice, and what was thrown."""

from functools import lru_cache

from bgcore.analysis.dice_check import (
    broken_chain,
    commitment,
    roll_counts,
    shared_commitment,
    verify,
)
from bgcore.language import _, figure, spoken
from bgcore.rules import Match, Phase
from bgcore.rules.dice import FACES
from bgcore.rules.match import GameLog
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, joined
from bgcore.ui.app.markup import button, figures, row, text
from bgcore.ui.app.match.seats import turn_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Open
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared.reviews import Findings
from bgcore.ui.sharing.share import copyable


def sheet(session: Session, findings: Findings) -> Sheet:
    words = _(
        "Every roll of a game follows from a secret seed, fixed before the first roll. Its hash "
        "is shown from the start and the seed once the game is over, so anyone can check that no "
        "roll was changed. The computer never sees the seed."
    )
    proof = EMPTY
    if bound_by := shared_commitment(session.match.games[0]):
        words = _(
            "Every roll follows from two secrets, one for each player, fixed before the first "
            "roll. Neither side can choose a roll, and both are shown this same hash."
        )
        proof = _folded({_("Hash of both secrets"): bound_by})
    games = reversed(list(enumerate(session.match.games)))
    body = joined(_game_dice(findings, session, number, log) for number, log in games)
    check = button(_("Check"), Open(routes.DiceCheck()), style="primary", symbol="check")
    provable = any(log.seed or log.shared_dice for log in session.match.games)
    overall = button(_("All games against the computer"), Open(routes.AllDice()), symbol="chart")
    body = text("p", words, "blurb") + row(overall) + proof + body
    return Sheet("dice", _("Dice"), body, check if provable else EMPTY, plain=True)


def checked(session: Session) -> Sheet:
    return Sheet("dice-check", _("Dice check"), _report(session.match, spoken()), plain=True)


@lru_cache(maxsize=1)
def _report(match: Match, _language: str) -> Markup:
    parts, broken = [], broken_chain(match)
    for index, check in enumerate(verify(match)):
        parts.append(text("h3", _("Game {number}").format(number=index + 1)))
        faults = [
            _("Roll {number} is {recorded}, but should be {expected}.").format(
                number=number + 1, recorded="{}-{}".format(*recorded), expected="{}-{}".format(*due)
            )
            for number, recorded, due in check.mismatches
        ]
        if index == broken:
            faults.append(_("These dice do not come from the secrets fixed at the start."))
        parts += [text("p", fault, "altered") for fault in faults]
        if not check.checked:
            parts.append(text("p", _("These dice cannot be checked."), "blurb"))
        elif index != broken:
            right = _("Rolls that are as they should be: {right} of {rolls}.")
            count = check.checked - len(check.mismatches)
            parts.append(text("p", right.format(right=count, rolls=check.rolls), "blurb"))
    return joined(parts)


def _folded(values: dict[str, str]) -> Markup:
    """Under the first one's label. Few players want to see a hash."""
    rows = joined(map(copyable, values, values.values()))
    return text("details", text("summary", next(iter(values))) + rows)


def _game_dice(findings: Findings, session: Session, number: int, log: GameLog) -> Markup:
    parts = [text("h3", _("Game {number}").format(number=number + 1))]
    if log.seed:
        secret = {_("Seed"): log.seed.secret} if log.game.phase is Phase.OVER else {}
        parts.append(_folded({_("Hash of the seed"): commitment(log.seed.secret)} | secret))
    elif not log.shared_dice:
        parts.append(text("p", _("These dice were not thrown by this page."), "blurb"))
    counts = roll_counts(log)
    rows: dict[str, list[object]] = {
        _("Rolls"): [own.rolls for own in counts],
        _("Doubles"): [own.doubles for own in counts],
        **{
            _("Dice showing {face}").format(face=face): [own.faces[face - 1] for own in counts]
            for face in FACES
        },
    }
    lucky = [
        (log.entries[f.index].player, f.luck)
        for f in findings.values()
        if f.game == number and f.luck is not None
    ]
    if lucky:
        rows[_("Luck")] = [
            figure(sum(luck for who, luck in lucky if who == player), "+.2f") for player in (0, 1)
        ]
    parts.append(figures(rows, session.names))
    if log.game.phase is Phase.OVER and not (lucky or turn_in(session.seats)):
        parts.append(row(button(_("Review to measure the luck"), routes.Review(), symbol="chart")))
    return joined(parts)
