"""Makes .venv and installs what a task needs. It uses only the standard library."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
AGAIN = "Run the same command again to carry on."


def prepare(groups: list[str]) -> Path:
    """Return the environment's Python, with the groups of requirements.txt installed."""
    try:
        if not _works():
            _create()
        wanted = requirement_groups()
        missing = [group for group in groups if not _stamp(group).exists()]
        if missing:
            print(f"Installing into .venv ({', '.join(missing)}). This takes a minute or two.")
            sys.stdout.flush()
            _install([line for group in groups for line in wanted[group]])
            for group in missing:
                for outdated in VENV.glob(f"installed-{group}-*"):
                    outdated.unlink()
                _stamp(group).touch()
    except KeyboardInterrupt:
        sys.exit(f"\nSet-up was interrupted. {AGAIN}")
    return PYTHON


def activated() -> dict[str, str]:
    """Return environment variables under which programs come from .venv first."""
    return os.environ | {"PATH": f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"}


def requirement_groups() -> dict[str, list[str]]:
    """Return the lines of requirements.txt under each `# [group]` heading."""
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    parts = re.split(r"(?m)^# \[(\w+)\]$", text)[1:]
    return {name: re.findall(r"(?m)^[^#\n].*", body) for name, body in zip(parts[::2], parts[1::2])}


def torch_index(platform: str, pip_configuration: str) -> list[str]:
    """Return pip options that spare Linux the CUDA build, unless pip has its own sources."""
    configured = re.search(r"index-url|find-links|no-index", pip_configuration)
    return ["--extra-index-url", CPU_TORCH] if platform == "linux" and not configured else []


def failure_cause(complaint: str) -> str:
    """Say what to do about what pip printed."""
    if re.search(r"Long Path|WinError 206", complaint):
        return (
            f"This folder's path has {len(str(ROOT))} characters, which makes some file names too "
            "long for Windows. Move the folder nearer the top of the drive, or enable long paths."
        )
    if re.search(r"ConnectionError|Timeout|NameResolution|ProxyError", complaint):
        return "pip could not reach its packages. Is the network up?"
    return "pip's reason is above."


def without_torch() -> str:
    """Return what a reader should know if the environment has no torch, or else nothing."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('torch'))"
    if not subprocess.run([PYTHON, "-c", probe]).returncode:
        return ""
    return (
        "PyTorch is not made for Intel Macs, macOS before 14 or Windows on ARM, so it was left "
        f"out. These chapters need it: {', '.join(torch_chapters())}. Read them on the site or "
        "run them in Binder. The others run here."
    )


def torch_chapters() -> list[str]:
    """Return the names of the chapters that import torch."""
    uses = re.compile(rb'"(import torch|from torch|from helpers\.torch)')
    notebooks = sorted((ROOT / "book").rglob("*.ipynb"))
    return [p.stem for p in notebooks if p.parent.name[0] != "." and uses.search(p.read_bytes())]


def _stamp(group: str) -> Path:
    # Written only after pip succeeds. The path counts because `-e .` records it.
    pins = (requirement_groups()[group], str(ROOT), (ROOT / "pyproject.toml").read_bytes())
    return VENV / f"installed-{group}-{hashlib.sha256(repr(pins).encode()).hexdigest()[:12]}"


def _works() -> bool:
    probe = "import pip, sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))"
    return (
        PYTHON.exists()
        and not subprocess.run([PYTHON, "-c", probe], capture_output=True).returncode
    )


def _create() -> None:
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit(f"Could not make .venv. On Debian or Ubuntu, install python3-venv. {AGAIN}")


def _install(requirements: list[str]) -> None:
    pip, listing = [str(PYTHON), "-m", "pip"], VENV / "installing.txt"
    listing.write_text("\n".join(requirements), encoding="utf-8")
    options = []
    if any(line.startswith("torch==") for line in requirements):
        configuration = subprocess.run([*pip, "config", "list"], capture_output=True, text=True)
        options = torch_index(sys.platform, configuration.stdout)
    command = [*pip, "install", "--quiet", "-r", str(listing), *options]
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\nThe install failed. {failure_cause(done.stderr)} {AGAIN}")
