"""``python -m rmtcert`` is the ``rmtcert`` command, of which the package holds a copy."""

import os
import sys
from pathlib import Path

from . import _core

if __name__ == "__main__":
    os.execv(Path(_core.__file__).parent / "bin" / "rmtcert", ["rmtcert", *sys.argv[1:]])
