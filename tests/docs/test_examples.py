"""Runs every example of the README, of docs/ and of --help, each page in an empty folder.

A block marked sh or python is run, and one marked cpp is compiled against an installed copy of the library and run.
One marked c++ or cmake is an excerpt, whose lines must be in a file that the tests build. CTest sets the environment.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import page as reader
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
RUN = {"sh", "python", "cpp"}
EXCERPTS = {"c++": "*.cpp", "cmake": "CMakeLists.txt"}
NOT_CODE = {"text", "console", "json", "csv"}
PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(examples LANGUAGES CXX)
find_package(rmtcert REQUIRED)
file(GLOB sources *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE rmtcert::rmtcert)
endforeach()
"""


def run(*words, folder=None):
    done = subprocess.run(
        words, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode != 0:
        pytest.fail(
            f"exit code {done.returncode} from {' '.join(map(str, words))}\n{done.stdout[-3000:]}", pytrace=False
        )
    return done.stdout


def programs(page):
    return [block.code for block in reader.blocks(page) if block.language == "cpp"]


@pytest.fixture(scope="session")
def cpp_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cpp")
    run("cmake", "--install", os.environ["RMTCERT_BUILD_DIR"], "--prefix", folder / "prefix")
    (folder / "CMakeLists.txt").write_text(PROJECT)
    for page in PAGES:
        for code in programs(page):
            (folder / f"example_{page.parent.name}_{page.stem}.cpp").write_text(code)
    run("cmake", "-S", folder, "-B", folder / "build", f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}")
    return folder / "build"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_page_runs(page, tmp_path, request):
    assert len(programs(page)) <= 1, "a page has at most one C++ program"
    program = ""
    if programs(page):
        program = request.getfixturevalue("cpp_build") / f"example_{page.parent.name}_{page.stem}"
        run("cmake", "--build", program.parent, "--target", program.name)
    run(sys.executable, reader.__file__, page, program, folder=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_code_escapes_the_tests(page):
    for block in reader.blocks(page):
        assert block.language in {*RUN, *EXCERPTS, *NOT_CODE}, f"line {block.line}"
        if block.language in EXCERPTS:
            files = (ROOT / "tests").rglob(EXCERPTS[block.language])
            built = {line.strip() for file in files for line in file.read_text(encoding="utf-8").splitlines()}
            assert [line for line in block.code.splitlines() if line.strip() not in built] == [], f"line {block.line}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", reader.FENCE.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def help_examples(*command):
    """The example of this command and of each one under it."""
    text = run("rmtcert", *command, "--help")
    example = re.search(r"^Example: *\n(.+?)(\n *\n|\Z)", text, re.MULTILINE | re.DOTALL)
    assert example, f"rmtcert {' '.join(command)} --help has no example"
    yield " ".join(example[1].split())
    listed = re.search(r"^Subcommands:\n(.+?)(\n\n|\Z)", text, re.MULTILINE | re.DOTALL | re.IGNORECASE)
    for name in re.findall(r"^  (\S+)", listed[1], re.MULTILINE) if listed else []:
        yield from help_examples(*command, name)


HELP_EXAMPLES = sorted(set(help_examples()))


def test_help_was_read_to_its_depth():
    assert any(example.startswith("rmtcert ridge optimal") for example in HELP_EXAMPLES)


@pytest.mark.parametrize("example", HELP_EXAMPLES, ids=lambda example: " ".join(example.split()[1:3]))
def test_help_example_runs(example, tmp_path):
    run("bash", "-euo", "pipefail", "-c", example, folder=tmp_path)
