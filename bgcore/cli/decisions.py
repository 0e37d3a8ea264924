"""How `review` and `find` write a decision, in JSON and in CSV."""

import csv
from typing import TextIO

from bgcore.analysis.statistics.csv_export import as_cell
from bgcore.api.reviews import COLUMNS, Decision, Row
from bgcore.cli.figures import rounded
from bgcore.formats.documents import Document

_IN_JSON = (
    *("game", "move", "player", "position", "kind", "made", "best"),
    *("loss", "counts", "grade", "theme", "reason"),
)


def decision_document(decision: Decision) -> Document:
    return rounded({key: getattr(decision, key) for key in _IN_JSON})


def decision_table(stream: TextIO) -> "csv.DictWriter[str]":
    # On Windows, standard output adds the carriage return by itself.
    return csv.DictWriter(stream, ("file", "match", *COLUMNS), lineterminator="\n")


def decision_cells(row: Row, file: str, match: int) -> Document:
    return rounded(row) | {"file": as_cell(file), "match": match, "name": as_cell(str(row["name"]))}
