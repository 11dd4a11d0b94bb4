"""Reads the fenced blocks of a page. As a program it runs them: page.py PAGE PROGRAM, in the folder they are to use."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FENCE = re.compile(r"^(?P<indent> *)```(?P<language>\S*)\n(?P<code>.*?)^(?P=indent)```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    line: int
    language: str
    code: str


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(
            text.count("\n", 0, found.start()) + 1,
            found["language"],
            re.sub(f"(?m)^{found['indent']}", "", found["code"]),
        )
        for found in FENCE.finditer(text)
    ]


def run(page, program):
    namespace = {"__name__": "__main__"}
    for block in blocks(page):
        print(f"--- {page.name}, line {block.line}: {block.language}", flush=True)
        if block.language == "python":
            exec(compile("\n" * block.line + block.code, page, "exec"), namespace)
        elif block.language == "sh":
            subprocess.run(["bash", "-eu", "-c", block.code], check=True)
        elif block.language == "cpp":
            subprocess.run([program], check=True)


if __name__ == "__main__":
    run(Path(sys.argv[1]), sys.argv[2])
