"""How much the playground trains in one frame. Only this depends on the clock."""

from time import perf_counter

from helpers.labs.chapters.playground.training import Run

FRAME_SECONDS = 0.035  # of training between two pictures
TOP_STEP = 10  # the epochs in one Step at top speed


class Pace:
    """Trains at a given number of epochs a second, or at "top" speed."""

    def __init__(self) -> None:
        self.last, self.owed = perf_counter(), 0.0

    def step(self, run: Run, speed: int | str) -> None:
        run.train(TOP_STEP if speed == "top" else 1)

    def play(self, run: Run, speed: int | str) -> None:
        """Train the epochs that have fallen due, as far as they fit into one frame."""
        started = perf_counter()
        elapsed, self.last = min(started - self.last, 0.1), started  # a pause earns no credit
        due = 10_000
        if isinstance(speed, int):
            due, self.owed = int(total := self.owed + speed * elapsed), total % 1
        done, epochs = 0, min(due, 1)
        while epochs > 0:
            run.train(epochs)
            done += epochs
            spent = max(perf_counter() - started, 1e-3)  # a browser's clock is coarse
            epochs = min(due, round(done * FRAME_SECONDS / spent)) - done
