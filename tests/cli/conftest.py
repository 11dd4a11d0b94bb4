import subprocess

import pytest


@pytest.fixture
def rmtcert(tmp_path):
    """Runs the command in an empty folder."""

    def run(command, text=None, **options):
        words = ["rmtcert", *(command.split() if isinstance(command, str) else command)]
        return subprocess.run(
            words, cwd=tmp_path, input=text, capture_output=True, text=True, timeout=120, check=False, **options
        )

    return run
