"""The course and the messages keep to docs/glossary.md."""

import re

import pytest

from tests.conftest import ROOT

ROWS = [
    line.split("|") for line in (ROOT / "docs/glossary.md").read_text("utf-8").splitlines() if line[:1] == "|"
]
AVOIDED = [word.strip() for row in ROWS[2:] for word in row[3].split(",") if word.strip()]
FILES = [
    *ROOT.glob("exercises/*.yaml"),
    *ROOT.glob("templates/messages/he/*.toml"),
    ROOT / "docs/students.he.md",
]
TEXTS = {path.name: " ".join(path.read_text("utf-8").split()) for path in FILES}


@pytest.mark.parametrize("word", AVOIDED)
def test_a_term_that_the_glossary_replaces_is_not_used(word):
    with_prefixes = re.compile(rf"(?<![א-ת])[ובכלמשה]{{0,3}}{word}")
    assert [name for name, text in TEXTS.items() if with_prefixes.search(text)] == []
