"""What the home screen shows of the learner. Learn keeps it up to date, once that is loaded."""

from bgcore.ui.app.values import Value


class LearningSummary(Value):
    streak: int = 0
    solved: bool | None = None
    """Today's problem. None until it has been answered."""
    lesson: str = ""
    title: str = ""
    """The next lesson's key, and its title in English."""
    done: int = 0
    lessons: int = 0
