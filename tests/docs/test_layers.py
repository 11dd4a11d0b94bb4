"""The tree has the layers that its page shows, and each includes only those above it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ROWS = re.findall(r"^\| (`\w+`.*?) \|", (ROOT / "docs/reference/layers.md").read_text(encoding="utf-8"), re.MULTILINE)
DEPTH = {layer: depth for depth, row in enumerate(ROWS) for layer in re.findall(r"`(\w+)`", row)}


def test_every_layer_is_on_the_page():
    assert {folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir()} == DEPTH.keys()


@pytest.mark.parametrize("layer", DEPTH)
def test_a_layer_includes_only_those_above_it(layer):
    files = [*(ROOT / "src" / layer).rglob("*.?pp"), *(ROOT / "include/rmtcert" / layer).rglob("*.hpp")]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    included = set(re.findall(r'#include "(?:rmtcert/)?(\w+)/', text)) - {layer}
    assert {name for name in included if DEPTH[name] >= DEPTH[layer]} == set()
