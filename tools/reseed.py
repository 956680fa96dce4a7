"""Reruns chapters with other seeds and compares the verdicts: `python run.py reseed`."""

import argparse
import re
import sys
from pathlib import Path

from tools.drift import changed_rows
from tools.execute import chosen, execute
from tools.notebooks import chapters, read, records, tags


def changed_sides(path: Path, seed: int) -> list[str]:
    """Run a chapter with another SEED, saving nothing, and describe each row that changes sides."""
    notebook = read(path)
    saved = records(notebook, "claim")
    for cell in notebook.cells:
        if "parameters" in tags(cell):
            cell.source = re.sub(r"(?m)^SEED = \d+", f"SEED = {seed}", cell.source)
    print(f"{path.stem}, SEED = {seed}: {execute(notebook, path.parent)}", flush=True)
    cards = list(zip(saved, records(notebook, "claim"), strict=True))
    for old, new in cards:
        if old["verdict"] != new["verdict"]:
            print(f"  {old['id']}: “{old['verdict']}” became “{new['verdict']}”.")
    return [change for old, new in cards for change in changed_rows(old, new)]


def main() -> int:
    """Return 1 if the seed can move a row from one side to the other."""
    parser = argparse.ArgumentParser(prog="python run.py reseed")
    parser.add_argument("notebooks", nargs="*")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2])
    arguments = parser.parse_args()
    moved = 0
    for path in chosen(arguments.notebooks, chapters()):
        for seed in arguments.seeds:
            for change in changed_sides(path, seed):
                print(f"  {change}")
                moved += 1
    print(f"{moved} rows changed sides.")
    return int(moved > 0)


if __name__ == "__main__":
    sys.exit(main())
