"""The sheet for learning: lessons, problems that are due, and progress."""

from html import escape

from bgcore.analysis.practice import Result, costliest_themes, due_problems, history
from bgcore.language import _, ngettext
from bgcore.ui.lessons import LESSONS
from bgcore.ui.model import Model
from bgcore.ui.views.markup import button, row, text
from bgcore.ui.views.report import rating, themes

_THEMES = 5
_MATCHES = 40


def sheet(model: Model) -> str:
    practice = model.practice
    names = dict.fromkeys(
        [result.player for result in practice.results] + [each.player for each in practice.problems]
    )
    parts = [_player(model, name) for name in names]
    if not parts:
        parts.append(
            text("p", _("Review a match, and your errors come back here as problems."), "blurb")
        )
    lessons = (
        button(f"{n + 1}. {_(lesson.title)}", "lesson", str(n)) for n, lesson in enumerate(LESSONS)
    )
    return f'{"".join(parts)}{text("h3", _("Lessons"))}<div class="menu">{"".join(lessons)}</div>'


def _player(model: Model, name: str) -> str:
    count = len(due_problems(model.practice, name, model.today()))
    due = ngettext("Practise {count} problem", "Practise {count} problems", count).format(
        count=count
    )
    start = (
        row(button(due, "practise", name, style="primary"))
        if count
        else text("p", _("No problem is due today."), "blurb")
    )
    costly = costliest_themes(model.practice, name)[:_THEMES]
    return (
        text("h3", name)
        + start
        + _progress(history(model.practice, name)[-_MATCHES:])
        + themes(costly)
    )


def _progress(results: list[Result]) -> str:
    ratings = [result.pr for result in results if result.pr is not None]
    if not ratings:
        return ""
    top, step = max(ratings) or 1, 1000 / len(ratings)
    bars = "".join(
        f'<rect x="{index * step + step / 4:.0f}" width="{step / 2:.0f}'
        f'" y="{100 - 95 * pr / top:.0f}" height="100"/>'
        for index, pr in enumerate(ratings)
    )
    label = _("PR by match, lower is better. First {first}, latest {last}, best {best}.").format(
        first=rating(ratings[0]), last=rating(ratings[-1]), best=rating(min(ratings))
    )
    drawing = (
        f'<svg viewBox="0 0 1000 100" preserveAspectRatio="none" aria-hidden="true">{bars}</svg>'
    )
    return (
        f'<figure><div class="graph">{drawing}</div><figcaption class="blurb">'
        f"{escape(label)}</figcaption></figure>"
    )
