"""A contest's result in a notebook. Whatever came from the reader's table is shown as text."""

from collections.abc import Iterable
from html import escape

from helpers.contest import Result
from helpers.notebook.numbers import approx
from helpers.notebook.outputs import show, show_html, table_html, table_text

COLUMNS = ["score", "behind the leader (95% interval)", "seconds to tune and fit"]


def show_contest(result: Result) -> None:
    """Show what was compared, the scores, the sentence and the plot."""
    text = "\n".join([result.setup, *result.notes, table_text(_rows(result)), result.sentence])
    show_html(report_html(result), text)
    show(result.plot(), alt=plot_description(result))


def report_html(result: Result) -> str:
    """Return the report without its plot."""
    return (
        paragraphs([result.setup, *result.notes])
        + table_html(_rows(result), COLUMNS, "model")
        + f"<p><b>{escape(result.sentence)}</b></p>"
    )


def plot_description(result: Result) -> str:
    """Return the plot's alt text."""
    return f"Each model's {result.metric} with its interval, beside its cost. {result.sentence}"


def paragraphs(texts: Iterable[str]) -> str:
    """Return texts as HTML in which neither tags nor dollar signs do anything."""
    style = 'class="tex2jax_ignore mathjax_ignore" style="max-width:46em;line-height:1.5"'
    # A formula cannot span elements, so a dollar sign in a span of its own opens none.
    return "".join(f"<p {style}>{escape(t).replace('$', '<span>$</span>')}</p>" for t in texts)


def _rows(result: Result) -> dict[str, list[str]]:
    return {
        row.Index: [
            approx(row.score, ".3f"),
            f"{approx(row.behind, '.3f')} ({approx(row.behind_low, '.3f')} to "
            f"{approx(row.behind_high, '.3f')})",
            approx(row.tune_seconds + row.fit_seconds, ".2f"),
        ]
        for row in result.scores.itertuples()
    }
