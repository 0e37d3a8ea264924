"""The seats that this page holds, whichever match is on the table."""

from collections.abc import Mapping
from typing import NamedTuple

from bgcore.formats.documents import Document
from bgcore.friend.seat import Seat
from bgcore.language import N_
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model

_PREFIX = "friend-"
CONNECTING, LIVE, SLOW, DOWN = "connecting", "live", "slow", "down"
ABOUT_RELAYS = N_(
    "Turns go through relays, which see addresses, times and sizes, but not the play."
)


class Held(NamedTuple):
    seat: Seat
    kept: Document | None = None
    """The seat's document as it was last read or written."""
    posted: Seat | None = None
    """The seat that is stored and signed. Nothing leaves the page before it is stored."""
    posting: bool = False
    link: str = ""
    """That seat's letter."""
    shown: Seat | None = None
    """The seat that the table was last given."""
    relay: str = ""
    """CONNECTING, LIVE, SLOW or DOWN. Nothing on a site without relays."""
    reason: str = ""
    """Why that is DOWN, in a relay's words."""
    delivered: bool = False
    """A relay holds all that the friend needs of that seat."""
    there: bool = False
    by_link: bool = False
    """The friend's last turn came as a link, so the answer had better be one."""
    unsent: bool | None = None
    """Its newest turn has not left this page. None leaves that to the match's save."""
    unread: bool = False
    follows: str = ""
    """The match of which this is the rematch."""

    @property
    def ready_link(self) -> str:
        """Nothing while it is being made, so that an old one is never sent."""
        return self.link if self.seat is self.posted else ""

    @property
    def sent(self) -> bool:
        return self.delivered and self.seat is self.posted

    @property
    def link_due(self) -> bool:
        carried = self.seat.friend and self.relay in (CONNECTING, LIVE, SLOW)
        return self.seat.has_news and not (carried and (self.there or not self.by_link))


class Friends(NamedTuple):
    held: Mapping[str, Held] = {}
    """By the id of the match's save."""
    can_share: bool = False
    """The device has a share sheet."""
    attended: str = ""
    """The match that the script knows to be on the table."""


def identity_of(match: str) -> str:
    return _PREFIX + match


def held(model: Model, identity: str) -> Held | None:
    return model.state_of(Friends).held.get(identity)


def carrier(model: Model, each: Held) -> Held:
    """Whose link to send. A rematch goes with the last match's, whose end the friend may lack."""
    last = None if each.seat.friend else held(model, each.follows)
    return last if last and each.link and (last.link_due or not last.relay) else each


def holding(model: Model, each: Held) -> Model:
    friends = model.state_of(Friends)
    return model.with_state(
        friends._replace(held={**friends.held, identity_of(each.seat.id): each})
    )


def without(model: Model, identity: str) -> Model:
    friends = model.state_of(Friends)
    rest = {key: each for key, each in friends.held.items() if key != identity}
    return model.with_state(friends._replace(held=rest))


def in_play(model: Model) -> Session | None:
    """The match on the table, even while another mode is in front."""
    return model.modes[0].subject()


def at_table(model: Model) -> Held | None:
    session = in_play(model)
    return held(model, session.id) if session else None
