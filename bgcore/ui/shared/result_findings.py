"""What a review has found in the games that a result speaks of."""

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import moments_of
from bgcore.ui.app.match.session import Session
from bgcore.ui.shared.results import summed_up
from bgcore.ui.shared.reviews import Findings


def result_findings(session: Session, judged: Findings) -> tuple[list[Finding], int]:
    """Those that are there, and how many are still missing."""
    games = session.match.games
    moments = [(game, index) for game in summed_up(session) for index in moments_of(games[game])]
    findings = [judged[moment] for moment in moments if moment in judged]
    return findings, len(moments) - len(findings)
