"""What a feature's folder offers the shell, as `FEATURE` in its feature.py."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, NoReturn

from bgcore.storage.kind import Kind
from bgcore.ui.app.html import Markup
from bgcore.ui.app.inputs import Input
from bgcore.ui.app.jobs import Job
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Sheet


def _has_none(_model: Model, value: object, *_rest: object) -> NoReturn:
    raise TypeError(f"{value!r} has no place in its feature")


class Feature(NamedTuple):
    """Each `Any` is one of the feature's own messages, modes, dialogs or asides."""

    update: Callable[[Model, Any], Model] = _has_none
    """May raise a BackgammonError, which is shown as a refusal while all stays as it was."""

    take: Callable[[Model, Any, Input], Model] = lambda model, _mode, _input: model
    """Input, while one of its modes is in front and no dialog is open."""
    scene: Callable[[Model, Any], Scene] = _has_none
    menu: Callable[[Model, Any], list[Markup]] = lambda _model, _mode: []
    """The mode's own buttons in the menu."""
    revive: Callable[[Model, Any], Model] = lambda model, _mode: model
    """Says where the mode stands, when it is in front again or the language has changed."""

    sheet: Callable[[Model, Any], Sheet | None] = _has_none
    """None where the dialog has lost its subject, which closes it."""
    beside: Callable[[Model, Any, Scene], Scene] = _has_none
    """Adds an aside to the scene."""

    reads: tuple[Kind[Any], ...] = ()
    """These are in `Model.stored` before its first message, and up to date from then on."""
    lists: Callable[[Model], tuple[Kind[Any], ...]] = lambda _model: ()
    """The same for kinds with thousands of items: they come later, and only while it asks."""
    follow: Callable[[Model, Model], Model] = lambda _before, model: model
    """After every message, whoever it was for."""
    jobs: Callable[[Model], Iterable[Job[Any]]] = lambda _model: ()
    """All that it wants from the engine now."""
