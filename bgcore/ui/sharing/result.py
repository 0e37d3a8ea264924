"""A game's result as a picture to pass on, and the dialog that shows it."""

from bgcore.analysis.review.match_review import totals
from bgcore.analysis.statistics.grades import grade
from bgcore.language import _, figure
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, row
from bgcore.ui.app.match.seats import Computer
from bgcore.ui.app.match.session import COLOURS, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.board import art
from bgcore.ui.shared import ladder, narration, results
from bgcore.ui.shared.result_findings import result_findings
from bgcore.ui.shared.reviews import review_of
from bgcore.ui.sharing.messages import ResultPicture

_WIDTH, _HEIGHT = 1200, 900
_MIDDLE = _WIDTH // 2
_FRAME = 30
_POINTS = 12
_LETTER = 0.6
"""The width of a letter over its size, with some to spare."""


def sheet(model: Model) -> Sheet | None:
    session = model.mode.subject()
    if session is None or session.game.result is None:
        return None
    copy, save = (
        (_("Copy picture"), ResultPicture("copy")),
        (_("Save picture"), ResultPicture("save")),
    )
    share = button(_("Share"), ResultPicture("share"), style="primary", symbol="open")
    # The page has the board's definitions already.
    body = picture(model, session, EMPTY) + row(button(*copy), button(*save))
    return Sheet("share-result", _("Share the result"), body, share)


def picture(model: Model, session: Session, definitions: Markup) -> Markup:
    game, you = session.game, results.you(session)
    assert game.result
    left = session.bottom if you is None else you
    if you is None:
        headline = _("{name} won").format(name=session.names[game.result.winner])
    else:
        headline = _("I won") if game.result.winner == you else _("I lost")
    title = narration.RULE_SETS[game.settings.variant.name]
    terms = [_(narration.TAVLA_TITLE if game.settings.is_tavla else title)]
    terms += [narration.stakes(game.settings.length), *[_("With help")] * session.match.helped]
    if game.settings.length and session.match.winner is None:
        terms.append(_("Game {number}").format(number=len(session.match.games)))
    score = f"{session.match.score[left]}–{session.match.score[1 - left]}"
    parts = [
        _table(),
        _line(" · ".join(terms), _MIDDLE, 165, 36, 1000, "soft"),
        _line(headline, _MIDDLE, 290, 120, 1000, "gold"),
        _player(session, left, 250),
        _line(score, _MIDDLE, 510, 150, 420, "score"),
        _player(session, 1 - left, _WIDTH - 250),
        _line(narration.arithmetic(game, game.result), _MIDDLE, 685, 38, 1000, "soft"),
        _line(" · ".join(_boasts(model, session)), _MIDDLE, 755, 44, 1000, "gold"),
    ]
    template = (
        '<svg xmlns="http://www.w3.org/2000/svg" class="poster" viewBox="0 0 {} {}" role="img" '
        'aria-label="{}"><defs>{}</defs>{}</svg>'
    )
    return html(template, _WIDTH, _HEIGHT, f"{headline}, {score}", definitions, joined(parts))


def _boasts(model: Model, session: Session) -> list[str]:
    you, match, boasts = results.you(session), session.match, []
    findings, missing = result_findings(session, review_of(model, session).findings)
    if you is not None and not missing and (graded := grade(totals(findings, match, you))):
        boasts.append(_("My play: {grade}").format(grade=_(graded.name)))
    if standing := results.rated(model, session):
        change = figure(results.rating_change(standing), "+d")
        boasts.append(f"{_('Rating')} {round(standing.rating)} ({change})")
    return boasts


def _table() -> Markup:
    """Felt in a wooden frame, with the points of a board along two edges."""
    width, height = _WIDTH - 2 * _FRAME, _HEIGHT - 2 * _FRAME
    shapes = [
        art.rectangle(0, 0, _WIDTH, _HEIGHT, 'fill="#5f3a20"'),
        art.rectangle(_FRAME, _FRAME, width, height, 'fill="#174a3c"'),
    ]
    step = width / _POINTS
    for n in range(_POINTS):
        for edge, tip, parity in ((_FRAME, 70, 0), (_HEIGHT - _FRAME, -70, 1)):
            colour = "#dcc694" if n % 2 == parity else "#b4502f"
            corner = _FRAME + n * step
            shapes.append(f'<path fill="{colour}" d="M{corner} {edge}h{step}l{-step / 2} {tip}z"/>')
    return Markup("".join(shapes))


def _player(session: Session, player: int, x: int) -> Markup:
    seat, name = session.seats[player], session.names[player]
    face = html('<use href="#disc{}" transform="translate({} 450) scale(1.9)"/>', player, x)
    if isinstance(seat, Computer):
        name = ladder.name(seat.level)
        template = '<g transform="translate({} 354) scale(4)">{}</g>'
        face = html(template, x - 96, ladder.medal(seat.level))
    elif player == results.you(session) and session.match.players[player] in COLOURS:
        name = _("Me")
    return face + _line(name, x, 605, 44, 400, "")


def _line(words: str, x: int, y: int, size: int, room: int, style: str) -> Markup:
    """A long one is set smaller, since a picture has no way to wrap it."""
    fitting = min(size, round(room / (_LETTER * max(len(words), 1))))
    return html(
        '<text x="{}" y="{}" font-size="{}" class="{}">{}</text>', x, y, fitting, style, words
    )
