"""Runs rmtcert and each peer on the same inputs, checks that they agree, and prints the ratios.

Usage: benchmark.py BUILD_DIR [--growth] [WORK...]. Each time is the least of three runs.
"""

import argparse
import filecmp
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from decimal import Decimal, getcontext
from pathlib import Path
from typing import TypeVar

import matrix_rows
import numpy as np
import peers
import system_peers
from numpy.typing import ArrayLike
from peers import Floats

T = TypeVar("T")
RUNS = 3
# Each law, with the end of a grid that runs from near 0 to past its last edge.
LAWS = {"one bulk": ((0.5, 2.0, 1.0, 0.5), 3.0), "two bulks": ((0.125, 0.25, 1.0, 0.875), 10.0)}
COMMAND = "quartic density --phi 0.5 --psi 2 --eta 1 --zeta 0.5 --format csv"
NOISE, GAMMA = 0.125, 1e-4


def timed(work: Callable[[], T]) -> tuple[float, T]:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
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


def spectrum(size: int) -> tuple[Floats, Floats]:
    """Distinct eigenvalues near a power law, in no order, and a teacher."""
    rng = np.random.default_rng(1)
    return rng.permutation(np.arange(1, size + 1) ** -1.2 * rng.uniform(0.9, 1.1, size)), rng.normal(size=size)


