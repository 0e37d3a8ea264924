"""The screen for learning: the course, problems, and a player's own errors."""

from bgcore.analysis.themes import THEMES
from bgcore.language import _, ngettext
from bgcore.learning import problem_bank
from bgcore.learning.course.chapters import CHAPTERS, LESSONS, next_lesson
from bgcore.learning.course.lesson import OPENING, Lesson
from bgcore.learning.practice import ANYONE, Result, costliest_themes, due_problems, history
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import (
    button,
    close_button,
    form,
    icon,
    segments,
    select,
    text,
)
from bgcore.ui.app.match.session import Session, shown_name
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.board.picture import picture
from bgcore.ui.learn.learner import Learner, learner_of
from bgcore.ui.learn.messages import Filter, GoToStep, SolveRated
from bgcore.ui.learn.state import Learning
from bgcore.ui.shared.lesson_link import lesson_link
from bgcore.ui.shared.ratings import rating, themes

_THEMES = 3
_MATCHES = 40
_UNSEEN = Table(Session.posing(OPENING))


def scene(model: Model, mode: Learning) -> Scene:
    learner, today = learner_of(model), model.world.today()
    header = text("h1", _("Learn")) + close_button()
    refusal = text("p", model.status.text, "refused") if model.status.tone == "refused" else EMPTY
    cards = {
        "course": _course(learner),
        "daily": _daily(learner, today),
        "rated": _rated(learner, mode),
        "errors": _errors(learner, today),
        "more": button(_("Openings"), routes.Follow({"openings": "on"}), symbol="book"),
        "chapters": _chapters(learner),
    }
    shown = [html('<section class="{}">{}</section>', name, card) for name, card in cards.items()]
    body = html('{}<div class="side">{}</div>{}', shown[0], joined(shown[1:-1]), shown[-1])
    screen = html('<div class="learn"><header>{}</header>{}{}</div>', header, refusal, body)
    return Scene(_UNSEEN, screen=screen, title=_("Learn"))


def _heading(title: str, standing: str = "") -> Markup:
    return html("<h2>{} <small>{}</small></h2>", title, standing)


def _course(learner: Learner) -> Markup:
    done = learner.progress.done & LESSONS.keys()
    count = _("{number} of {count}").format(number=len(done), count=len(LESSONS))
    template = '<progress max="{}" value="{}" aria-hidden="true"></progress>'
    bar = html(template, len(LESSONS), len(done))
    if (lesson := next_lesson(done)) is None:
        words = _("You have finished the course. Now play, and review each match.")
        return _heading(_("Course"), count) + bar + text("p", words, "blurb")
    label = _("Go on: {lesson}") if done else _("Start: {lesson}")
    start = button(
        label.format(lesson=_(lesson.title)), GoToStep(lesson.key), style="primary large"
    )
    return _heading(_("Course"), count) + bar + start


def _chapters(learner: Learner) -> Markup:
    numbers = {key: number for number, key in enumerate(LESSONS, 1)}

    def entry(lesson: Lesson) -> Markup:
        title, done = _(lesson.title), lesson.key in learner.progress.done
        template = "<i>{}</i><span>{}</span>"
        face = html(template, icon("check") if done else numbers[lesson.key], title)
        name = _("{lesson}, done").format(lesson=title) if done else ""
        return button(name, GoToStep(lesson.key), face=face, style="done" if done else "")

    chapters = (
        html("<div><h3>{}</h3>{}</div>", _(chapter.title), joined(map(entry, chapter.lessons)))
        for chapter in CHAPTERS
    )
    return joined(chapters)


def _daily(learner: Learner, today: int) -> Markup:
    if not learner.bank:
        return _heading(_("Daily problem"))
    streak, attempt = learner.progress.streak(today), learner.progress.on_day(today)
    days = ngettext("{count} day in a row", "{count} days in a row", streak).format(count=streak)
    game = Session.posing(problem_bank.daily(learner.bank, learner.progress, today).position).game
    position = game.position if game.decider == game.turn else game.position.flipped()
    label = _("Solve it")
    if attempt:
        label = _("Solved today") if attempt.right else _("Missed today")
    face = html('<figure aria-hidden="true">{}</figure><span>{}</span>', picture(position), label)
    return _heading(_("Daily problem"), days if streak else "") + button(
        "", routes.Follow({"daily": "on"}), face=face
    )


def _rated(learner: Learner, mode: Learning) -> Markup:
    found = {puzzle.theme for puzzle in learner.bank}
    names = {theme: _(name) for theme, name in THEMES.items() if theme in found}
    grades = {"": _("Rated")} | {grade: _(name) for grade, name in problem_bank.GRADES.items()}
    standing = _("Problem rating {rating}").format(rating=str(learner.progress.rating))
    return _heading(_("Problems"), standing) + form(
        select("theme", _("Theme"), {"": _("All themes")} | names, mode.theme),
        segments("grade", _("Difficulty"), grades, mode.grade),
        text("button", _("Solve problems"), "primary"),
        change=Filter({}),
        submit=SolveRated({}),
    )


def _errors(learner: Learner, today: int) -> Markup:
    practice = learner.practice
    names = [each.player for each in practice.results] + [each.player for each in practice.problems]
    parts = [_player(learner, name, today) for name in dict.fromkeys(names)]
    blurb = text("p", _("Review a match, and your errors come back here as problems."), "blurb")
    return _heading(_("Your errors")) + joined(parts) + (EMPTY if practice.results else blurb)


def _player(learner: Learner, name: str, today: int) -> Markup:
    count = len(due_problems(learner.practice, name, today))
    due = ngettext("Practise {count} problem", "Practise {count} problems", count)
    start = text("p", _("No problem is due today."), "blurb")
    if count:
        start = button(due.format(count=count), routes.Follow({"practise": name}), style="primary")
    costly = costliest_themes(learner.practice, name)
    return (
        text("h3", _("Missed problems") if name == ANYONE else shown_name(name))
        + start
        + _trend(history(learner.practice, name)[-_MATCHES:])
        + (themes(costly[:_THEMES]) if costly else EMPTY)
        + lesson_link(theme for theme, _loss in costly)
    )


def _trend(results: list[Result]) -> Markup:
    ratings = [result.pr for result in results]
    if not ratings:
        return EMPTY
    top, step = max(ratings) or 1, 1000 / max(len(ratings), 10)
    template = '<rect x="{:.0f}" width="{:.0f}" y="{:.0f}" height="100"/>'
    bars = joined(
        html(template, index * step + step / 4, step / 2, 100 - 95 * pr / top)
        for index, pr in enumerate(ratings)
    )
    label = _("PR by match, lower is better. First {first}, latest {last}, best {best}.").format(
        first=rating(ratings[0]), last=rating(ratings[-1]), best=rating(min(ratings))
    )
    template = '<svg viewBox="0 0 1000 100" preserveAspectRatio="none" aria-hidden="true">{}</svg>'
    drawing = html(template, bars)
    template = (
        '<figure><div class="graph">{}</div><figcaption class="blurb">{}</figcaption></figure>'
    )
    return html(template, drawing, label)
