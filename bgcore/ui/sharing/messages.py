"""The messages of sharing."""

from bgcore.ui.app.messages import Message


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


SharingMessage = Copy | Picture | ResultPicture | Copied
