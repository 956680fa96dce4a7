"""Marks each "Predict first" and what follows it, so that the page can ask before it tells."""

from collections.abc import Mapping
from itertools import dropwhile, takewhile
from zlib import crc32

from docutils import nodes
from nbformat import NotebookNode

from tools.site.markup import raw_html, wrap


def ask_for_predictions(doctree: nodes.document, cells: Mapping[nodes.Node, NotebookNode]) -> None:
    """The result runs from the first cell that shows anything to the end of the section."""

    def is_set_up(node: nodes.Node) -> bool:
        outputs = cells[node].outputs if node in cells else None
        return outputs is not None and all("progress" in o.get("metadata", {}) for o in outputs)

    for question in list(doctree.findall(nodes.paragraph)):
        if not question.astext().startswith("Predict first."):
            continue
        section, name = question.parent, f"predict-{crc32(question.astext().encode()):08x}"
        after = section.children[section.index(question) + 1 :]
        own = takewhile(lambda node: not isinstance(node, nodes.section), after)
        if result := list(dropwhile(is_set_up, own)):
            section.insert(section.index(result[-1]) + 1, raw_html("</div>"))
            section.insert(section.index(result[0]), raw_html(f'<div data-predicted="{name}">'))
            wrap(question, f'<div class="wnn-predict" id="{name}">', "</div>")
