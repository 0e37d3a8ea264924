"""The messages and dialogs of a match with a distant friend."""

from bgcore.formats.documents import Document
from bgcore.friend.letters import Letter
from bgcore.friend.seat import Keys, Seat
from bgcore.rules import Match
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form, Value
from bgcore.ui.shared.fair_play import NoteOpenPositions


class FriendPanel(Value):
    """Stands for all that this feature adds to the table."""


class Invited(Message):
    """The keys for a new match are made."""

    match: Match
    keys: Keys
    follows: str
    relayed: bool


class Opened(Message):
    """A link, with what this browser has of its match."""

    text: str
    letter: Letter
    save: str
    keys: Keys
    relayed: bool


class Found(Message):
    """The unfinished matches that go by relay, or in which it is the player's turn."""

    ids: tuple[str, ...]


class Posted(Message):
    seat: Seat
    kept: Document | None
    """What is stored now: this seat, another tab's, or nothing if the match has been erased."""
    link: str
    """Nothing, if this seat could not take the place of what was stored."""
    relayed: bool
    can_share: bool
    unstored: str = ""
    """Why the browser cannot store it."""


class Unposted(Message):
    identity: str
    cause: str


class Heard(Message):
    """From web/js/friend/relays.js."""

    identity: str
    relay: str
    delivered: bool
    there: bool
    letters: str
    """With spaces between them."""
    reason: str = ""


class Relayed(Message):
    """Those letters, checked."""

    identity: str
    texts: tuple[str, ...]
    letters: tuple[Letter, ...]
    save: str
    fault: str
    """Why one of them was left out."""


class SendLink(Message):
    pass


class Copied(Message):
    pass


class Shared(Message):
    pass


class Paste(Message):
    form: Form


class Say(Message):
    form: Form


class Rename(Message):
    form: Form


class Trust(Message):
    """Whether this player's links bring the friend's next roll."""

    trusting: bool


class Rematch(Message):
    pass


class Leave(Message):
    pass


class ShowCode(Message):
    pass


class MoveSeat(Message):
    pass


class Refused(Message):
    """A sentence for the screen that earlier messages lead to."""

    text: str


class Friend(Dialog):
    pass


class Code(Dialog):
    """A link as a QR code: its rows, with 1 for dark."""

    link: str
    rows: tuple[str, ...]


class FewerLinks(Dialog):
    pass


class Leaving(Dialog):
    pass


def same(message: Message) -> Message:
    """For a question whose answer is a message already."""
    return message


Press = SendLink | ShowCode | MoveSeat | Say | Rename | Trust | Rematch | Leave
FriendMessage = (
    routes.Follow
    | routes.Invite
    | routes.Rejoin
    | routes.Unseat
    | routes.RollShared
    | NoteOpenPositions
    | Invited
    | Opened
    | Found
    | Posted
    | Unposted
    | Heard
    | Relayed
    | Press
    | Copied
    | Shared
    | Paste
    | Refused
)
FriendDialog = Friend | Code | FewerLinks | Leaving
