"""The Sphinx extension that turns saved notebooks into the live site."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from helpers.notebook.view import VIEW
from tools.environment import ROOT
from tools.notebooks import pages
from tools.site import runtime
from tools.site.address import repository
from tools.site.cells import dress_chapter
from tools.site.claims_page import Claims
from tools.site.links import link_glossary, register_targets
from tools.site.progress_page import Progress, write_contents

HERE = Path(__file__).parent
UNUSED_ASSETS = ("thebe", "design-tabs", "sphinx-design", "togglebutton")
ACCESSIBILITY_REPAIRS = {
    ' aria-label="Toggle hidden content"': "",  # it hides the visible words "Show code"
    'role="doc-biblioentry"': 'role="listitem"',  # a list may hold only list items
}


def setup(app: Sphinx) -> dict[str, Any]:
    """Register the extension."""
    app.add_config_value("course_repository", "", "env")
    app.add_directive("claims", Claims)
    app.add_directive("progress", Progress)
    for script in ("progress.js", "predict.js"):
        app.add_js_file(script, type="module")
    app.add_css_file("lab.css", priority=900)
    app.add_css_file("site.css", priority=900)
    app.add_css_file("exercises.css", priority=900)
    app.connect("config-inited", _configure, priority=100)
    app.connect("builder-inited", _install_python)
    app.connect("builder-inited", write_contents)
    app.connect("env-updated", register_targets)
    app.connect("doctree-resolved", dress_chapter)
    app.connect("doctree-resolved", link_glossary)
    app.connect("autodoc-process-docstring", _escape_maths, priority=100)
    app.connect("html-page-context", _trim_page, priority=900)
    return {"parallel_read_safe": True}


def _configure(app: Sphinx, config: Config) -> None:
    config.course_repository = repository(config.html_theme_options["repository_url"], ROOT)
    config.html_theme_options["repository_url"] = ""  # the theme has no use for it
    config.bibtex_bibfiles = sorted(str(path) for path in ROOT.glob("book/bibliography/*.bib"))
    # Jupyter Book's only_build_toc_files takes brackets in the folder's name for a pattern.
    config.include_patterns = [f"{os.path.splitext(page)[0]}.*" for page in pages()]
    config.mathjax_path = "mathjax/startup.js"  # the all-in-one file adds 100 kB of menus
    config.templates_path.append(str(HERE / "templates"))
    config.html_static_path += [str(HERE / "static"), str(VIEW / "lab.css")]


def _install_python(app: Sphinx) -> None:
    target = Path(app.outdir, "_static", "python")
    shutil.rmtree(target, ignore_errors=True)
    try:
        runtime.install(runtime.prepare(), target)
        app.add_js_file("wake.js", type="module")
    except runtime.Unavailable as reason:
        # Not a Sphinx warning, which would fail the build.
        print(f"Labs will be still pictures, because {reason}.", file=sys.stderr)


def _escape_maths(app: Sphinx, kind: str, name: str, item: Any, _: Any, lines: list[str]) -> None:
    # Docstrings write |x| for a length, which reStructuredText would take for markup.
    lines[:] = [re.sub(r"(`[^`]*`)|\|", lambda match: match[1] or r"\|", line) for line in lines]


def _trim_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def is_used(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(name in text for name in UNUSED_ASSETS)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])
    context["header_buttons"] = []
    for fault, repair in ACCESSIBILITY_REPAIRS.items():
        context["body"] = context.get("body", "").replace(fault, repair)
