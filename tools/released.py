"""The sites of the releases, for testing what they stored and for timing beside the last one."""

import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASES = ("7bea187", "83f64e7")
"""Their commits, oldest first."""


def released_site(commit: str = RELEASES[-1]) -> Path:
    """Builds it once, from the repository's history. Raises CalledProcessError without that.

    It is built by its own tools, from its own lock file, and so has the Pyodide that it pinned.
    """
    site = ROOT / ".cache" / f"site-{commit}"
    if not site.exists():
        archive = subprocess.run(
            ["git", "archive", commit], cwd=ROOT, check=True, capture_output=True
        )
        site.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=site.parent) as folder:
            with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
                files.extractall(folder, filter="data")
            subprocess.run(
                [sys.executable, "-m", "tools.site.build", "dist"], cwd=folder, check=True
            )
            # Another test may have been building it meanwhile.
            if not site.exists():
                Path(folder, "dist").rename(site)
    return site
