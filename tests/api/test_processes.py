"""What a program meets around the engine's worker processes."""

import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

import bgcore
from bgcore.api.workers import Workers
from bgcore.engine.calls import EngineError

pytestmark = pytest.mark.usefixtures("kernel")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")

RACE = "standard:6,4,2,1:5,3,2:21"
# It has no `if __name__ == "__main__"`, and never closes its engine.
SCRIPT = f"""
import multiprocessing, os, signal, sys
import bgcore, bgcore.api.runner

multiprocessing.set_start_method("spawn")
signal.signal(signal.SIGINT, signal.default_int_handler)
bgcore.api.runner._WORTH_SHARING = 0
engine = bgcore.Engine("expert", jobs=2)
print(len(engine.hints(["{RACE}"] * 40)), flush=True)
"""
INTERRUPTED = f"""
def under_way(steps):
    for step in steps:
        if step == steps[1]:
            print("under way", flush=True)
        yield step

try:
    engine.rollout("{RACE}", 10**7, progress=under_way)
except KeyboardInterrupt:
    print(len(engine.hints(["{RACE}"] * 50)))
"""
BUSY = """
from functools import partial
from bgcore.api.workers import Workers

workers = Workers(1)
workers.submit(partial(exec, "import time; print('busy', flush=True); time.sleep(600)")).result()
"""
IMPORTS = f"""
import sys

def print_loaded():
    print(*sorted({{name.split(".")[1] for name in sys.modules if name.startswith("bgcore.")}}))

import bgcore
print_loaded()
import bgcore.rules
print_loaded()
repr(bgcore.position("{RACE}"))
print("bgcore.engine" in sys.modules)
"""


@pytest.fixture
def start(tmp_path):
    """Workers share the script's standard error, so it closes only when the last has ended."""
    scripts = []

    def start(text):
        (tmp_path / "script.py").write_text(text)
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "script.py"]
        scripts.append(subprocess.Popen(command, cwd=tmp_path, text=True, process_group=0, **pipes))
        return scripts[0]

    yield start
    scripts[0].kill()


@posix
def test_a_plain_script_runs_once_survives_ctrl_c_and_leaves_no_process(start):
    script = start(SCRIPT + INTERRUPTED)
    assert [script.stdout.readline() for _line in range(2)] == ["40\n", "under way\n"]
    os.killpg(script.pid, signal.SIGINT)
    assert script.communicate(timeout=120) == ("50\n", "")
    assert script.returncode == 0


def test_a_killed_program_leaves_no_worker_even_a_busy_one(start):
    script = start(BUSY)
    assert script.stderr.readline() == "busy\n"
    script.kill()
    assert script.communicate(timeout=120) == ("", "")


def has_ended(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


@posix
def test_workers_end_when_they_are_dropped():
    workers = Workers(1)
    process = workers.submit(os.getpid).result()
    assert not has_ended(process)
    del workers
    assert has_ended(process)


@posix
def test_an_engine_ends_its_workers_and_can_start_others(monkeypatch):
    started = []
    popen = subprocess.Popen
    monkeypatch.setattr("bgcore.api.runner._WORTH_SHARING", 0)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    with bgcore.Engine("expert", jobs=2) as engine:
        alone = engine.plays(RACE)
        engine.cube(RACE), engine.choose(RACE), engine.hints([RACE] * 3)
        assert not started
        # Two threads share the workers.
        found = {}

        def work(count):
            found[count] = engine.hints([RACE] * count)

        threads = [threading.Thread(target=work, args=(count,)) for count in (40, 41)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert found == {count: [alone] * count for count in (40, 41)}
        assert 1 <= len(started) <= 2
    assert all(has_ended(each.pid) for each in started)
    with engine:
        assert engine.hints([RACE] * 17) == [alone] * 17


def test_a_worker_that_fails_is_named_and_replaced(capfd):
    workers = Workers(1)
    with pytest.raises(ZeroDivisionError):
        workers.submit(partial(divmod, 1, 0)).result()
    workers.submit(partial(print, "chatter")).result()
    assert capfd.readouterr() == ("", "chatter\n")
    with pytest.raises(EngineError, match="ended unexpectedly, with status 7"):
        workers.submit(partial(os._exit, 7)).result()
    # The sleeper is given up with the rest of its batch, or the next call would wait for it.
    results = workers.map(time.sleep, [0, 600])
    next(results)
    results.close()
    assert list(workers.map(abs, range(-20, 0), chunk=3)) == list(range(20, 0, -1))
    waiting = workers.submit(partial(time.sleep, 600))
    workers.close()
    with pytest.raises(EngineError, match="closed"):
        waiting.result()


def test_importing_bgcore_or_the_rules_loads_nothing_more(start):
    script = start(IMPORTS)
    assert script.communicate() == ("\nerrors language rules\nFalse\n", "")
