"""The card under a game's result: how each side played, and three moments to look at again."""

from functools import partial

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.highlights import Highlights, Swing, highlights
from bgcore.analysis.review.match_review import Totals, totals
from bgcore.analysis.statistics.grades import GRADES, grade
from bgcore.analysis.statistics.rating import FEWEST_DECISIONS
from bgcore.formats import format_position
from bgcore.language import _, figure, ngettext
from bgcore.rules import Roll
from bgcore.rules.dice import high_first
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, chip, table, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.shared import narration, results
from bgcore.ui.shared.fold import figures_fold
from bgcore.ui.shared.ratings import rating
from bgcore.ui.shared.result_findings import result_findings
from bgcore.ui.shared.reviews import Findings


def summary(model: Model, session: Session, judged: Findings) -> Markup:
    """Of the whole match once that is over, and until then of the game."""
    match, result = session.match, session.game.result
    findings, missing = result_findings(session, judged)
    if missing:
        template = '<progress max="{}" value="{}" aria-label="{}"></progress>'
        body = html(template, len(findings) + missing, len(findings), _("Review"))
    elif result and any(each.judgement and each.judgement.counts for each in findings):
        found = highlights(findings, match, result.winner, session.own)
        sums = {
            player: totals(findings, match, player)
            for player in (session.bottom, 1 - session.bottom)
        }
        body = _grades(session, sums) + _moments(session, found, result.winner)
        body += figures_fold(model, partial(_figures, session, sums))
    else:
        return EMPTY
    return text("div", body, "card ending")


def _grades(session: Session, sums: dict[int, Totals]) -> Markup:
    """Of the people at this device."""
    you, rows = results.you(session), []
    for player, total in sums.items():
        if you in (None, player) and (graded := grade(total)):
            who = _("Your play") if you == player else session.names[player]
            steps = (text("i", "", "on" if n < graded.height else "") for n in range(len(GRADES)))
            words = text("small", text("bdi", who)) + text("b", _(graded.name))
            gauge = text("span", joined(steps)) + text("small", _errors(total))
            rows.append(text("div", words + gauge, "grade"))
    return joined(rows)


def _errors(total: Totals) -> str:
    count = total.errors + total.blunders
    if not count:
        return _("Not a single error")
    return ngettext("{count:,} error", "{count:,} errors", count).format(count=count)


def _figures(session: Session, sums: dict[int, Totals]) -> Markup:
    rows = []
    for player, total in sums.items():
        pr = total.pr if total.decisions >= FEWEST_DECISIONS else None
        who = chip(player) + text("bdi", session.names[player])
        template = '<tr><th scope="row"><div>{}</div></th><td>{}</td><td>{}</td></tr>'
        rows.append(html(template, who, rating(pr), figure(total.luck, "+.2f")))
    heads = html("<td></td><th>{}</th><th>{}</th>", _("PR"), _("Luck"))
    return table(heads, joined(rows), caption=_("A lower PR is better play."))


def _moments(session: Session, found: Highlights, winner: int) -> Markup:
    buttons = []
    if swing := found.turning_point:
        detail = _swing(session, swing, winner)
        game, index = _at(swing.finding)
        # A roll's dice lie on the board only after it.
        at = game, index + (swing.finding.luck is not None)
        buttons.append(_moment(_("Turning point"), detail, routes.Look(at)))
    if best := found.best_play:
        buttons.append(
            _moment(_("Best play found"), _choice(session, best), routes.Look(_at(best)))
        )
    if worst := found.worst_error:
        position = format_position(session.game_at(_at(worst)))
        again = routes.Follow({"problem": position, "again": "on"})
        buttons.append(_moment(_("Try the worst error again"), _choice(session, worst), again))
    return text("div", joined(buttons), "moments")


def _who(session: Session, player: int) -> str:
    return _("You") if player == results.you(session) else session.names[player]


def _at(finding: Finding) -> tuple[int, int]:
    return finding.game, finding.index


def _moment(title: str, detail: str, message: Message) -> Markup:
    return button("", message, face=text("b", title) + text("small", detail))


def _choice(session: Session, finding: Finding) -> str:
    judged = finding.judgement
    assert judged
    return f"{_who(session, judged.player)}: {judged.advice.options[judged.made].label}"


def _swing(session: Session, swing: Swing, winner: int) -> str:
    """With the player's own chances, or where two share the device, those of who was on turn."""
    entry = session.match.games[swing.finding.game].entries[swing.finding.index]
    if isinstance(entry.action, Roll) and swing.finding.luck is not None:
        player = entry.after.turn
        what = f"{_who(session, player)}: {narration.roll(high_first(entry.action.dice))}"
    else:
        player, what = entry.player, _choice(session, swing.finding)
    whose, words = results.you(session), _("{event}, your chances from {before:.0%} to {after:.0%}")
    if whose is None:
        whose, words = player, _("{event}, {name}'s chances from {before:.0%} to {after:.0%}")
    before, after = (each if whose == winner else 1 - each for each in swing[1:])
    return words.format(event=what, name=session.names[whose], before=before, after=after)
