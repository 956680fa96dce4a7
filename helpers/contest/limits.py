"""What the contest accepts, and how it says no."""

from collections.abc import Iterable

MAX_MEGABYTES = 50
MAX_CELLS = 2_500_000  # reading this many stays well within 1 GB
MAX_COLUMNS = 1_000
MAX_CLASSES = 50
MAX_ROWS = 20_000
MIN_ROWS = 30
MIN_CLASS_ROWS = 5


class TableError(ValueError):
    """The table cannot be used as it is. The message names the cause and the cure."""


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_MEGABYTES * 1e6:
        raise TableError(
            f"The file, as it is or unpacked, holds over {MAX_MEGABYTES} MB, which is the limit. "
            "Save a sample of its rows."
        )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too wide, or has too many cells."""
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise TableError(
            f"The table has over {MAX_CELLS:,} cells, which is the limit. Use a sample of its rows."
        )


def quoted(values: Iterable[object], most: int = 8) -> str:
    """List a reader's names or values in a message, keeping it short and printable."""
    texts = ["".join(filter(str.isprintable, str(value))) for value in values]
    shown = ", ".join(f"“{text[:60]}{'…' * (len(text) > 60)}”" for text in texts[:most])
    return shown + (f" and {len(texts) - most} more" if len(texts) > most else "")
