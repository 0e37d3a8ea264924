"""The sheets that hand things out and take them in: IDs, files, and the proof of the dice."""

from html import escape

from bgcore.analysis.fairness import commitment, roll_counts
from bgcore.errors import BackgammonError
from bgcore.formats import format_position, write_position
from bgcore.formats.positions import PositionKind
from bgcore.language import _
from bgcore.rules import Game, Phase
from bgcore.rules.dice import FACES
from bgcore.rules.match import GameLog
from bgcore.ui.model import Model
from bgcore.ui.session import Session
from bgcore.ui.setup import format_form
from bgcore.ui.views.markup import button, figures, file_button, icon_button, menu, row, text


def share(model: Model, game: Game) -> str:
    kinds: dict[PositionKind, str] = {
        "xgid": "XGID",
        "gnuid": _("GNU ID"),
        "text": _("Position text"),
    }
    parts = [text("h3", _("This position"))]
    for kind, label in kinds.items():
        try:
            written = write_position(game, kind)
        except BackgammonError as error:
            parts.append(text("p", error, "blurb"))
        else:
            parts.append(_copyable(label, written.text, " ".join(written.left_out)))
    parts.append(
        _copyable(_("Link"), f"{model.address}#{format_form({'position': format_position(game)})}")
    )
    parts.append(
        row(
            button(_("Copy picture"), "picture", "copy"),
            button(_("Save picture"), "picture", "save"),
        )
    )
    return "".join(parts) + text("h3", _("This match")) + downloads("download", "")


def downloads(intent: str, prefix: str) -> str:
    kinds = {
        "json": _("Record (.json)"),
        "mat": _("Text (.mat)"),
        "sgf": _("GNU Backgammon (.sgf)"),
    }
    buttons = (
        button(label, intent, prefix + kind, symbol="download") for kind, label in kinds.items()
    )
    return menu(*buttons)


def _copyable(label: str, value: str, note: str = "") -> str:
    copy = icon_button(_("Copy {thing}").format(thing=label), "copy", "copy", value)
    caption = text("small", f"{label}. {note}" if note else label)
    return f'<div class="copyable"><div>{caption}{text("code", value)}</div>{copy}</div>'


def opening() -> str:
    words = _(
        "A match from Galaxy, Backgammon Studio, eXtreme Gammon or GNU Backgammon, a position ID, "
        "or a backup. You can also drop or paste one anywhere on the page."
    )
    box = (
        f'<textarea name="text" rows="4" aria-label="{escape(_("Match or position"))}'
        '" placeholder="XGID=…"></textarea>'
    )
    return (
        text("p", words, "blurb")
        + row(file_button(_("Choose a file")))
        + (
            f'<form data-submit="open-text" class="stack">{box}<button '
            f'class="primary">{escape(_("Open"))}</button></form>'
        )
    )


def dice(model: Model, session: Session) -> str:
    words = _(
        "Every roll of a game follows from a secret seed, fixed before the first roll. Its hash "
        "is shown from the start and the seed once the game is over, so anyone can check that no "
        "roll was changed. The computer never sees the seed."
    )
    games = reversed(list(enumerate(session.match.games)))
    return text("p", words, "blurb") + "".join(
        _game_dice(model, session, number, log) for number, log in games
    )


def _game_dice(model: Model, session: Session, number: int, log: GameLog) -> str:
    parts = [text("h3", _("Game {number}").format(number=number + 1))]
    if log.seed:
        parts.append(_copyable(_("Hash of the seed"), commitment(log.seed.secret)))
        if log.game.phase is Phase.OVER:
            parts.append(_copyable(_("Seed"), log.seed.secret))
    else:
        parts.append(text("p", _("These dice were not thrown by this page."), "blurb"))
    counts = roll_counts(log)
    rows: dict[str, list[object]] = {
        _("Rolls"): [own.rolls for own in counts],
        _("Doubles"): [own.doubles for own in counts],
        **{
            _("Dice showing {face}").format(face=face): [own.faces[face - 1] for own in counts]
            for face in FACES
        },
    }
    lucky = [
        (log.entries[f.index].player, f.luck)
        for f in model.review.findings.values()
        if f.game == number and f.luck is not None
    ]
    if lucky:
        rows[_("Luck")] = [
            f"{sum(luck for who, luck in lucky if who == player):+.2f}" for player in (0, 1)
        ]
    parts.append(figures(rows, session.match.players))
    if log.game.phase is Phase.OVER and not lucky:
        parts.append(row(button(_("Review to measure the luck"), "review", symbol="chart")))
    return "".join(parts)
