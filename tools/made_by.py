"""Which net made each piece of committed data. A test compares that with the shipped nets."""

import json
from pathlib import Path

from bgcore.engine.nets import CHECKSUMS, NETS

FILE = Path(__file__).with_suffix(".json")
"""Checksums of nets, by the tool and the rule set."""


def record(tool: str, rule_set: str) -> None:
    made = json.loads(FILE.read_text())
    made[tool][rule_set] = CHECKSUMS[NETS[rule_set]]
    FILE.write_text(json.dumps(made, indent=2) + "\n", newline="\n")
