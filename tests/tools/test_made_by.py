import json

import pytest

from bgcore.engine.nets import CHECKSUMS, NETS
from bgcore.learning.openings import RULE_SETS
from bgcore.rules import VARIANTS
from tools import made_by


@pytest.mark.parametrize(
    ("tool", "rule_sets"),
    [("habits", VARIANTS), ("openings", RULE_SETS), ("problems", ["standard"])],
)
def test_the_data_is_made_by_the_shipped_nets(tool, rule_sets):
    shipped = {name: CHECKSUMS[NETS[name]] for name in rule_sets}
    made = json.loads(made_by.FILE.read_text())[tool]
    assert made == shipped, f"Run `python -m tools.{tool}` again."
