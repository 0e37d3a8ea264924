"""The processes that share a review."""

import subprocess
import sys

REVIEW_AND_WAIT = """
import sys
from bgcore.analysis.review.match_review import examine_entry
from bgcore.cli.kernel import Engine
from bgcore.cli.commands.review import tasks
from bgcore.engine.levels import LEVELS
from bgcore.rules import Settings
from tests.games import random_match

match = random_match(Settings(), seed=1, games=4)
engine = Engine(jobs=2)
findings = engine.each(tasks(match, LEVELS["expert"], examine_entry))
next(findings)
print("under way", flush=True)
sys.stdin.read()
"""


def test_the_workers_of_a_killed_command_end_without_a_traceback(pytestconfig):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    arguments = [sys.executable, "-c", REVIEW_AND_WAIT]
    with subprocess.Popen(arguments, cwd=pytestconfig.rootpath, text=True, **pipes) as command:
        assert command.stdout.readline() == "under way\n"
        command.kill()
        # The pipes close only when the last worker has ended.
        _output, errors = command.communicate(timeout=120)
    assert "Traceback" not in errors
