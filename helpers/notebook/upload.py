"""The form with which a reader runs the contest on an uploaded table."""

from collections.abc import Collection, Iterator
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from helpers.contest import Result, TableError, compare
from helpers.contest.files import Upload
from helpers.contest.layout import column_names
from helpers.contest.limits import MAX_MEGABYTES, check_bytes
from helpers.notebook.contest_report import paragraphs, plot_description, report_html
from helpers.notebook.file_chooser import FileChooser
from helpers.notebook.widget import WIDGET_VIEW
from helpers.plots.contest import upload_poster
from helpers.plots.style import picture

INVITATION = f"Upload a CSV, TSV or xlsx file of up to {MAX_MEGABYTES} MB."
NEXT = "To predict from a new file, run form.result.model.predict(path) in a cell."
# A widget gets none of the styles that JupyterLab gives to a table in an output.
TABLE_STYLE = "<style>.widget-html .wnn-table :is(th, td) {padding:0 .6em;text-align:left}</style>"
# A dropdown whose value is None shows a blank, so these hold the labels and we look them up.
AUTOMATIC = "work it out"
TASKS = {AUTOMATIC: None, "classification": "classification", "regression": "regression"}
MARKS = {AUTOMATIC: None, "point: 1.5": ".", "comma: 1,5": ","}
ORDERS = {AUTOMATIC: None, "day first": True, "month first": False}
GROUPINGS = [(AUTOMATIC, AUTOMATIC), ("no groups", False)]
CLOCKS = [(AUTOMATIC, AUTOMATIC), ("no time order", False), ("the order of the rows", True)]


class UploadForm:
    """Upload, choose a target, run. `view` is the widget, and `result` the last contest."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.file: Upload | None = None
        self.result: Result | None = None
        wide: dict[str, Any] = {"style": {"description_width": "7.5em"}}
        self.upload = FileChooser(limit=MAX_MEGABYTES * 10**6)
        self.target = widgets.Dropdown(description="Target", **wide)
        self.task = widgets.Dropdown(description="Task", options=list(TASKS), **wide)
        self.decimal = widgets.Dropdown(description="Decimal mark", options=list(MARKS), **wide)
        self.day_first = widgets.Dropdown(description="Dates", options=list(ORDERS), **wide)
        self.groups = widgets.Dropdown(description="Groups", options=GROUPINGS, **wide)
        self.time = widgets.Dropdown(description="Time", options=CLOCKS, **wide)
        self.missing = widgets.Text(description="Missing", placeholder="such as -999; NA", **wide)
        self.encoding = widgets.Text(
            description="Encoding", placeholder="such as cp1250", continuous_update=False, **wide
        )
        self.categorical = widgets.SelectMultiple(description="Categorical", rows=4, **wide)
        self.ignore = widgets.SelectMultiple(description="Ignore", rows=4, **wide)
        self.keep = widgets.SelectMultiple(description="Keep", rows=4, **wide)
        self.run = widgets.Button(description="Run contest", button_style="primary", disabled=True)
        self.bar = widgets.IntProgress(description="Folds", layout={"display": "none"}, **wide)
        self.report = widgets.HTML(paragraphs([INVITATION]))
        hint = paragraphs(["For missing=[], which keeps values such as -999, type a lone ;"])
        options = widgets.VBox(
            [self.task, self.groups, self.time, self.categorical, self.ignore, self.keep]
            + [self.decimal, self.day_first, self.encoding, self.missing, widgets.HTML(hint)]
        )
        folded = widgets.Accordion([options], titles=["Options"])
        self.view = widgets.VBox(
            [self.upload, self.target, folded, self.run, self.bar, self.report]
        )
        self.upload.observe(self._receive, "value")
        self.encoding.observe(self._offer_columns, "value")
        self.target.observe(self._allow_run, "value")
        self.run.on_click(self._compete)

    def _receive(self, _change: Any) -> None:
        if not self.upload.value:
            return
        sent = self.upload.value[0]
        # What was true of the last file must not be assumed of this one.
        self.file = self.result = None
        self.encoding.value = self.missing.value = ""
        for choice in (self.task, self.decimal, self.day_first):
            choice.value = AUTOMATIC
        try:
            check_bytes(sent["size"])
        except TableError as error:
            self._offer([], str(error))
            return
        self.file = Upload(sent["name"], bytes(sent["content"]))
        self._offer_columns()

    def _offer_columns(self, _change: Any = None) -> None:
        if self.file is None:
            return
        try:
            names = column_names(self.file, self.encoding.value.strip() or None)
        except TableError as error:
            self._offer([], str(error))
            return
        self._offer(
            names, f"Choose the column of {self.file.name} to predict, then press Run contest."
        )

    def _offer(self, names: list[str], message: str) -> None:
        for chooser in (self.categorical, self.ignore, self.keep):
            chooser.options, chooser.value = names, ()
        for choice, fixed in ((self.groups, GROUPINGS), (self.time, CLOCKS)):
            choice.options = [*fixed, *((name, name) for name in names)]
            choice.value = AUTOMATIC
        self.target.options, self.target.value = names, None
        self.report.value = paragraphs([message])

    def _allow_run(self, _change: Any = None) -> None:
        self.run.disabled = self.target.value is None

    def _compete(self, _button: Any) -> None:
        if self.file is None or self.target.value is None:
            return
        self.result, self.run.disabled = None, True
        self.report.value = paragraphs(["Running. A few thousand rows take about half a minute."])
        try:
            self.result = compare(
                self.file,
                self.target.value,
                task=TASKS[self.task.value],
                groups=_answer(self.groups.value),
                time=_answer(self.time.value),
                categorical=self.categorical.value,
                missing=self.missing.value.split(";") if self.missing.value.strip() else None,
                encoding=self.encoding.value.strip() or None,
                ignore=self.ignore.value,
                keep=self.keep.value,
                decimal=MARKS[self.decimal.value],
                day_first=ORDERS[self.day_first.value],
                seed=self.seed,
                progress=self._progress,
            )
            self.report.value = (
                TABLE_STYLE
                + report_html(self.result)
                + _plot_html(self.result)
                + paragraphs([NEXT])
            )
        except TableError as error:
            self.report.value = paragraphs([str(error), "The settings are under Options, above."])
        except Exception as error:  # Jupyter would hide a callback's error in its log
            self.report.value = paragraphs([f"The contest failed: {error!r}"])
            raise
        finally:
            self.bar.layout.display = "none"
            self._allow_run()

    def _progress(self, folds: Collection[int], _label: str) -> Iterator[int]:
        self.bar.value, self.bar.max, self.bar.layout.display = 0, len(folds), None
        for fold in folds:
            yield fold
            self.bar.value += 1


def show_upload_form(seed: int = 0) -> UploadForm:
    """Show the form, and return it. Without a kernel it is a poster."""
    form = UploadForm(seed)
    data, metadata = picture(
        upload_poster(),
        "Three steps: upload a CSV, TSV or xlsx file, choose the column to predict, and read who "
        "won. The form needs a running notebook.",
    )
    data[WIDGET_VIEW] = {"model_id": form.view.model_id, "version_major": 2}
    display(data, metadata=metadata | {"needs_kernel": True}, raw=True)
    return form


def _answer(choice: Any) -> Any:
    return None if choice == AUTOMATIC else choice


def _plot_html(result: Result) -> str:
    alt = plot_description(result)
    data, metadata = picture(result.plot(), alt)
    return (
        f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(alt)}" '
        f'style="width:{metadata["size"][0]}px;max-width:100%">'
    )
