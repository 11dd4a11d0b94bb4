"""Runs rmtcert and each peer on the same inputs, checks that they agree, and prints the ratios.

Usage: benchmark.py BUILD_DIR [--growth] [WORK...]. Each time is the least processor time of three runs on one thread.
Every file rows_*.py of this folder lists its works in WORKS, as functions of a Benchmark.
"""

import argparse
import importlib
import os
import tempfile
from decimal import getcontext
from pathlib import Path


def main() -> None:
    # These are read as NumPy is loaded.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    harness = importlib.import_module("harness")
    modules = [importlib.import_module(path.stem) for path in sorted(Path(__file__).parent.glob("rows_*.py"))]
    works = {work.__name__: work for module in modules for work in module.WORKS}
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
        benchmark = harness.Benchmark(options.build.resolve(), Path(scratch), options.growth)
        for work in options.work or works:
            works[work](benchmark)


if __name__ == "__main__":
    main()
