"""An auto-grader for mathematical programming courses."""

from __future__ import annotations

import importlib

__version__ = "0.1.0"

# Loaded on first use: `grade --help` and the pytest plugin must not pay for numpy.
_PUBLIC = {"check": "grader.notebook", "equivalent": "grader.tracing.proving"}


def __getattr__(name: str) -> object:
    if name in _PUBLIC:
        return getattr(importlib.import_module(_PUBLIC[name]), name)
    raise AttributeError(f"module 'grader' has no attribute {name!r}")
