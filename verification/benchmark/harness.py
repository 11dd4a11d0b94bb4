"""Times rmtcert and its peers, checks that they agree, and prints the rows of the table."""

import resource
import shlex
import subprocess
import time
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

T = TypeVar("T")
RUNS = 3
LONG_RUN = 2.0  # seconds; a longer run is not repeated


class Run(NamedTuple):
    seconds: float
    mebibytes: int
    errors: str


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(work: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[float, T]:
    times = []
    while True:
        start = clock()
        result = work()
        times.append(clock() - start)
        if len(times) == RUNS or times[-1] > LONG_RUN:
            return min(times), result


def require_agreement(ours: Iterable[object], theirs: Iterable[object], digits: int, floor: int = 0) -> None:
    """Each pair agrees to `digits`, relative to the larger of our value and `floor`."""
    for mine, other in zip(ours, theirs, strict=True):
        value = Decimal(str(mine))
        if abs(value - Decimal(str(other))) > max(abs(value), Decimal(floor)) * Decimal(10) ** -digits:
            raise SystemExit(f"the answers differ: {mine} and {other}")


def duration(seconds: float) -> str:
    unit, name = next(
        pair for pair in [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"), (1, "s")] if seconds >= pair[0]
    )
    return f"{seconds / unit:.3g} {name}"


class Benchmark:
    def __init__(self, build: Path, scratch: Path, growth: bool) -> None:
        self.build, self.scratch, self.growth = build, scratch, growth

    def library(self, work: str, digits: int, *lists: ArrayLike) -> tuple[float, list[str]]:
        paths = [self.scratch / f"{index}.npy" for index in range(len(lists))]
        for path, values in zip(paths, lists, strict=True):
            array = np.asarray(values, dtype=np.float64)
            np.save(path, array.reshape(len(array), -1))
        command = [str(self.build / "rmtcert_benchmark"), work, str(digits), *map(str, paths)]
        seconds, *results = subprocess.check_output(command, text=True).splitlines()
        return float(seconds), results

    def command_line(self, options: str, output: str, exit_code: int = 0) -> Run:
        """Runs in the scratch folder."""
        words = [str(self.build / "rmtcert"), *shlex.split(options), "--output", output]
        start, peak, errors = children_time(), 0, self.scratch / "errors.txt"
        with errors.open("w") as stream, subprocess.Popen(words, cwd=self.scratch, stderr=stream) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                peak = max([peak] + [int(line.split()[1]) for line in status if line.startswith("VmHWM")])
                time.sleep(0.005)
        if process.returncode != exit_code:
            raise SystemExit(f"rmtcert {options} exits with {process.returncode}: {errors.read_text()}")
        return Run(children_time() - start, peak // 1024, errors.read_text())

    def row(self, work: str, ours: float, peer: str, theirs: float) -> None:
        ratio = f"{theirs / ours:.3g}× faster" if theirs >= ours else f"{ours / theirs:.3g}× its time"
        print(f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {ratio} |", flush=True)

    def grown(self, what: str, before: float, work: str, digits: int, lists: Callable[[], list[ArrayLike]]) -> None:
        if self.growth:
            self.row(what, self.library(work, digits, *lists())[0], "the size above", before)
