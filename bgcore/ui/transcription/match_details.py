"""The dialog for who played, by which rules, and where."""

from collections.abc import Sequence
from dataclasses import replace

from bgcore.formats.fields import parse_number
from bgcore.language import _, ngettext
from bgcore.rules import Match, Settings
from bgcore.rules.variant import variant_named
from bgcore.storage.kinds.transcriptions import Version
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, field, form, icon_button, select, switch, text
from bgcore.ui.app.match.session import COLOURS, shown_name
from bgcore.ui.app.scene import Sheet
from bgcore.ui.app.values import Form
from bgcore.ui.shared import narration
from bgcore.ui.transcription.state import Discard, Headed, Reopen, StartAfresh

_LENGTHS = (*range(1, 26), 0)
_SWITCHES = ("cube", "crawford", "jacoby", "beavers", *narration.HOUSE_RULES)
_DETAILS = ("event", "round", "site", "date")


def sheet(match: Match, earlier: Sequence[tuple[str, Version]]) -> Sheet:
    settings, details = match.settings, match.details

    def box(name: str, label: str, value: str, kind: str = "text") -> Markup:
        control = html('<input type="{}" name="{}" value="{}" maxlength="60">', kind, name, value)
        return field(label, control)

    rules = [_("Doubling cube"), _("Crawford rule"), _("Jacoby rule"), _("Beavers")]
    rules += (_(label) for label, _hint in narration.HOUSE_RULES.values())
    games = {name: _(shown) for name, shown in narration.RULE_SETS.items()}
    lengths = {str(length): narration.stakes(length) for length in (*_LENGTHS, settings.length)}
    parts = (
        *(box(f"name{n}", _(COLOURS[n]), shown_name(match.players[n])) for n in (0, 1)),
        select("play", _("Game"), games, settings.variant.name),
        select("length", _("Play for"), lengths, str(settings.length)),
        *(
            switch(name, label, getattr(settings, name))
            for name, label in zip(_SWITCHES, rules, strict=True)
            if settings.applies(name)
        ),
        box("about-event", _("Event"), details.event),
        box("about-round", _("Round"), details.round),
        box("about-site", _("Place"), details.site),
        box("about-date", _("Date"), details.date, "date"),
    )
    body = form(*parts, change=Headed({}), submit=Headed({}, done=True), rest=html('id="occasion"'))
    done = html('<button class="primary" form="occasion">{}</button>', _("Done"))
    body += _earlier(earlier) if earlier else EMPTY
    return Sheet("occasion", _("The match"), body, button(_("Start afresh"), StartAfresh()) + done)


def _earlier(versions: Sequence[tuple[str, Version]]) -> Markup:
    rows = []
    for identity, version in versions:
        players = " – ".join(shown_name(str(name)) for name in version.heading.get("players", ()))
        turns = ngettext("{count} turn", "{count} turns", len(version.lines))
        face = text("b", players) + text("small", turns.format(count=len(version.lines)))
        entry = button("", Reopen(identity, version.time), style="entry", face=face)
        rows.append(
            text("li", entry + icon_button(_("Delete"), "bin", Discard(identity, version.time)))
        )
    return html('<h3>{}</h3><ul class="shelf">{}</ul>', _("Other transcriptions"), joined(rows))


def headed(match: Match, given: Form) -> Match:
    """Raises FormatError."""
    # A switch that is not shown has its default for when it comes to apply.
    switches = {name: given[name] == "on" for name in _SWITCHES if name in given}
    settings = Settings(
        variant_named(given["play"]),
        parse_number("length", given["length"]),
        **switches,
    )
    details = match.details._replace(**{name: given[f"about-{name}"].strip() for name in _DETAILS})
    match = replace(match, settings=settings, details=details, players=COLOURS)
    for player, colour in enumerate(COLOURS):
        if (name := given[f"name{player}"]) != _(colour):
            match = match.renamed(player, name)
    return match
