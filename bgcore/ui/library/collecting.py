"""Where imported positions go: to the desk, or into which collection."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from bgcore.formats.contents import Contents, NotedPosition
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.messages import Message
from bgcore.ui.library import messages as m

Positions = tuple[NotedPosition, ...]


def opened_alone(name: str, contents: Contents) -> Message:
    """A list and an .xgp file are kept. A position in a text is only looked at."""
    first = contents.noted[0]
    if len(contents.noted) > 1 or contents.matches:
        return routes.KeepPositions(*sorted_in(name, contents.noted), contents.left_out)
    if not first.xg_rollouts:
        return m.OpenedSource(first.game, None, contents.left_out)
    match = first._replace(note="").as_match()
    return m.OpenedSource(Session(UNSAVED, match).with_match(match), None, contents.left_out)


def sorted_in(name: str, noted: Positions, zip_name: str = "") -> tuple[str, Positions]:
    """A list gives its name to a collection. A single position takes its file's name, and
    joins the others of its folder or its zip."""
    path = PurePosixPath(name.replace("\\", "/").removesuffix(".gz"))
    if len(noted) > 1:
        return path.stem, noted
    title = path.parent.name or PurePosixPath(zip_name).stem or _("Imported positions")
    return title, (noted[0]._replace(name=path.stem),)


def in_collections(outcomes: Iterable[m.Outcome]) -> list[Message]:
    collections: dict[str, list[NotedPosition]] = {}
    for outcome in outcomes:
        if outcome.positions:
            collections.setdefault(outcome.collection, []).extend(outcome.positions)
    return [
        routes.KeepPositions(title, tuple(positions), (), opens=False)
        for title, positions in collections.items()
    ]
