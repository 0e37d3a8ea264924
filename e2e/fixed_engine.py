"""Puts the evaluator of tests/fixed_evaluator.py into a copy of the site."""

from tests.fixed_evaluator import FIXED_NET, SHALLOW_IN_A_WORKER
from tools.site.build import integrity


def fix_engine(folder):
    (worker,) = folder.glob("engine-*/worker.js")
    changes = dict.fromkeys(worker.parent.glob("*.bin"), FIXED_NET.read_bytes())
    changes[worker] = worker.read_bytes() + SHALLOW_IN_A_WORKER.encode()
    # The service worker caches only what has the hash that the build wrote down.
    listing = (folder / "sw.js").read_text("utf-8")
    for path, content in changes.items():
        listing = listing.replace(integrity(path.read_bytes()), integrity(content))
        path.write_bytes(content)
    (folder / "sw.js").write_text(listing, "utf-8")
