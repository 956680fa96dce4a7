"""Prints every speed ratio as a Markdown table: `python run.py bench [NAME...]`."""

import os
import subprocess
import sys
from pathlib import Path

from tools.execute import ONE_CORE

ON_ALL_CORES = {"stacks"}
known = sorted(
    {path.stem for path in Path(__file__).parent.glob("[a-z]*.py")} - {"served", "timing"}
)
if not set(sys.argv[1:]) <= set(known):
    sys.exit(f"The benchmarks are: {', '.join(known)}.")
print("| Task | Peer | Ours against the peer's | Ratio | Goal | Note |\n|---|---|---|---|---|---|")
sys.stdout.flush()
for name in sys.argv[1:] or known:  # each in a process of its own, since threads are set at import
    script = f"from tools.bench.{name} import comparisons\nfor row in comparisons(): print(row)"
    threads = {} if name in ON_ALL_CORES else ONE_CORE
    subprocess.run([sys.executable, "-uc", script], env=os.environ | threads, check=True)
