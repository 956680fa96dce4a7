"""Shares work among cores. Threads would not do: small NumPy calls queue for Python's lock."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

Result = TypeVar("Result")
MOST_CORES = 4
START_SECONDS = 0.3  # what a worker takes to start
IDLE_SECONDS = 300  # after which it leaves


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[int]:
    """Hold BLAS to one thread, as its sums depend on their number. Yield how many it had."""
    if sys.platform == "emscripten":  # the browser has no BLAS
        yield 1
        return
    allowed = min((library["num_threads"] for library in _blas().info()), default=MOST_CORES)
    with _blas().limit(limits=1):
        yield allowed


class Workers:
    """Processes that are started on first use and kept for the next."""

    def __init__(self) -> None:
        from joblib.externals.loky import ProcessPoolExecutor, cpu_count

        count = min(cpu_count(), MOST_CORES) - 1
        # An interrupt reaches every process of a notebook, and only the main one should act on it.
        deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
        self.pool = ProcessPoolExecutor(max(count, 1), timeout=IDLE_SECONDS, initializer=deaf)
        self.started = [self.pool.submit(_alone, int) for _ in range(count)]

    def run(self, jobs: Sequence[Callable[[], Result]]) -> list[Result]:
        """Do the first job here and the others in the workers, or here if a worker has died."""
        from concurrent.futures import BrokenExecutor

        results = []
        try:
            others = [self.pool.submit(_alone, job) for job in jobs[1:]]
            results.append(jobs[0]())
            results += [other.result() for other in others]
        except BaseException as error:
            workers.cache_clear()
            self.pool.shutdown(kill_workers=True)
            if not isinstance(error, BrokenExecutor):
                raise
        return results + [job() for job in jobs[len(results) :]]


workers = cache(Workers)


def spare_cores(seconds: float) -> int:
    """Return how many workers can help with a job this long. A short one does not wait for them."""
    from multiprocessing import parent_process

    if parent_process():  # someone is already sharing out the cores
        return 0
    starts = workers().started
    return len(starts) * (seconds > 2 * START_SECONDS or all(start.done() for start in starts))


def _alone(job: Callable[[], Result]) -> Result:
    with one_thread():
        return job()
