"""The card under a game's result: how each side played, and three moments to look at again."""

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.highlights import Highlights, Swing, highlights
from bgcore.analysis.review.match_review import moments_of, totals
from bgcore.formats import format_position
from bgcore.language import _, figure
from bgcore.rules import Roll
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, chip, table, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.shared import narration
from bgcore.ui.shared.ratings import rating
from bgcore.ui.shared.reviews import Findings


def summary(session: Session, judged: Findings) -> Markup:
    """Of the whole match once that is over, and until then of the game."""
    match, result = session.match, session.game.result
    last = len(match.games) - 1
    games = range(0 if match.winner is not None else last, last + 1)
    moments = [(game, index) for game in games for index in moments_of(match.games[game])]
    findings = [judged[moment] for moment in moments if moment in judged]
    if len(findings) < len(moments):
        template = '<progress max="{}" value="{}" aria-label="{}"></progress>'
        body = html(template, len(moments), len(findings), _("Review"))
    elif result and any(each.judgement and each.judgement.counts for each in findings):
        found = highlights(findings, match, result.winner, session.own)
        body = _figures(session, findings) + _moments(session, found, result.winner)
    else:
        return EMPTY
    return text("div", body, "card ending")


def _figures(session: Session, findings: list[Finding]) -> Markup:
    rows = []
    for player in (session.bottom, 1 - session.bottom):
        total = totals(findings, session.match, player)
        who = chip(player) + text("bdi", session.names[player])
        template = '<tr><th scope="row"><div>{}</div></th><td>{}</td><td>{}</td></tr>'
        rows.append(html(template, who, rating(total.pr), figure(total.luck, "+.2f")))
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
        again = routes.Follow({"problem": format_position(session.game_at(_at(worst)))})
        buttons.append(_moment(_("Try the worst error again"), _choice(session, worst), again))
    return text("div", joined(buttons), "moments")


def _at(finding: Finding) -> tuple[int, int]:
    return finding.game, finding.index


def _moment(title: str, detail: str, message: Message) -> Markup:
    return button("", message, face=text("b", title) + text("small", detail))


def _choice(session: Session, finding: Finding) -> str:
    judged = finding.judgement
    assert judged
    return f"{session.names[judged.player]}: {judged.advice.options[judged.made].label}"


def _swing(session: Session, swing: Swing, winner: int) -> str:
    """With the chances of the side that rolled or chose."""
    entry = session.match.games[swing.finding.game].entries[swing.finding.index]
    if isinstance(entry.action, Roll) and swing.finding.luck is not None:
        player = entry.after.turn
        what = f"{session.names[player]}: {narration.roll(entry.action.dice)}"
    else:
        player, what = entry.player, _choice(session, swing.finding)
    before, after = (each if player == winner else 1 - each for each in swing[1:])
    return _("{event}, from {before:.0%} to {after:.0%}").format(
        event=what, before=before, after=after
    )
