"""A user's own equations and matrix expressions."""

import subprocess
from pathlib import Path

import matrix_rows
import system_peers
from harness import RUNS, Benchmark, require_agreement, timed


def solve(bench: Benchmark) -> None:
    for name, digits, repeats, peer, solver in (
        ("replica-ridge", 50, 200, "mpmath `findroot`", system_peers.replica_ridge),
        ("perceptron", 25, 1, "mpmath `findroot` over `quad`", system_peers.perceptron),
    ):
        text = (Path(__file__).resolve().parents[2] / f"examples/{name}.eq").read_text()
        command = [str(bench.build / "rmtcert_benchmark_systems"), text, str(digits), str(repeats)]
        outputs = [subprocess.check_output(command, text=True).splitlines() for _ in range(RUNS)]
        theirs, expected = timed(lambda: solver(digits))  # noqa: B023
        require_agreement(outputs[0][1:4], expected, digits - 3)
        ours = min(float(lines[0]) for lines in outputs)
        bench.row(f"`solve examples/{name}.eq`, {digits} digits, from the text", ours, peer, theirs)


def matrix(bench: Benchmark) -> None:
    for row in matrix_rows.rows(bench.build, bench.scratch):
        bench.row(*row)


WORKS = [solve, matrix]
