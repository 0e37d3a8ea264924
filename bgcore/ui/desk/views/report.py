"""What a review found: each side's totals and errors."""

from collections.abc import Callable

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import Totals, moments, totals
from bgcore.analysis.themes import THEMES
from bgcore.language import _, figure
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, joined
from bgcore.ui.app.markup import button, figures, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.desk.state import Studying
from bgcore.ui.shared.lesson_link import lesson_link
from bgcore.ui.shared.ratings import rating, themes
from bgcore.ui.shared.reviews import in_order, review_of


def totals_table(model: Model, study: Studying) -> Markup:
    session = study.session
    findings, match = in_order(review_of(model, session).findings), session.match
    order = session.bottom, 1 - session.bottom
    sums = {player: totals(findings, match, player) for player in order}
    measures: dict[str, Callable[[Totals], object]] = {
        _("PR (lower is better)"): lambda each: rating(each.pr),
        _("Checker play"): lambda each: rating(each.checker_pr),
        _("Cube"): lambda each: rating(each.cube_pr),
        _("Decisions"): lambda each: each.decisions,
        _("Errors"): lambda each: each.errors,
        _("Blunders"): lambda each: each.blunders,
        _("Equity lost"): lambda each: figure(each.error_total, ".2f"),
        _("Luck"): lambda each: figure(each.luck, "+.2f"),
    }
    rows = {name: [measure(sums[player]) for player in order] for name, measure in measures.items()}
    return figures(rows, [session.names[player] for player in order])


def report(model: Model, study: Studying) -> Markup:
    session, parts = study.session, [totals_table(model, study)]
    findings, match = in_order(review_of(model, session).findings), session.match
    if match.helped:
        parts.append(text("p", _("This match was played with help."), "blurb"))
    if len(findings) < len(moments(match)):
        parts.append(row(button(_("Review the rest"), routes.Review(), symbol="chart")))
    for player in (session.bottom, 1 - session.bottom):
        errors = [
            f
            for f in findings
            if f.judgement and f.judgement.grade and f.judgement.player == player
        ]
        if errors:
            parts.append(text("h3", _("{name}'s errors").format(name=session.names[player])))
            lost = totals(findings, match, player).themes
            parts += themes(list(lost.items())), lesson_link(lost)
            parts += map(
                _error, sorted(errors, key=lambda f: -f.judgement.loss if f.judgement else 0)
            )
    for finding in findings:
        if finding.skipped:
            label = _("Game {number}: {cause}").format(
                number=finding.game + 1, cause=finding.skipped
            )
            parts.append(button(label, routes.Look((finding.game, finding.index)), style="entry"))
    return joined(parts)


def _error(finding: Finding) -> Markup:
    judgement = finding.judgement
    assert judgement
    options = judgement.advice.options
    title = _("{made} instead of {best}").format(
        made=options[judgement.made].label, best=options[0].label
    )
    details = [
        f"−{figure(judgement.loss, '.3f')}",
        _(THEMES.get(judgement.theme, judgement.theme)),
        _("game {number}").format(number=finding.game + 1),
    ]
    face = text("span", title, judgement.grade) + text("small", " · ".join(details))
    return button("", routes.Look((finding.game, finding.index)), style="entry", face=face)
