"""The screen from which lessons and problems are chosen."""

from bgcore.ui.app.model import Mode


class Learning(Mode):
    theme: str = ""
    grade: str = ""

    def address(self) -> str:
        return "learn"
