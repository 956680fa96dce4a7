"""run.py and its set-up, in a scratch copy whose only requirement is a wheel made here."""

import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
from packaging.requirements import Requirement

from tools import environment
from tools.environment import ROOT


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize("version", [(3, 10, 0), (3, 15, 0)])
def test_an_unsupported_python_is_named(version):
    script = f"import sys, runpy; sys.version_info = {version}; runpy.run_path('run.py')"
    assert f"this is Python 3.{version[1]}." in python("-c", script, cwd=ROOT).stderr


def test_a_failed_install_is_explained_and_running_again_recovers(tmp_path):
    (tmp_path / "tools").mkdir()
    for name in ("run.py", "pyproject.toml", "tools/environment.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "tools/build.py").write_text("import tiny; print('built')")
    (tmp_path / "requirements.txt").write_text("# [base]\ntiny==1\n# [site]\n")
    (tmp_path / ".venv").mkdir()  # as an interrupted first run leaves it
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}

    failed = python("run.py", "build", cwd=tmp_path, env=offline)
    assert failed.returncode and "The install failed" in failed.stderr
    assert "No matching distribution" in failed.stderr and "network" not in failed.stderr

    with zipfile.ZipFile(tmp_path / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    assert python("run.py", "build", cwd=tmp_path, env=offline).stdout.endswith("built\n")
    assert python("run.py", "build", cwd=tmp_path, env=offline).stdout == "built\n"


def test_an_interrupted_install_is_explained(monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "_works", lambda: True)
    monkeypatch.setattr(environment, "_install", interrupt)
    with pytest.raises(SystemExit, match="interrupted"):
        environment.prepare(["base"])
    assert not list(tmp_path.iterdir())


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert (
            f"Port {port} is busy" in python("-m", "tools.serve", "--port", port, cwd=ROOT).stderr
        )


def test_the_cpu_index_is_named_only_for_an_unconfigured_linux():
    assert environment.CPU_TORCH in environment.torch_index("linux", "global.timeout='60'")
    assert not environment.torch_index("linux", "global.find-links='wheels'")
    assert not environment.torch_index("darwin", "")


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("OSError: [WinError 206] The filename or extension is too long", "Move the folder"),
        (
            "this system does not have Windows Long Path support enabled",
            "Move the folder",
        ),
        ("Retrying ... after connection broken by 'NewConnectionError(...)'", "network"),
    ],
)
def test_a_failure_is_blamed_on_its_cause(complaint, advice):
    assert advice in environment.failure_cause(complaint)


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "version"),
    [
        ("linux", "x86_64", "#1 SMP", "==2.13.0"),
        ("darwin", "arm64", "Darwin Kernel Version 23.0.0", "==2.13.0"),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0", None),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0", None),
        ("win32", "AMD64", "10.0.26100", "==2.12.1"),
        ("win32", "ARM64", "10.0.26100", None),
    ],
)
def test_torch_is_asked_for_only_where_it_exists(system, machine, kernel, version):
    computer = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel}
    pins = map(Requirement, environment.requirement_groups()["chapters"])
    wanted = [str(p.specifier) for p in pins if p.name == "torch" and p.marker.evaluate(computer)]
    assert wanted == ([version] if version else [])


def test_without_torch_the_chapters_that_need_it_are_named(monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "PYTHON", sys.executable)
    assert environment.without_torch() == ""
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['torch'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    notice = environment.without_torch()
    assert "images" in notice and "mean-digit" not in notice
    guide = (ROOT / "book/running.md").read_text(encoding="utf-8").split("PyTorch is not made")[1]
    assert set(re.findall(r"([\w-]+)\.ipynb", guide)) == set(environment.torch_chapters())
