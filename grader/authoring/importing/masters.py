"""Tells whether a notebook was written for Otter or for nbgrader."""

from pathlib import Path

from grader.authoring.importing import nbgrader, otter
from grader.authoring.importing.blank import as_json
from grader.authoring.importing.master import Master
from grader.support.errors import InputError


def read_master(content: bytes, folder: Path) -> Master | None:
    """None for any other notebook."""
    notebook = as_json(content)
    for cell in notebook.get("cells", ()):
        cell.setdefault("cell_type", "raw")
    for tool in (otter, nbgrader):
        if "cells" in notebook and tool.is_master(notebook):
            kernel = (notebook.get("metadata") or {}).get("kernelspec") or {}
            if not str(language := kernel.get("language") or "python").lower().startswith("python"):
                raise InputError(f"this notebook is in {language}. Only Python can be graded.")
            master: Master = tool.read(notebook, folder)
            return master
    return None
