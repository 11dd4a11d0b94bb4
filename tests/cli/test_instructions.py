"""The program must run on a processor without AVX2."""

import shutil
import subprocess
from pathlib import Path

import pytest

SOURCES = Path(__file__).resolve().parents[2] / "src"


def test_files_compiled_for_avx2_share_no_function_with_the_others():
    objects = sorted((Path(shutil.which("rmtcert")).parent / "CMakeFiles").rglob("*_avx*.cpp.o"))
    # A build folder may keep the objects of sources that are gone.
    objects = [path for path in objects if any(SOURCES.rglob(path.stem))]
    if not objects or shutil.which("nm") is None:
        pytest.skip("it needs the build's object files, and nm")
    for path in objects:
        listing = subprocess.check_output(["nm", "--demangle", "--defined-only", path], text=True).splitlines()
        functions = [line for line in listing if line.split()[1] in "TW" and "::" in line]
        assert [name for name in functions if "avx" not in name.lower()] == []
