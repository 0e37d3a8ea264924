"""The messages of sharing."""

from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.routes import Follow


class Copy(Message):
    text: str


class Picture(Message):
    copy: bool
    """Or else it is saved."""


class ResultPicture(Message):
    way: str
    """share, copy or save"""


class Copied(Message):
    pass


class LinkMatch(Message):
    """Packs the match in front into a link."""


class MatchLink(Dialog):
    packed: str


SharingMessage = Copy | Picture | ResultPicture | Copied | LinkMatch | Follow
