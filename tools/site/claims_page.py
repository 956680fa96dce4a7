"""The `claims` directive: every verdict in the book, read from the saved notebooks."""

from collections import Counter
from html import escape
from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from helpers.notebook.claims import COLOURS, badge, credit
from tools.notebooks import chapters, page_of, read, records, title


class Claims(SphinxDirective):
    """Lists the claims by chapter. With the argument `tally`, only counts the verdicts."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        verdicts: Counter[str] = Counter()
        sections: list[nodes.Node] = []
        for path in chapters():
            self.env.note_dependency(str(path))
            notebook = read(path)
            page = relative_uri(f"{self.env.docname}.html", page_of(path))
            claims = records(notebook, "claim")
            verdicts.update(claim["verdict"] for claim in claims)
            entries = nodes.raw("", "".join(_entry(claim, page) for claim in claims), format="html")
            heading = nodes.title(text=title(notebook))
            sections.append(nodes.section("", heading, entries, ids=[path.stem]))
        counts = "".join(
            f"<span><b>{verdicts[verdict]}</b> {badge(verdict)}</span> " for verdict in COLOURS
        )
        tally = nodes.raw("", f'<p class="wnn-tally">{counts}</p>', format="html")
        return [tally] if self.arguments else [tally, *sections]


def _entry(claim: dict[str, Any], page: str) -> str:
    evidence = "".join(f"<li>{escape(line)}</li>" for line in claim["evidence"])
    return (
        f'<div class="wnn-entry"><p><a href="{page}#claim-{claim["id"]}">'
        f"“{escape(claim['statement'])}”</a> {badge(claim['verdict'])}</p>"
        f"{credit(*claim['source'])}<p>{escape(claim['measure'])}</p><ul>{evidence}</ul></div>"
    )
