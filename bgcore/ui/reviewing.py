"""Runs the review of a match in the background, and keeps what it finds."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from bgcore import analysis
from bgcore.analysis.practice import with_review
from bgcore.engine.calls import Thinking
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats.documents import load
from bgcore.language import _
from bgcore.rules import Match
from bgcore.ui import flow, notices
from bgcore.ui.effects import Think
from bgcore.ui.model import Handler, Model, Notice
from bgcore.ui.modes import Moment, Review

if TYPE_CHECKING:
    from bgcore.analysis.review import Finding

_BATCH = 8
"""Moments between two redraws."""


def errors(model: Model) -> list[Moment]:
    found = model.review.findings.items()
    return sorted(moment for moment, each in found if each.judgement and each.judgement.grade)


def restored(model: Model) -> Model:
    """With the findings that were saved with the match."""
    session = flow.playing(model)
    try:
        findings = analysis.review.read_findings(load(session.review))[1] if session.review else ()
    except BackgammonError as error:
        text = _("The saved review cannot be read, but it can be made again. {cause}")
        return replace(model, review=Review(), notice=Notice(text.format(cause=error)))
    # Manual dice that were taken back after a review leave findings for moments that are gone.
    kept = (
        {(f.game, f.index): f for f in findings}
        if analysis.review.fits(findings, session.match)
        else {}
    )
    return replace(model, review=Review(kept))


def start(model: Model) -> Model:
    """Looks at whatever has not been looked at yet."""
    notices.need_engine(model)
    findings = model.review.findings
    pending = tuple(
        moment
        for moment in analysis.review.moments(flow.playing(model).match)
        if moment not in findings
    )
    return _go_on(replace(model, review=Review(findings, pending), sheet=""))


def stop(model: Model, _value: str) -> Model:
    """What has been found so far is kept."""
    return (
        _saved(replace(model, review=Review(model.review.findings)))
        if model.review.pending
        else model
    )


def _go_on(model: Model) -> Model:
    session, review = flow.playing(model), model.review
    if not review.pending:
        return _finished(model)
    thinking = _examined(session.match, review.pending[:_BATCH])
    return model.causing(
        Think(
            session.game.settings.variant,
            thinking,
            lambda now: now.review is review,
            _found,
            _failed,
        )
    )


def _examined(match: Match, batch: tuple[Moment, ...]) -> Thinking[list[Finding]]:
    findings = []
    for game, index in batch:
        finding = yield from analysis.review.examine(match, game, index, LEVELS[DEFAULT])
        findings.append(finding)
    return findings


def _found(model: Model, findings: list[Finding]) -> Model:
    review = model.review
    more = {(finding.game, finding.index): finding for finding in findings}
    return _go_on(
        replace(model, review=Review({**review.findings, **more}, review.pending[len(more) :]))
    )


def _failed(model: Model, cause: str) -> Model:
    return replace(stop(model, ""), notice=notices.engine_trouble(cause, "review"))


def _saved(model: Model) -> Model:
    document = analysis.review.findings_document(in_order(model), DEFAULT)
    text = json.dumps(document, separators=(",", ":"))
    return replace(model, session=replace(flow.playing(model), review=text))


def _finished(model: Model) -> Model:
    model = _saved(model)
    session = flow.playing(model)
    practice = with_review(
        model.practice, session.id, session.match, in_order(model), session.own, model.today()
    )
    return replace(model, practice=practice, sheet=model.sheet or "report")


def in_order(model: Model) -> list[Finding]:
    return [model.review.findings[moment] for moment in sorted(model.review.findings)]


HANDLERS: dict[str, Handler] = {"stop-review": stop}
