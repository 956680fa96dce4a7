"""The `progress` directive, and the list of exercises from which pages mark their contents."""

import json
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from tools.exercises import exercises_in
from tools.notebooks import chapters, page_of, read, title
from tools.site.markup import raw_html

TOOLS = """
<div data-progress-page hidden>
<p><progress data-part="bar" aria-label="Exercises solved"></progress>
<b data-part="total"></b></p>
<div class="wnn-tools">
<button class="wnn-button wnn-primary" data-part="save">Save my answers to a file</button>
<button class="wnn-button" data-part="load">Load answers from a file</button>
<input type="file" data-part="file" hidden></div>
<div data-part="result" role="status"></div>
<p><label><input type="checkbox" data-part="asking"> Ask for my guess at “Predict first”</label></p>
<details data-part="strays" hidden>
<summary>Your answers to exercises that this edition does not have</summary><pre></pre></details>
</div>
"""


class Progress(SphinxDirective):
    """Lists the exercises by chapter. A script adds how far the reader has got with each."""

    def run(self) -> list[nodes.Node]:
        sections: list[nodes.Node] = []
        for path in chapters():
            self.env.note_dependency(str(path))
            notebook, page = read(path), relative_uri(f"{self.env.docname}.html", page_of(path))
            rows = "".join(
                f'<li data-answer="{e.name}"><a href="{page}#exercise-{e.name}">'
                f"{escape(e.title)}</a> <span></span></li>"
                for e in exercises_in(notebook)
            )
            listing = raw_html(f'<ul class="wnn-answers">{rows}</ul>')
            heading = nodes.title(text=title(notebook))
            sections.append(nodes.section("", heading, listing, ids=[path.stem]))
        return [raw_html(TOOLS), *sections]


def write_contents(app: Sphinx) -> None:
    """Tell the site's scripts which exercises each page has."""
    names = {page_of(path): [e.name for e in exercises_in(read(path))] for path in chapters()}
    script = Path(app.outdir, "_static", "contents.js")
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"export default {json.dumps(names)};\n", encoding="utf-8")
