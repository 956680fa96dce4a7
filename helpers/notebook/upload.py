"""The form with which a reader runs the contest on an uploaded table."""

from collections.abc import Collection, Iterator
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from helpers.contest import Result, TableError, compare
from helpers.contest.files import Upload
from helpers.contest.reading import column_names
from helpers.notebook.contest_report import paragraphs, plot_description, report_html
from helpers.notebook.widget import WIDGET_VIEW
from helpers.plots.contest import upload_poster
from helpers.plots.style import picture

# Jupyter's server drops a larger message before the kernel sees it, so the form cannot refuse it.
INVITATION = "Upload a CSV, TSV or xlsx file of up to 10 MB. For a larger one, give its path."
# A dropdown whose value is None shows a blank, so these hold the labels and we look them up.
AUTOMATIC = "work it out"
TASKS = {AUTOMATIC: None, "classification": "classification", "regression": "regression"}
MARKS = {AUTOMATIC: None, "point: 1.5": ".", "comma: 1,5": ","}
ORDERS = {AUTOMATIC: None, "day first": True, "month first": False}


class UploadForm:
    """Upload, choose a target, run. `view` is the widget, and `result` the last contest."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.file: Upload | None = None
        self.result: Result | None = None
        wide: dict[str, Any] = {"style": {"description_width": "7.5em"}}
        self.upload = widgets.FileUpload(description="Upload table", layout={"width": "14em"})
        self.target = widgets.Dropdown(description="Target", **wide)
        self.task = widgets.Dropdown(description="Task", options=list(TASKS), **wide)
        self.decimal = widgets.Dropdown(description="Decimal mark", options=list(MARKS), **wide)
        self.day_first = widgets.Dropdown(description="Dates", options=list(ORDERS), **wide)
        self.ignore = widgets.SelectMultiple(description="Ignore", rows=4, **wide)
        self.keep = widgets.SelectMultiple(description="Keep", rows=4, **wide)
        self.run = widgets.Button(description="Run contest", button_style="primary", disabled=True)
        self.bar = widgets.IntProgress(description="Folds", layout={"display": "none"}, **wide)
        self.report = widgets.HTML(paragraphs([INVITATION]))
        options = widgets.VBox([self.task, self.decimal, self.day_first, self.ignore, self.keep])
        folded = widgets.Accordion([options], titles=["Options"])
        self.view = widgets.VBox(
            [self.upload, self.target, folded, self.run, self.bar, self.report]
        )
        self.upload.observe(self._receive, "value")
        self.target.observe(self._allow_run, "value")
        self.run.on_click(self._compete)

    def _receive(self, _change: Any) -> None:
        if not self.upload.value:
            return
        sent = self.upload.value[0]
        self.file, self.result, names = Upload(sent["name"], bytes(sent["content"])), None, []
        try:
            names = column_names(self.file)
            message = f"Choose the column of {self.file.name} to predict, then press Run contest."
        except TableError as error:
            message = str(error)
        for chooser in (self.target, self.ignore, self.keep):
            chooser.options = names
        # What was true of the last file must not be assumed of this one.
        for choice in (self.task, self.decimal, self.day_first):
            choice.value = AUTOMATIC
        self.target.value, self.ignore.value, self.keep.value = None, (), ()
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
                ignore=self.ignore.value,
                keep=self.keep.value,
                decimal=MARKS[self.decimal.value],
                day_first=ORDERS[self.day_first.value],
                seed=self.seed,
                progress=self._progress,
            )
            self.report.value = report_html(self.result) + _plot_html(self.result)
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


def _plot_html(result: Result) -> str:
    alt = plot_description(result)
    data, metadata = picture(result.plot(), alt)
    return (
        f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(alt)}" '
        f'style="width:{metadata["size"][0]}px;max-width:100%">'
    )
