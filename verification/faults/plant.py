"""Shows that the tests can fail: plants one fault at a time, in a copy of the tree under build/faults.

Each [[fault]] in the .toml files beside this one has `what`, the `file`, the `old` text (which must occur
there once), the `new` text, and the `suite`: the folder of tests/ whose program must then fail.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COPY = ROOT / "build" / "faults"
SECONDS_ALLOWED = 600


@dataclass(frozen=True)
class Fault:
    what: str
    file: str
    old: str
    new: str
    suite: str


def read_faults(words: list[str]) -> list[Fault]:
    faults = []
    for path in sorted(HERE.glob("*.toml")):
        for fault in (Fault(**entry) for entry in tomllib.loads(path.read_text())["fault"]):
            if (ROOT / fault.file).read_text().count(fault.old) != 1:
                sys.exit(f"{path.name}: the text of '{fault.what}' does not occur exactly once in {fault.file}")
            if not words or any(word in f"{path.stem} {fault.what}" for word in words):
                faults.append(fault)
    return faults


def refresh_copy() -> None:
    """Writes only the files that differ, so that the copy's build stays incremental."""
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = {
        name for name in subprocess.check_output(command, cwd=ROOT, text=True).splitlines() if (ROOT / name).exists()
    }
    for stale in (path for folder in ("src", "tests") for path in (COPY / folder).rglob("*.cpp")):
        if str(stale.relative_to(COPY)) not in names:
            stale.unlink()
    for name in names:
        source, target = ROOT / name, COPY / name
        if not target.exists() or target.read_bytes() != source.read_bytes():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
            target.chmod(source.stat().st_mode)


def passes(suite: str) -> bool:
    """A fault that does not compile, or only hangs, is an error in the list and not a catch."""
    options = os.environ.get("CMAKE_ARGS", "").split()
    environment = os.environ | {"RMTCERT_BUILD_DIR": str(COPY / "build"), "OPENBLAS_NUM_THREADS": "1"}
    build = [str(COPY / "scripts" / "build"), *options, f"test_{suite}"]
    built = subprocess.run(build, env=environment, capture_output=True, text=True, check=False)
    if built.returncode != 0:
        sys.exit(built.stderr[-4000:])
    program = [str(COPY / "build" / "tests" / f"test_{suite}")]
    ran = subprocess.run(program, cwd=COPY, env=environment, capture_output=True, timeout=SECONDS_ALLOWED, check=False)
    return ran.returncode == 0


def is_caught(fault: Fault) -> bool:
    path = COPY / fault.file
    original = path.read_text()
    path.write_text(original.replace(fault.old, fault.new))
    try:
        return not passes(fault.suite)
    finally:
        path.write_text(original)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dry-run", action="store_true", help="only check that each fault still applies")
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    faults = read_faults(options.words)
    if options.dry_run:
        print(f"{len(faults)} faults apply")
        return 0

    refresh_copy()
    for suite in sorted({fault.suite for fault in faults}):
        if not passes(suite):
            sys.exit(f"test_{suite} fails with no fault planted")
    missed = 0
    for fault in faults:
        caught = is_caught(fault)
        missed += not caught
        print(f"{'caught' if caught else 'MISSED'}  {fault.what} ({fault.file})", flush=True)
    print(f"{len(faults) - missed} caught, {missed} missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
