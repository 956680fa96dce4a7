"""A fair contest between six kinds of model on a reader's table. See docs/contest.md."""

from helpers.contest.limits import TableError
from helpers.contest.model import Model
from helpers.contest.reading import read_table
from helpers.contest.result import Result
from helpers.contest.running import compare

__all__ = ["Model", "Result", "TableError", "compare", "read_table"]
