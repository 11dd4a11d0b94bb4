"""After its first rows, a CSV table of doubles is written without a Value for each row."""

import json
import subprocess

import pytest

LAW = "--psi 4 --eta 1 --zeta 0"


def output(command):
    return subprocess.run(["rmtcert", *command.split()], capture_output=True, text=True, timeout=120, check=True).stdout


@pytest.mark.parametrize(
    "command",
    [
        f"quartic stieltjes --phi 1 {LAW} --x -32:3:8961",  # late rows fall on 0 and on both edges, and are declined
        f"quartic cdf --phi 0.7,1.1,5 {LAW} --x 0:7:2900",
    ],
)
def test_csv_holds_the_numbers_of_json(command):
    header, *lines = output(f"{command} --double --format csv").splitlines()
    rows = json.loads(output(f"{command} --double --format json"))["rows"]
    assert len(lines) == len(rows)
    for line, row in zip(lines[8000:], rows[8000:], strict=True):
        cells = [row[name] for name in header.split(",")]
        expected = [float(cell["value"] if isinstance(cell, dict) else cell) for cell in cells]
        assert [float(number) for number in line.split(",")] == expected