def covariance(p: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(2)
    features = rng.normal(size=(2 * p, p)) * np.arange(1, p + 1) ** -0.5
    matrix = features.T @ features / (2 * p)
    return (matrix + matrix.T) / 2, rng.normal(size=p)


class Benchmark:
    def __init__(self, build: Path, scratch: Path, growth: bool) -> None:
        self.build, self.scratch, self.growth = build, scratch, growth

    def library(self, work: str, digits: int, *lists: ArrayLike, runs: int = RUNS) -> tuple[float, list[str]]:
        paths = [self.scratch / f"{index}.npy" for index in range(len(lists))]
        for path, values in zip(paths, lists, strict=True):
            array = np.asarray(values, dtype=np.float64)
            np.save(path, array.reshape(len(array), -1))
        command = [str(self.build / "rmtcert_benchmark"), work, str(digits), *map(str, paths)]
        outputs = [subprocess.check_output(command, text=True).splitlines() for _ in range(runs)]
        return min(float(lines[0]) for lines in outputs), outputs[0][1:]

    def command_line(self, options: str, output: str) -> int:
        """Returns the peak memory in KiB."""
        words = [str(self.build / "rmtcert"), *f"{COMMAND} {options}".split(), "--output", str(self.scratch / output)]
        with subprocess.Popen(words) as process:
            peak = 0
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                peak = max([peak] + [int(line.split()[1]) for line in status if line.startswith("VmHWM")])
                time.sleep(0.005)
        if process.returncode != 0:
            raise SystemExit(f"{words} failed")
        return peak

    def row(self, work: str, ours: float, peer: str, theirs: float) -> None:
        ratio = f"{theirs / ours:.3g}× faster" if theirs >= ours else f"{ours / theirs:.3g}× its time"
        print(f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {ratio} |", flush=True)

    def grown(self, what: str, before: float, work: str, digits: int, lists: Callable[[], list[ArrayLike]]) -> None:
        if self.growth:
            self.row(what, self.library(work, digits, *lists(), runs=1)[0], "the size above", before)

    def double(self) -> None:
        for name, (law, end) in LAWS.items():
            x = np.linspace(0.001, end, 10**6)
            ours, values = self.library("quartic-double", 0, law, x)
            theirs, expected = timed(lambda: peers.density_by_eigvals(law, x))  # noqa: B023
            require_agreement(values, expected, 8, floor=1)
            self.row(f"Quartic density, binary64, {name}, a point", ours / len(x), "NumPy `eigvals`", theirs / len(x))
        self.grown("10^7 points", ours, "quartic-double", 0, lambda: [law, np.linspace(0.001, end, 10**7)])

    def digits(self) -> None:
        for digits, count in ((50, 10_000), (1000, 1000)):
            for name, (law, end) in LAWS.items():
                x = np.linspace(0.001, end, count)
                ours, values = self.library("quartic-digits", digits, law, x)
                theirs, expected = self.library("quartic-arb", digits, law, x)
                require_agreement(values, expected, digits - 5)
                work = f"Quartic density, {digits} digits, {name}, a point"
                self.row(work, ours / count, "Arb `acb_poly_find_roots`", theirs / count)
                if digits == 50:
                    theirs, expected = timed(lambda: peers.density_by_polyroots(law, x[::50], 50))  # noqa: B023
                    require_agreement(values[::50], expected, 45, floor=1)
                    self.row(work, ours / count, "mpmath `polyroots`", theirs / len(expected))
        self.grown("10,000 digits, 1,000 points", ours, "quartic-digits", 10_000, lambda: [law, x])

    def kappa(self) -> None:
        eigenvalues, point = spectrum(10**6)[0], (1000.0, GAMMA)
        ours, values = self.library("kappa", 0, eigenvalues, point)
        theirs, expected = timed(lambda: peers.kappa_by_brentq(eigenvalues, *point))
        require_agreement(values, [expected], 12)
        self.row("κ, binary64, 10^6 eigenvalues", ours, "SciPy `brentq`", theirs)
        self.grown("10^7 eigenvalues", ours, "kappa", 0, lambda: [spectrum(10**7)[0], point])

    def curve(self) -> None:
        (eigenvalues, theta), n = spectrum(10**6), np.geomspace(10, 10**7, 1000)
        ours, values = self.library("curve", 30, eigenvalues, theta, (NOISE, GAMMA), n)
        kappa, parts = Decimal(values[1000]), list[float]()
        for _ in range(3):
            parts.append(float(kappa - sum(map(Decimal, parts))))
        theirs, df1 = self.library("arb-pass", 30, eigenvalues, parts)
        require_agreement([kappa], [Decimal(GAMMA) + kappa * Decimal(df1[0]) / Decimal(n[500])], 28)
        require_agreement(
            values[1::200], (peers.error_in_double(eigenvalues, theta, NOISE, k, GAMMA) for k in n[::100]), 10
        )
        self.row("1,000-point curve, 10^6 eigenvalues, 30 digits", ours, "one pass in Arb", theirs)
        self.grown("10^7 eigenvalues", ours, "curve", 30, lambda: [*spectrum(10**7), (NOISE, GAMMA), n])

    def dense(self) -> None:
        (matrix, theta), n = covariance(2048), np.geomspace(100, 20_000, 100)
        ours, values = self.library("curve", 6, matrix, theta, (NOISE, GAMMA), n)
        theirs, (eigenvalues, vectors) = timed(lambda: np.linalg.eigh(matrix))
        require_agreement(
            values[1::2], (peers.error_in_double(eigenvalues, theta @ vectors, NOISE, k, GAMMA) for k in n), 5
        )
        self.row("Dense p = 2,048, 100-point curve, 6 digits", ours, "NumPy `eigh`", theirs)
        self.grown("p = 4,096", ours, "curve", 6, lambda: [*covariance(4096), (NOISE, GAMMA), n])

    def solve(self) -> None:
        for name, digits, repeats, peer, solver in (
            ("replica-ridge", 50, 200, "mpmath `findroot`", system_peers.replica_ridge),
            ("perceptron", 25, 1, "mpmath `findroot` over `quad`", system_peers.perceptron),
        ):
            text = (Path(__file__).resolve().parents[2] / f"examples/{name}.eq").read_text()
            command = [str(self.build / "rmtcert_benchmark_systems"), text, str(digits), str(repeats)]
            outputs = [subprocess.check_output(command, text=True).splitlines() for _ in range(RUNS)]
            theirs, expected = timed(lambda: solver(digits))  # noqa: B023
            require_agreement(outputs[0][1:4], expected, digits - 3)
            ours = min(float(lines[0]) for lines in outputs)
            self.row(f"`solve examples/{name}.eq`, {digits} digits, from the text", ours, peer, theirs)

    def matrix(self) -> None:
        for row in matrix_rows.rows(self.build, self.scratch):
            self.row(*row)

    def threads(self) -> None:
        for name, options in (
            ("50 digits, 10^5 rows", "--digits 50 --x 0:3:100000"),
            ("binary64, 10^6 rows", "--double --x 0:3:1000000"),
        ):
            one, two = (timed(lambda: self.command_line(f"{options} --threads {k}", f"{k}.csv"))[0] for k in (1, 2))  # noqa: B023
            if not filecmp.cmp(self.scratch / "1.csv", self.scratch / "2.csv", shallow=False):
                raise SystemExit("the output depends on the number of threads")
            self.row(f"Command line with CSV output, {name}, two threads", two, "one thread", one)
        if self.growth:
            small, large = (self.command_line(f"--double --x 0:3:{10**k}", os.devnull) // 1024 for k in (5, 7))
            print(f"| Peak memory, 10^7 rows | {large} MiB | 10^5 rows | {small} MiB | |")


def main() -> None:
    works = ["double", "digits", "kappa", "curve", "dense", "solve", "matrix", "threads"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--growth", action="store_true", help="also time each work at a larger size")
    parser.add_argument("work", nargs="*", help=f"some of {', '.join(works)}")
    options = parser.parse_intermixed_args()
    if unknown := set(options.work) - set(works):
        parser.error(f"unknown work: {', '.join(unknown)}")
    getcontext().prec = 1100
    print("| Work | rmtcert | Peer | Its time | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.build, Path(scratch), options.growth)
        for work in options.work or works:
            getattr(benchmark, work)()


if __name__ == "__main__":
    main()
