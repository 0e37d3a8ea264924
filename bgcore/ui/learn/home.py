"""The screen for learning: the course, problems, and a player's own errors."""

from html import escape

from bgcore.analysis.practice import ANYONE, Result, costliest_themes, due_problems, history
from bgcore.analysis.themes import THEMES
from bgcore.course import bank
from bgcore.course.chapters import CHAPTERS, LESSONS, next_lesson
from bgcore.course.lesson import OPENING, Lesson
from bgcore.language import _, ngettext
from bgcore.ui.app import routes
from bgcore.ui.app.lesson_link import lesson_link
from bgcore.ui.app.markup import button, form, icon, icon_button, segments, select, text
from bgcore.ui.app.messages import Back
from bgcore.ui.app.model import Model
from bgcore.ui.app.ratings import rating, themes
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.app.session import Session, shown_name
from bgcore.ui.board.picture import picture
from bgcore.ui.learn.learner import Learner, learner_of
from bgcore.ui.learn.messages import Filter, GoToStep, SolveRated
from bgcore.ui.learn.state import Learning

_THEMES = 3
_MATCHES = 40
_UNSEEN = Table(Session.posing(OPENING))


def scene(model: Model, mode: Learning) -> Scene:
    learner, today = learner_of(model), model.world.today()
    header = text("h1", _("Learn")) + icon_button(_("Close"), "close", Back())
    refusal = text("p", model.status.text, "refused") * (model.status.tone == "refused")
    cards = {
        "course": _course(learner),
        "daily": _daily(learner, today),
        "rated": _rated(learner, mode),
        "errors": _errors(learner, today),
        "more": button(_("Openings"), routes.Follow({"openings": "on"}), symbol="book"),
        "chapters": _chapters(learner),
    }
    shown = [f'<section class="{name}">{card}</section>' for name, card in cards.items()]
    body = f'{shown[0]}<div class="side">{"".join(shown[1:-1])}</div>{shown[-1]}'
    screen = f'<div class="learn"><header>{header}</header>{refusal}{body}</div>'
    return Scene(_UNSEEN, screen=screen, title=_("Learn"))


def _heading(title: str, standing: str = "") -> str:
    return f"<h2>{escape(title)} {text('small', standing)}</h2>"


def _course(learner: Learner) -> str:
    done = learner.progress.done & LESSONS.keys()
    count = _("{number} of {count}").format(number=len(done), count=len(LESSONS))
    bar = f'<progress max="{len(LESSONS)}" value="{len(done)}" aria-hidden="true"></progress>'
    if (lesson := next_lesson(done)) is None:
        words = _("You have finished the course. Now play, and review each match.")
        return _heading(_("Course"), count) + bar + text("p", words, "blurb")
    label = _("Go on: {lesson}") if done else _("Start: {lesson}")
    start = button(
        label.format(lesson=_(lesson.title)), GoToStep(lesson.key), style="primary large"
    )
    return _heading(_("Course"), count) + bar + start


def _chapters(learner: Learner) -> str:
    numbers = {key: number for number, key in enumerate(LESSONS, 1)}

    def entry(lesson: Lesson) -> str:
        title, done = _(lesson.title), lesson.key in learner.progress.done
        face = f"<i>{icon('check') if done else numbers[lesson.key]}</i>{text('span', title)}"
        name = _("{lesson}, done").format(lesson=title) if done else ""
        return button(name, GoToStep(lesson.key), face=face, style="done" * done)

    chapters = (
        f"<div>{text('h3', _(chapter.title))}{''.join(map(entry, chapter.lessons))}</div>"
        for chapter in CHAPTERS
    )
    return "".join(chapters)


def _daily(learner: Learner, today: int) -> str:
    if not learner.bank:
        return _heading(_("Daily problem"))
    streak, attempt = learner.progress.streak(today), learner.progress.on_day(today)
    days = ngettext("{count} day in a row", "{count} days in a row", streak).format(count=streak)
    game = Session.posing(bank.daily(learner.bank, today).position).game
    position = game.position if game.decider == game.turn else game.position.flipped()
    label = _("Solve it")
    if attempt:
        label = _("Solved today") if attempt.right else _("Missed today")
    face = f'<figure aria-hidden="true">{picture(position)}</figure>{text("span", label)}'
    return _heading(_("Daily problem"), days * bool(streak)) + button(
        "", routes.Follow({"daily": "on"}), face=face
    )


def _rated(learner: Learner, mode: Learning) -> str:
    found = {puzzle.theme for puzzle in learner.bank}
    names = {theme: _(name) for theme, name in THEMES.items() if theme in found}
    grades = {"": _("Rated")} | {grade: _(name) for grade, name in bank.GRADES.items()}
    standing = _("Rating {rating}").format(rating=str(learner.progress.rating))
    return _heading(_("Problems"), standing) + form(
        select("theme", _("Theme"), {"": _("All themes")} | names, mode.theme),
        segments("grade", _("Difficulty"), grades, mode.grade),
        f'<button class="primary">{escape(_("Solve problems"))}</button>',
        change=Filter({}),
        submit=SolveRated({}),
    )


def _errors(learner: Learner, today: int) -> str:
    practice = learner.practice
    names = [each.player for each in practice.results] + [each.player for each in practice.problems]
    parts = [_player(learner, name, today) for name in dict.fromkeys(names)]
    blurb = text("p", _("Review a match, and your errors come back here as problems."), "blurb")
    return _heading(_("Your errors")) + "".join(parts) + blurb * (not practice.results)


def _player(learner: Learner, name: str, today: int) -> str:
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
        + themes(costly[:_THEMES]) * bool(costly)
        + lesson_link(theme for theme, _loss in costly)
    )


def _trend(results: list[Result]) -> str:
    ratings = [result.pr for result in results]
    if not ratings:
        return ""
    top, step = max(ratings) or 1, 1000 / max(len(ratings), 10)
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
