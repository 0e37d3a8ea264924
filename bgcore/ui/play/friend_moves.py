"""How the table follows a match with a distant friend, which ui/friend keeps."""

from dataclasses import replace

from bgcore.rules import Match
from bgcore.rules.referee import Entry
from bgcore.ui.app.match.session import Session


def next_entry(session: Session, shared: Match) -> Entry | None:
    """What the table has yet to show of its present game."""
    game, shown = session.end
    entries = shared.games[game].entries if game < len(shared.games) else ()
    return entries[shown] if shown < len(entries) else None


def aligned(session: Session, shared: Match) -> Session:
    """With what the shared match says beside its entries."""
    game, shown = session.end
    if game >= len(shared.games):
        return session
    log, theirs = session.log, shared.games[game]
    table = theirs.table if theirs.plays else log.table
    dice = theirs.shared_dice if shown >= len(theirs.entries) else log.shared_dice
    if (table, dice) == (log.table, log.shared_dice):
        return session
    log = replace(log, table=table, shared_dice=dice)
    return replace(session, match=session.match.with_log(log))
