"""GNU Backgammon's protocol for external players: a line for each decision, and a line back."""

import re
import socket
from io import BufferedIOBase

from bgcore.errors import FormatError, excerpt
from bgcore.formats import format_action, format_position
from bgcore.formats.foreign import VARIATIONS
from bgcore.formats.positions import fibs, text
from bgcore.rules import VARIANTS, Action, Game, Pass, Roll

LONGEST_LINE = 1000
ERROR = "Error: "


def format_question(game: Game) -> str:
    """A FIBS board, or our own text for a rule set that no such board holds."""
    return fibs.format_fibs(game) if game.settings.variant in VARIATIONS else format_position(game)


def parse_question(line: str) -> Game:
    if found := re.fullmatch(fibs.LINE, line):
        return fibs.parse_fibs(found)
    if line.partition(":")[0] in VARIANTS:
        return text.parse_position(line)
    raise FormatError(
        "bad-question", "“{line}” is neither a FIBS board nor position text.", line=excerpt(line)
    )


def format_answer(action: Action) -> str:
    """Where no play is legal, the answer is empty."""
    if isinstance(action, Roll):
        return "roll"
    if isinstance(action, Pass):
        return "drop"
    return format_action(action).removeprefix("move").strip()


def read_line(stream: BufferedIOBase) -> str | None:
    """None once the other side has gone. Raises FormatError at the start of too long a line."""
    line = stream.readline(LONGEST_LINE + 1)
    if not line.endswith(b"\n"):
        if len(line) > LONGEST_LINE:
            raise FormatError("long-line", "A line has at most {most} bytes.", most=LONGEST_LINE)
        return None
    # GNU Backgammon sends a zero byte after each line.
    return line.replace(b"\0", b"").decode("utf-8-sig", "replace").strip()


def skip_line(stream: BufferedIOBase) -> None:
    """Reads up to the next line, without keeping what may be any amount."""
    while (part := stream.readline(LONGEST_LINE)) and not part.endswith(b"\n"):
        pass


class Connection:
    """To a program that answers, as `bgcore bot` and GNU Backgammon's `external` do."""

    def __init__(self, host: str, port: int, timeout: float) -> None:
        self._socket = socket.create_connection((host, port), timeout)
        self._stream = self._socket.makefile("rb")

    def ask(self, game: Game) -> str:
        """Raises OSError, or FormatError if what comes back is no answer."""
        self._socket.sendall(f"{format_question(game)}\n".encode())
        answer = read_line(self._stream)
        if answer is None:
            raise ConnectionError("It closed the connection")
        return answer
