"""Where the desk stands: in the match, with its graph, or on a line away from it."""

from bisect import bisect_left
from functools import lru_cache

from bgcore.language import _
from bgcore.rules.referee import Entry
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, chip, form, row, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.desk import messages as m
from bgcore.ui.desk.outline import Outline, outline_of
from bgcore.ui.desk.state import Studying
from bgcore.ui.desk.wording import leg_words
from bgcore.ui.shared.reviews import in_order, review_of

_WIDTH, _HEIGHT = 1000, 100
_LEGS = 6


def review(model: Model, study: Studying) -> Markup:
    found = review_of(model, study.session)
    if found.running:
        template = '<progress max="{}" value="{}" aria-label="{}"></progress>'
        bar = html(template, found.total or 1, found.done, _("Review"))
        return row(bar, button(_("Cancel"), m.StopReview()))
    if found.findings:
        return row(graph(model, study), button(_("Report"), Open(m.Report())))
    wanted = study.session.end != (0, 0) and model.device.has_engine and not found.loading
    return row(button(_("Review the match"), routes.Review(), symbol="chart")) if wanted else EMPTY


def line(study: Studying) -> Markup:
    """Each leg leads back to its position."""
    legs = []
    for count, leg in list(enumerate(study.line, 1))[-_LEGS:]:
        side = chip(leg.cause.player) if isinstance(leg.cause, Entry) else EMPTY
        face = side + text("span", leg_words(leg, study.session.names))
        legs.append(
            button("", m.Return(count), face=face, style="here" if count == len(study.line) else "")
        )
    more = text("span", "…") if len(study.line) > _LEGS else EMPTY
    back = button(_("Come back"), m.Return(0), symbol="undo", style="primary")
    return html('<div class="line">{}<div>{}{}</div></div>', back, more, joined(legs))


def steps(model: Model, study: Studying) -> Markup:
    wrong, played = outline_of(model, study.session).errors, study.session.end != (0, 0)

    def step(way: str, label: str, enabled: bool = True) -> Markup:
        symbol = way.removesuffix("-error")
        face = text("b", "?") if way.endswith("-error") else EMPTY
        return button(label, m.Step(way), symbol=symbol, face=face, style=way, enabled=enabled)

    play = button(_("Play from here"), Open(routes.PlayFrom()), style="word")
    keep = button(_("Keep match"), routes.KeepMatch(study.cursor), style="word primary")
    buttons = (
        step("back-game", _("Previous game")) if played else EMPTY,
        step("back-error", _("Previous error"), wrong[0] < study.cursor) if wrong else EMPTY,
        step("back", _("Back"), played or bool(study.line or study.turn)),
        step("on", _("Forward")),
        step("on-error", _("Next error"), wrong[-1] > study.cursor) if wrong else EMPTY,
        step("on-game", _("Next game")) if played else EMPTY,
        button(_("Resume"), m.ResumeMatch(), style="word") if study.can_resume else EMPTY,
        keep if study.link else EMPTY,
        EMPTY if played or study.can_resume or study.link else play,
    )
    return text("div", joined(buttons), "steps")


def graph(model: Model, study: Studying) -> Markup:
    """The bottom player's chances. A slider lies over it, so that a tap or a key jumps there."""
    session, outline = study.session, outline_of(model, study.session)
    label = _("{name}'s chances").format(name=session.names[session.bottom])
    at, last = bisect_left(outline.stops, study.cursor), max(len(outline.stops) - 1, 1)
    template = '<input type="range" name="at" max="{}" value="{}" aria-label="{}" title="{}">'
    return form(
        _curve(outline, session.bottom),
        html(template, last, at, label, label),
        change=m.Seek({}),
        rest=html('class="graph"'),
    )


@lru_cache(maxsize=1)
def _curve(outline: Outline, bottom: int) -> Markup:
    """Each side's errors stand on its own edge, and a line parts the games."""
    stops, middle = outline.stops, _HEIGHT // 2
    points, marks, game, x = [], [], 0, 0
    for finding in in_order(outline.findings):
        x = round(
            _WIDTH * bisect_left(stops, (finding.game, finding.index)) / max(len(stops) - 1, 1)
        )
        if finding.game != game:
            game = finding.game
            marks.append(html('<path class="even" d="M{} 0V{}"/>', x, _HEIGHT))
        if finding.chance is not None:
            points.append(f"{x},{_HEIGHT * (finding.chance if bottom else 1 - finding.chance):.0f}")
        if (judgement := finding.judgement) and judgement.grade:
            edge, way = (_HEIGHT, -1) if judgement.player == bottom else (0, 1)
            length = 34 if judgement.grade == "blunder" else 16
            marks.append(
                html('<path class="{}" d="M{} {}v{}"/>', judgement.grade, x, edge, way * length)
            )
    curve = " ".join(points)
    template = (
        '<svg viewBox="0 0 {0} {1}" preserveAspectRatio="none" aria-hidden="true">'
        '<polygon points="0,{2} {3} {4},{2}"/><path class="even" d="M0 {2}H{0}"/>{5}'
        '<polyline points="{3}"/></svg>'
    )
    return html(template, _WIDTH, _HEIGHT, middle, curve, x, joined(marks))
