"""Showing something under a cell, or in a terminal."""

import sys
from collections.abc import Callable
from typing import Any


def running_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def show(page: Callable[[], str], text: str) -> None:
    """The page is made only where it can be shown."""
    if hasattr(running_shell(), "kernel"):
        sys.modules["IPython.display"].display({"text/html": page(), "text/plain": text}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
