"""``python -m rmtcert`` is the ``rmtcert`` command."""

import os
import sys

from . import _core

if __name__ == "__main__":
    sys.exit(_core.run_command([os.fsencode(word) for word in sys.argv[1:]]))
