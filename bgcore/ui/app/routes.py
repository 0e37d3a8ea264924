"""How one feature calls on another, which it may not import."""

from typing import TYPE_CHECKING

from bgcore.rules import Action, Game, Match
from bgcore.ui.app.host import File
from bgcore.ui.app.inputs import Input
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form, Value

if TYPE_CHECKING:
    from bgcore.formats.contents import NotedPosition

FILES = "files"
"""The bundle that reads and writes other programs' formats."""
XG = "xg"
"""The bundle that reads eXtreme Gammon's files."""
OGXM = "ogxm"
"""The bundle that reads HedgeHog's files."""
STORAGE = "storage"
"""The bundle with every kind of stored item, for a restore or an upgrade."""


class Follow(Message):
    """An address. It goes to the feature that has claimed one of its keys."""

    form: Form


class Resume(Message, feature="play"):
    """Puts a match on the table as it stood. One that was only looked at goes on as a copy."""

    session: Session
    given: Input | None = None
    """The first input there. If it is refused, nothing is resumed."""


class PlayFrom(Dialog, feature="play"):
    """Asks for an opponent, and starts a match at the position in focus."""


class PlayOut(Message, feature="playout"):
    """Opens the tally of the position in focus, from where it is played again and again."""


class CarryOut(Message, feature="play"):
    """Makes a decision that the tutor has allowed. None as the action rolls."""

    game: Game
    action: Action | None


class ThinkAgain(Message, feature="play"):
    with_hint: bool = False


class CatchUp(Message, feature="play"):
    """Brings the board up to date with a match against a distant friend."""

    identity: str
    match: Match
    to_act: bool
    """The next decision is this player's."""
    company: Value
    """For Scene.company."""


class Invite(Message, feature="friend"):
    """Starts a match with a distant friend, with this one's settings and first player."""

    match: Match


class Rejoin(Message, feature="friend"):
    """Reconnects a match with a distant friend. With no id, checks them all for new moves."""

    identity: str


class Unseat(Message, feature="friend"):
    """Stops listening for a match with a friend, since it has been deleted."""

    identity: str


class RollShared(Message, feature="friend"):
    """Rolls the dice in a match with a distant friend."""


class Consult(Message, feature="desk"):
    """Shows the choices at the decision in focus. Only a mode sends this, if it allows hints."""

    playable: bool = False


class AskTutor(Message, feature="tutor"):
    game: Game
    action: Action | None


class WatchPlay(Message, feature="review"):
    """From now on the match on the table is judged as it is played."""


class Study(Message, feature="desk"):
    """Steps through a match from this moment, or else from its first decision."""

    session: Session
    at: Moment | None = None
    link: str = ""
    """What it was unpacked from, if it is not stored."""


class Analyse(Message, feature="desk"):
    """Opens a position with a hint on it, and keeps nothing."""

    game: Game
    bottom: int = 0


class Look(Message, feature="desk"):
    """Goes to a moment of the match in front."""

    at: Moment


class Review(Message, feature="desk"):
    """Reviews the match in front."""


class Reviewed(Message, feature="learn"):
    """A review is finished, and its errors can be practised."""

    session: Session
    in_bulk: bool = False


class SummariseLearning(Message, feature="learn"):
    """From now on the home screen has the streak and the next lesson."""


class PractiseSet(Message, feature="learn"):
    """Poses these positions one after another."""

    title: str
    positions: tuple[str, ...]


class Edit(Message, feature="editor"):
    """Opens the editor on the position in focus."""


class KeepPosition(Message, feature="collections"):
    """Asks for a name, tags and a note for the position in focus."""


class KeepPositions(Message, feature="collections"):
    """Puts imported positions into a collection."""

    title: str
    positions: tuple["NotedPosition", ...]
    left_out: tuple[str, ...]
    opens: bool = True
    """Among other files it does not, so that the import stays in sight."""


class PrintMatch(Message, feature="collections"):
    """Lays out the match in front for paper."""


class FindSimilar(Message, feature="search"):
    """Searches matches and collections for positions like the one in focus."""


class BackUp(Message, feature="library"):
    pass


class RunQueue(Message, feature="review"):
    """Goes through the stored matches that wait for their review."""


class KeepMatch(Message, feature="library"):
    """Imports the match in front, which came in a link, and stays at this moment."""

    at: Moment


class OpenSource(Dialog, feature="library"):
    """Asks for a file or a text."""


class OpenFiles(Message, feature="library"):
    files: tuple[File, ...]


class OpenText(Message, feature="library"):
    text: str

    def needs(self) -> tuple[str, ...]:
        return (FILES,)


class Deleted(Message, feature="shell"):
    """Closes every mode that shows this match, since it has been deleted."""

    identity: str


class Share(Dialog, feature="sharing"):
    pass


class ShareResult(Dialog, feature="sharing"):
    pass


class AllDice(Dialog, feature="ladder"):
    """The dice of all games against the computer."""


class Dice(Dialog, feature="sharing"):
    pass


class DiceCheck(Dialog, feature="sharing"):
    pass


class Rules(Dialog, feature="rulebook"):
    variant: str


class Settings(Dialog, feature="settings"):
    pass


class Prefer(Message, feature="settings"):
    form: Form


class Warnings(Dialog, feature="shell"):
    """What an import had to skip or guess."""


class DownloadMatch(Message, feature="shell"):
    """The match in front, or else the one in play."""

    format: str

    def needs(self) -> tuple[str, ...]:
        # The record rescues a match when all else fails, so it must need no download.
        return () if self.format == "json" else (FILES,)
