"""The colours of the book, shared by figures and labs. Each is visible on white and on black."""

#: The colour of each model family.
FAMILY = {
    "network": "#d9561a",
    "linear": "#2b7bc4",
    "neighbours": "#b5589b",
    "kernel": "#12967a",
    "trees": "#a58200",
    "prototype": "#7863d4",
    "baseline": "#7d8590",
}
#: A colour for what belongs to no family.
BLUE, ORANGE, GREEN, GREY = "#2b7bc4", "#e8820c", "#12967a", FAMILY["baseline"]
#: The colours of classes 0 to 9.
CLASSES = (
    BLUE, ORANGE, GREEN, "#cf3f55", "#7863d4", "#9a6a45", "#d36fb4", GREY, "#94951a", "#1aa5ba",
)  # fmt: skip


def colour_of(name: str) -> str:
    """Return the colour of a model family; any other name is taken to be a colour already."""
    return FAMILY.get(name, name)
