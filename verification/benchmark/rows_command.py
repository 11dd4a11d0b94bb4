"""Whole runs of the command, with CSV written to a file."""

import filecmp
import os
import time
from functools import partial

import numpy as np
from harness import Benchmark, children_time, require_agreement, timed
from inputs import LAWS

COMMAND = "quartic density --phi 0.5 --psi 2 --eta 1 --zeta 0.5 --format csv"


def command(bench: Benchmark) -> None:
    call, expected = bench.library("quartic-density", 0, LAWS["one bulk"][0], np.linspace(0, 3, 10**6))
    options = f"{COMMAND} --double --x 0:3:1000000 --threads 1"
    ours = timed(lambda: bench.command_line(options, "rows.csv"), children_time)[0]
    values = np.loadtxt(bench.scratch / "rows.csv", delimiter=",", skiprows=1)[::1000, 1]
    require_agreement(values, expected[::1000], 10, floor=1)
    bench.row("The command with `--double` and CSV, 10^6 rows", ours, "the library call", call)


def threads(bench: Benchmark) -> None:
    for name, options in (
        ("50 digits, 10^5 rows", "--digits 50 --x 0:3:100000"),
        ("binary64, 10^6 rows", "--double --x 0:3:1000000"),
    ):
        runs = [partial(bench.command_line, f"{COMMAND} {options} --threads {k}", f"{k}.csv") for k in (1, 2)]
        one, two = (timed(run, time.perf_counter)[0] for run in runs)
        if not filecmp.cmp(bench.scratch / "1.csv", bench.scratch / "2.csv", shallow=False):
            raise SystemExit("the output depends on the number of threads")
        bench.row(f"Command line with CSV output, {name}, two threads", two, "one thread", one)
    if bench.growth:
        small, large = (bench.command_line(f"{COMMAND} --double --x 0:3:{10**k}", os.devnull).mebibytes for k in (5, 7))
        print(f"| Peak memory, 10^7 rows | {large} MiB | 10^5 rows | {small} MiB | |")


WORKS = [command, threads]
