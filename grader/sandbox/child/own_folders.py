"""Saving to a folder that only the student has, such as `plots/` or their Drive."""

from __future__ import annotations

import builtins
import io
import os
from collections.abc import Callable
from functools import wraps
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from grader.sandbox.child.after_import import when_imported

_ELSEWHERE = ".elsewhere"


def _is_absent(folder: str) -> bool:
    """`os.path.isdir` would say the same of a folder that this process may not see."""
    try:
        os.stat(folder)
    except OSError as error:
        return not isinstance(error, PermissionError)
    return False


def provide() -> None:
    home = os.getcwd()

    def inside(file: Any, is_written: bool) -> Any:
        """A folder that exists on this machine is never stood in for: writing there stays refused."""
        if not isinstance(file, str | os.PathLike):
            return file
        path = os.path.abspath(os.fsdecode(file))
        if not _is_absent(os.path.dirname(path)) or "://" in os.fsdecode(file):
            return file
        if not path.startswith(home + os.sep):
            path = os.path.join(home, _ELSEWHERE, *PureWindowsPath(path).parts[1:])
        if is_written:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        return path if is_written or os.path.exists(path) else file

    def opening(real: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(real)
        def opener(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            return real(inside(file, "r" not in mode), mode, *args, **options)

        return opener

    def taking_a_path(real: Callable[..., Any], is_written: bool) -> Callable[..., Any]:
        @wraps(real)
        def call(*args: Any, **options: Any) -> Any:
            return real(*[inside(path, is_written) for path in args[:1]], *args[1:], **options)

        return call

    def mkdir(name: Any, *args: Any, **options: Any) -> None:
        """Such a folder is made when something is saved in it."""
        path = os.path.abspath(os.fsdecode(name))
        parent = os.path.dirname(path)
        is_foreign = not os.path.isdir(parent) or parent in (os.path.dirname(parent), os.path.dirname(home))
        if path.startswith(home + os.sep) or os.path.exists(path) or not is_foreign:
            real_mkdir(name, *args, **options)

    def adapt_torch(torch: Any) -> None:
        save = torch.save
        torch.save = wraps(save)(
            lambda obj, f, *args, **options: save(obj, inside(f, True), *args, **options)
        )

    real_mkdir, vars(os)["mkdir"] = os.mkdir, mkdir
    when_imported("torch", adapt_torch)
    # Before it opens a file for writing, pandas looks for the folder itself.
    when_imported(
        "pandas.io.common", lambda module: setattr(module, "check_parent_directory", lambda _: None)
    )
    for module in (builtins, io):
        vars(module)["open"] = opening(vars(module)["open"])
    for name in ("savetxt", "loadtxt", "genfromtxt"):  # these look for the file before they open it
        vars(np)[name] = taking_a_path(vars(np)[name], name == "savetxt")
