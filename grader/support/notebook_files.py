"""Writes a notebook as Jupyter stores it. nbformat would do the same, but can take seconds to import."""

import json
from typing import Any


def stored_cell(source: str, is_prose: bool, identity: str = "") -> dict[str, Any]:
    """Notebooks before format 4.5 allow no `identity`."""
    kind: dict[str, Any] = {"cell_type": "markdown"}
    if not is_prose:
        kind = {"cell_type": "code", "execution_count": None, "outputs": []}
    return (
        kind
        | ({"id": identity} if identity else {})
        | {"metadata": {}, "source": source.splitlines(keepends=True)}
    )


def new_notebook(cells: list[dict[str, Any]], metadata: dict[str, Any]) -> dict[str, Any]:
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
