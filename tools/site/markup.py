"""Puts plain HTML among a page's nodes."""

from docutils import nodes


def raw_html(text: str) -> nodes.raw:
    """Return a node that is written out as it is."""
    return nodes.raw("", text, format="html")


def wrap(node: nodes.Element, before: str, after: str) -> None:
    """Put HTML on either side of a node."""
    position = node.parent.index(node)
    node.parent.insert(position + 1, raw_html(after))
    node.parent.insert(position, raw_html(before))
