"""Text in and out. Each reader checks its input and raises only BackgammonError."""

from bgcore.formats.actions import format_action, parse_action
from bgcore.formats.notation import format_play
from bgcore.formats.record import read_record, write_record
from bgcore.formats.text import format_position, parse_position

__all__ = [
    "format_action",
    "format_play",
    "format_position",
    "parse_action",
    "parse_position",
    "read_record",
    "write_record",
]
