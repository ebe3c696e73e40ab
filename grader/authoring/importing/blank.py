"""The notebook that students get, when the instructor gives only the solved one."""

import json
import re
from typing import Any

from grader.authoring.importing.markers import blank_code, blank_prose, given_text
from grader.records.homework import Homework
from grader.submission.reading import notebook_cells
from grader.support.errors import InputError
from grader.support.notebook_files import notebook_bytes


def as_json(content: bytes) -> dict[str, Any]:
    notebook: dict[str, Any] = json.loads(content.decode("utf-8-sig", "replace"), strict=False)
    return notebook


def without_outputs(content: bytes) -> dict[str, Any]:
    """A blank that was made by emptying a solved notebook may still hold the answers in its outputs."""
    notebook = as_json(content)
    if "cells" not in notebook:
        raise InputError("this notebook is in an old format. Open it in Jupyter and save it again.")
    for cell in notebook["cells"]:
        if cell.get("cell_type") == "code":
            cell.update(outputs=[], execution_count=None)
    for key in ("widgets", "otter"):  # Otter keeps its tests there, the hidden ones too
        notebook.get("metadata", {}).pop(key, None)
    return notebook


def blank_from_markers(solved: Homework) -> tuple[bytes, dict[str, str]]:
    """The blank notebook, and the blank modules. Here `solved` has the solved notebook in the blank's place."""
    words = _given_words(solved)
    notebook = without_outputs(solved.notebook)
    for stored, cell in zip(notebook["cells"], solved.cells, strict=True):
        source = blank_prose(cell.source) if cell.is_prose else blank_code(cell.source, words)
        if source != cell.source:
            stored.pop("attachments", None)
        stored["source"] = source.splitlines(keepends=True)
    content = notebook_bytes(notebook)
    modules = blank_modules(solved)
    if notebook_cells(content, "") == solved.cells and modules == solved.modules:
        raise InputError(
            "nothing in this notebook says what students fill in. Give the notebook that they get with --blank, "
            "or put the lines `# BEGIN SOLUTION` and `# END SOLUTION` around each solution."
        )
    return content, modules


def blank_modules(solved: Homework) -> dict[str, str]:
    return {name: blank_code(source, _given_words(solved)) for name, source in solved.modules.items()}


def _given_words(solved: Homework) -> set[str]:
    sources = [*(cell.source for cell in solved.cells), *solved.modules.values()]
    return {word for source in sources for word in re.findall(r"\w+", given_text(source))}
