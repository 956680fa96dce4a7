"""What a reader of the site waits for: the page, Python's start, and the playground."""

import gzip
import re
import shutil
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from tools.bench.served import served_site
from tools.bench.timing import Comparison
from tools.build import SITE
from tools.site import runtime

CHAPTER = "book/activations/activations.html"
BASELINE_TASK = "speed=top"  # the defaults are the spiral, 4 layers of 8, 250 points and batch 10
# Neither peer can be fetched and run here, so these two are recorded figures.
PLAYGROUND_EPOCHS_PER_SECOND, STOCK_THEME_KB = 29, 980
STOCK_WORKER = """
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{ packages: [new URL("{wheel}", import.meta.url).href] }});
postMessage(pyodide.runPython("import numpy; numpy.random.default_rng(0).random()"));
"""
START_STOCK = (
    "url => new Promise(done => new Worker(url, {type: 'module'}).onmessage = () => done())"
)
START_OURS = """async url => (await import(url)).runExercise(
    {steps: [["numpy", "import numpy.random"]], check: "", seconds: 60, exports: []})"""


def comparisons() -> Iterator[Comparison]:
    with served_site() as (browser, site, folder):
        stock = shutil.copytree(runtime.PYODIDE, folder / "stock")
        worker = STOCK_WORKER.format(wheel=runtime.download_wheel(stock).name)
        (stock / "worker.js").write_text(worker, encoding="utf-8")
        yield _shell(browser, site)
        theirs = _start(browser, site, START_STOCK, "stock/worker.js")
        ours = _start(browser, site, START_OURS, "_static/python/live.js")
        yield Comparison("Start Python with NumPy", "stock Pyodide", theirs, ours, goal=2)
        yield _playground(browser, site)


def _shell(browser: Browser, site: str) -> Comparison:
    with browser.new_page() as page:
        paths = set()
        page.on("request", lambda request: paths.add(urlsplit(request.url).path[1:]))
        page.goto(site + CHAPTER, wait_until="networkidle")
    files = (SITE / path for path in paths if not path.startswith("_images/"))
    size = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000
    task, note = "A chapter without its figures, gzipped", "the peer's figure is recorded"
    return Comparison(task, "stock theme", STOCK_THEME_KB, size, 2, note, unit="kB")


def _start(browser: Browser, site: str, script: str, path: str) -> float:
    times = []
    for _ in range(3):
        with browser.new_page() as page:  # a new page has an empty cache
            page.goto(site + "book/glossary.html")
            started = time.perf_counter()
            page.evaluate(script, site + path)
            times.append(time.perf_counter() - started)
    return min(times)


def _playground(browser: Browser, site: str) -> Comparison:
    with browser.new_page(viewport={"width": 1280, "height": 1200}) as page:
        page.goto(f"{site}{CHAPTER}#lab&{BASELINE_TASK}")
        page.wait_for_selector("[data-state=ready]")
        started = time.perf_counter()
        page.click("[data-action=play]")
        page.wait_for_timeout(5000)
        epochs = int(re.findall(r"[\d,]+", page.inner_text(".wnn-readout"))[0].replace(",", ""))
        rate = epochs / (time.perf_counter() - started)
    task = "Playground, an epoch of the spiral with drawing"
    note = f"{rate:.0f} epochs a second; the peer's figure is recorded"
    peer = 1000 / PLAYGROUND_EPOCHS_PER_SECOND
    return Comparison(task, "TensorFlow Playground", peer, 1000 / rate, 5, note, unit="ms")
