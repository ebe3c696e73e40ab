"""An exercise's data files, laid in the child's folder."""

import builtins
import io
import os
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import PureWindowsPath
from typing import Any

from numpy.lib import _datasource


def lay_out(files: Mapping[str, bytes]) -> None:
    """Students read them from their own Drive or disk, so any path that does not exist and ends alike will do."""
    for name, content in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(content)
    if files:
        places = {os.path.basename(name): os.path.abspath(name) for name in files}
        for module in (builtins, io, _datasource):  # numpy's readers look for the file before they open it
            vars(module)["open"] = _redirected(vars(module)["open"], places)


def _redirected(opener: Callable[..., Any], places: Mapping[str, str]) -> Callable[..., Any]:
    @wraps(opener)
    def redirected(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, str | os.PathLike) and "r" in mode and not os.path.exists(file):
            file = places.get(PureWindowsPath(os.fsdecode(file)).name, file)  # which knows both slashes
        return opener(file, mode, *args, **options)

    return redirected
