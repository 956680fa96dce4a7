"""Builds the site into _build/html, with warnings as errors: `python run.py build`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tools.environment import ROOT

SITE = ROOT / "_build" / "html"


def build() -> int:
    """Build from scratch, since a cached page would not repeat its warnings.

    The last good site is replaced only by another.
    """
    SITE.parent.mkdir(exist_ok=True)
    jupyter_book = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    print("Building the site…", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=SITE.parent) as scratch:
        options = ["--path-output", scratch, "--warningiserror", "--keep-going", "-q"]
        command = [*jupyter_book, "build", str(ROOT), *options]
        status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode  # faults: stderr
        if not status:
            if SITE.exists():
                SITE.rename(Path(scratch, "previous"))
            Path(scratch, "_build", "html").rename(SITE)
    print("The build failed." if status else f"The site is in {SITE}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(build())
