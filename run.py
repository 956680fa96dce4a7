"""Sets up the course in .venv and runs a task. It needs only Python.

python run.py site [--port N]        build the site and serve it
python run.py build                  build the site into _build/html
python run.py lab                    open the chapters in JupyterLab
python run.py test                   lint, types, unit tests, browser tests and nbval
python run.py refresh [NOTEBOOK...]  execute notebooks and save their outputs
python run.py reseed [NOTEBOOK...]   check that no card's row changes sides with the seed
python run.py bench [NAME...]        print the speed ratios
"""

import sys

if not (3, 11) <= sys.version_info[:2] <= (3, 14):
    found = ".".join(map(str, sys.version_info[:2]))
    sys.exit("The course needs Python 3.11 to 3.14, and this is Python " + found + ".")

import subprocess

from tools import environment

# For each task: the groups of requirements.txt that it needs, and the module that does it.
EVERYTHING = ["base", "site", "chapters", "checks"]
TASKS = {
    "site": (["base", "site"], ["tools.serve"]),
    "build": (["base", "site"], ["tools.build"]),
    "lab": (["base", "chapters"], ["jupyterlab", "--LabApp.default_url=/lab/tree/book"]),
    "test": (EVERYTHING, ["tools.check"]),
    "refresh": (["base", "site", "chapters"], ["tools.refresh"]),
    "reseed": (["base", "site", "chapters"], ["tools.reseed"]),
    "bench": (EVERYTHING, ["tools.bench"]),
}


def main() -> int:
    task = "".join(sys.argv[1:2])
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("", "-h", "--help") else 2
    groups, module = TASKS[task]
    python = environment.prepare(groups)
    if "chapters" in groups and (notice := environment.without_torch()):
        print(notice, flush=True)
    command = [str(python), "-m", *module, *sys.argv[2:]]
    with subprocess.Popen(command, cwd=environment.ROOT, env=environment.activated()) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the task gets it too, and JupyterLab asks before it quits
                continue


if __name__ == "__main__":
    sys.exit(main())
