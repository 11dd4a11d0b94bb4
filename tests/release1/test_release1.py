"""Release 1's programs still get what they got, and its files still open. Release 1 itself wrote data/.

A later release may add a line, a note or a key, and may prove other bounds on the same value.
"""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
RUNS = json.loads((DATA / "commands.json").read_text())
METHOD_DEPENDENT = {"version", "bits", "reason"}


def run(*words, text=None):
    return subprocess.run(words, cwd=DATA, input=text, capture_output=True, text=True, timeout=300, check=False)


def assert_in_order(old, new):
    remaining = iter(new)
    assert [item for item in old if item not in remaining] == []


def assert_kept(old, new, key=""):
    if isinstance(old, dict):
        assert old.keys() <= new.keys()
        if "lower" in old and "inf" not in old["lower"]:
            assert Fraction(old["lower"]) <= Fraction(new["upper"])
            assert Fraction(new["lower"]) <= Fraction(old["upper"])
        for name in old.keys() - METHOD_DEPENDENT - {"lower", "upper"}:
            assert_kept(old[name], new[name], name)
    elif key == "notes":
        assert_in_order(old, new)
    elif key in ("rows", "worst", "outliers") and isinstance(old, list):
        assert len(old) == len(new)
        for old_row, new_row in zip(
            *(sorted(rows, key=lambda row: row.get("line", 0)) for rows in (old, new)), strict=True
        ):
            assert_kept(old_row, new_row)
    else:
        assert old == new, key


@pytest.mark.parametrize(
    ("program", "output"), [(["release1_client"], "cpp"), ([sys.executable, "../client.py"], "py")]
)
def test_client(program, output):
    done = run(*program)
    assert done.stdout.splitlines() == (DATA / f"client_{output}.txt").read_text().splitlines(), done.stderr


@pytest.mark.parametrize("then", RUNS, ids=lambda then: then["command"])
def test_command(then):
    now = run("rmtcert", *then["command"].split())
    assert now.returncode == then["exit"], now.stderr
    old = "\n".join(then["output"])
    if then["exit"] == 2:
        assert now.stderr.strip() == old
    elif old.startswith("{"):
        assert_kept(json.loads(old), json.loads(now.stdout))
    else:
        assert_in_order(*([line.split() for line in text.splitlines()] for text in (old, now.stdout)))


@pytest.mark.parametrize(
    "then",
    [then for then in RUNS if then["output"][0] == "{" and "--check" not in then["command"]],
    ids=lambda then: then["command"],
)
def test_json_rechecks(then):
    done = run("rmtcert", "recheck", "-", text="\n".join(then["output"]))
    assert done.returncode == 0, done.stdout + done.stderr
