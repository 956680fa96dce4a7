from datetime import UTC, datetime
from functools import partial

import pytest

from helpers.contest import compare
from helpers.notebook import upload
from helpers.notebook.widget import WIDGET_VIEW


@pytest.fixture
def form(monkeypatch):
    monkeypatch.setattr(upload, "compare", partial(compare, repeats=1, n_jobs=1))
    return upload.UploadForm()


def send(form, text, name="table.csv"):
    file = {"name": name, "type": "", "size": len(text), "last_modified": datetime.now(UTC)}
    form.upload.value = (file | {"content": memoryview(text.encode())},)


def test_upload_choose_and_run(form, line, line_result):
    send(form, "A title\n" + line.to_csv(index=False), "<i>.csv")
    assert form.target.options == tuple(line) and form.run.disabled
    assert "&lt;i&gt;.csv" in form.report.value
    form.target.value = "y"
    form.run.click()
    assert form.result.scores["score"].tolist() == pytest.approx(list(line_result.scores["score"]))
    assert form.bar.value == 5 and not form.run.disabled
    report = form.report.value
    assert line_result.sentence.replace("'", "&#x27;") in report and "<img" in report
    assert "&lt;b&gt;a&lt;/b&gt;" in report and "<b>a" not in report and "$b$" not in report


def test_a_message_leads_to_the_option_that_answers_it(form):
    send(form, "x;y\n1.234;a\n567;b\n")
    form.target.value = "y"
    form.run.click()
    assert "decimals or thousands" in form.report.value and not form.run.disabled
    form.decimal.value = "comma: 1,5"
    form.run.click()
    assert "needs 30 usable rows" in form.report.value and form.result is None


def test_a_new_file_forgets_the_last_one(form):
    send(form, "x,y\n1,a\n2,b\n")
    form.target.value, form.decimal.value = "y", "comma: 1,5"
    send(form, " ")
    assert "The file is empty" in form.report.value
    assert form.run.disabled and form.target.options == () and form.decimal.index == 0


def test_one_output_holds_the_form_and_its_poster(monkeypatch):
    shown = []
    monkeypatch.setattr(
        upload, "display", lambda data, metadata, raw: shown.append((data, metadata))
    )
    form = upload.show_upload_form()
    [(data, metadata)] = shown
    assert data[WIDGET_VIEW]["model_id"] == form.view.model_id and "image/png" in data
    assert metadata["needs_kernel"] is True and metadata["image/png"]["alt"]


def test_what_the_reader_knows_reaches_the_contest(form, line):
    table = line.assign(město=[7, 8, 9, 10, 11, 12] * 10, size=[1, 2, 3] * 20)
    file = {"name": "t.csv", "size": 1, "content": table.to_csv(index=False).encode("cp1250")}
    form.upload.value = (file,)
    form.encoding.value = "cp1250"
    form.target.value, form.groups.value, form.categorical.value = "y", "město", ("size",)
    form.missing.value = "-999; 3"
    form.run.click()
    assert form.result.tested_on == "new groups, by “město”"
    assert form.result.columns.loc["size", ["read as", "gaps"]].tolist() == ["categories", 20]
    assert "score on random folds" in form.report.value
    form.groups.value, form.time.value = False, True
    form.run.click()
    assert form.result.split == "time"


def test_a_file_arrives_in_pieces_and_one_past_the_limit_is_refused(form):
    about = {"name": "t.csv", "size": 12}
    form.upload._collect(None, about | {"start": 0, "last": False}, [b"left,ri"])
    form.upload._collect(None, about | {"start": 7, "last": True}, [b"ght\n1,2\n3,4\n"])
    assert form.target.options == ("left", "right")
    form.upload._collect(None, about | {"size": 51e6, "start": 0, "last": True}, [b""])
    assert "over 50 MB" in form.report.value and form.target.options == ()
