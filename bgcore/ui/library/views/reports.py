"""What an import or a restore has added, merged, and left out."""

from collections import defaultdict

from bgcore.language import N_, _, figure, ngettext
from bgcore.storage.report import Report
from bgcore.storage.transaction import ADDED, KNOWN, MERGED
from bgcore.ui.app.html import Markup, joined
from bgcore.ui.app.markup import button, figures, text
from bgcore.ui.app.messages import Open
from bgcore.ui.library import messages as m
from bgcore.ui.library.backups import STUDIES, told
from bgcore.ui.library.importing import COLLECTED, FAILED, Import

_FATES = {ADDED: N_("Added"), MERGED: N_("Merged"), KNOWN: N_("Already here")}
_KINDS = {N_("Matches"): ("save",), **STUDIES, N_("Settings and names"): ("preferences", "names")}


def imported(state: Import, count: int) -> Markup:
    sections: dict[str, list[tuple[str, str]]] = {}
    others = (FAILED, N_("Failed")), (COLLECTED, N_("Kept positions"))
    for fate, heading in *others, *reversed(_FATES.items()):
        sections[_(heading)] = [
            (each.name, each.cause) for each in state.outcomes if each.fate == fate
        ]
    files = defaultdict(list)
    for outcome in state.outcomes:
        for sentence in outcome.left_out:
            files[sentence].append(outcome.name)
    # A site's thousand files all leave out the same.
    left_out = [(_files(names), sentence) for sentence, names in files.items()]
    parts: list[Markup] = []
    for heading, rows in ({_("Failed"): [], _("Left out"): left_out} | sections).items():
        items = (text("li", text("span", name) + text("small", why)) for name, why in rows[:count])
        if rows:
            parts += text("h3", heading), text("ul", joined(items), "outcomes")
        if len(rows) > count:
            parts.append(button(_("Show more"), Open(m.ImportReport(4 * count))))
    return joined(parts)


def _files(names: list[str]) -> str:
    many = ngettext("{count:,} file", "{count:,} files", len(names)).format(count=len(names))
    return names[0] if len(names) == 1 else many


def restored(report: Report) -> Markup:
    counts = {
        _(name): [sum(report.counts[kind, fate] for kind in kinds) for fate in _FATES]
        for name, kinds in _KINDS.items()
    }
    rows = {name: [figure(each, ",") for each in row] for name, row in counts.items() if any(row)}
    return figures(rows, map(_, _FATES.values())) + text("p", " ".join(told(report)), "blurb")
