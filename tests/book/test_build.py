"""The build, in a folder with an awkward name, on a machine without npm."""

import os
import shutil
import subprocess
import sys

import pytest

from tools.environment import ROOT

CHAPTER = "book/pixel-similarity/mean-digit"


def build(folder):
    environment = os.environ | {"PATH": "", "GITHUB_REPOSITORY": "example/course"}
    command = [sys.executable, "-m", "tools.build"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "cours [2027]"
    for name in ("book", "tools", "helpers"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("files"))
    for name in ("_config.yml", "_toc.yml", "package-lock.json", "README.md"):
        shutil.copy(ROOT / name, folder)
    (folder / "book/my-notes.md").write_text("# Not in the contents")
    result = build(folder)
    assert result.returncode == 0, result.stderr
    return folder, result.stderr


def test_a_site_built_without_npm_has_posters_that_link_to_binder(built):
    folder, printed = built
    assert printed.splitlines()[1:-1] == [
        "Labs will be still pictures, because npm is missing (it comes with Node.js)."
    ]
    page = (folder / "_build/html" / f"{CHAPTER}.html").read_text(encoding="utf-8")
    launch = f"https://mybinder.org/v2/gh/example/course/HEAD?urlpath=lab/tree/{CHAPTER}.ipynb"
    assert f'data-launch href="{launch}"' in page
    assert f'<a href="{launch}">run the notebook</a>' in page
    assert "wake.js" not in page


def test_a_failed_build_leaves_the_last_site_as_it_was(built):
    folder, _ = built

    def site():
        return {path: path.read_bytes() for path in (folder / "_build").rglob("*.html")}

    before = site()
    with (folder / "book/running.md").open("a") as page:
        page.write("\n[A link to nothing](nowhere.md)")
    assert "nowhere" in build(folder).stderr
    assert before and site() == before
