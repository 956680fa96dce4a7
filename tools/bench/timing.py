"""How benchmarks time things and report them."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Comparison:
    """One task done by a peer and by the course. Costs are in `unit`, and less is better."""

    task: str
    peer: str
    peer_cost: float
    our_cost: float
    goal: float
    note: str = ""
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.peer_cost / self.our_cost
        costs = f"{self.our_cost:.3g} {self.unit} against {self.peer_cost:.3g} {self.unit}"
        goal = f"{self.goal:g}x, {'met' if ratio >= self.goal else 'missed'}"
        return f"| {self.task} | {self.peer} | {costs} | {ratio:.1f}x | {goal} | {self.note} |"


def seconds(
    work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.process_time
) -> float:
    """Return the least time that `work` takes: processor time, unless another clock is given."""
    times = []
    for _ in range(repeats):
        started = clock()
        work()
        times.append(clock() - started)
    return max(min(times), time.get_clock_info("process_time").resolution)
