"""Text in and out. Each reader checks its input and raises only BackgammonError."""

from bgcore.formats.actions import format_action, parse_action
from bgcore.formats.notation import format_play
from bgcore.formats.positions.any_format import parse_position, write_position
from bgcore.formats.positions.gnu_id import format_gnu_id
from bgcore.formats.positions.text import format_position
from bgcore.formats.positions.xgid import format_xgid
from bgcore.formats.record import read_record, write_record

__all__ = [
    "format_action",
    "format_gnu_id",
    "format_play",
    "format_position",
    "format_xgid",
    "parse_action",
    "parse_position",
    "read_record",
    "write_position",
    "write_record",
]
