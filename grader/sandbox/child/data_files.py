"""An exercise's data files, laid in the child's folder.

Students read them from their own Drive, disk or the course's site, so any path or URL that ends alike will do.
"""

from __future__ import annotations

import builtins
import io
import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from pathlib import PurePosixPath
from typing import Any

from numpy.lib import _datasource

from grader.sandbox.child.after_import import when_imported

_URL = re.compile(r"(?i)(https?|ftp)://")


class _Places:
    """Finds a file or a folder by the end of its path."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_ending: dict[tuple[str, ...], set[str]] = {}
        for name in names:
            parts = tuple(name.split("/"))
            for start in range(len(parts)):
                self._by_ending.setdefault(parts[start:], set()).add(os.path.abspath(name))
        self._by_ending |= {tuple(name.split("/")): {os.path.abspath(name)} for name in names}

    def find(self, path: Any) -> str | None:
        """None also where two fit equally well, as `train/1.png` and `test/1.png` fit `1.png`."""
        if not isinstance(path, str | os.PathLike):
            return None
        spellings = [os.fsdecode(path)]
        if _URL.match(spellings[0]):
            from urllib.parse import unquote, urlsplit

            address = urlsplit(spellings[0])
            spellings = [unquote(address.path), unquote(address.query).rpartition("=")[2]]
        for spelling in spellings:
            parts = tuple(filter(None, re.split(r"[/\\]", spelling)))
            for start in range(len(parts)):
                if found := self._by_ending.get(parts[start:]):
                    return min(found) if len(found) == 1 else None
        return None


def lay_out(files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(content)
    if not files:
        return
    places = _Places(files)
    for module in (builtins, io, _datasource):  # numpy's readers look for the file before they open it
        vars(module)["open"] = _opening(vars(module)["open"], places)
    if folders := {str(folder) for name in files for folder in PurePosixPath(name).parents[:-1]}:
        for name in ("listdir", "scandir"):
            vars(os)[name] = _listing(vars(os)[name], _Places(folders))
    when_imported("urllib.request", partial(_answer_urllib, places))
    when_imported("requests.adapters", partial(_answer_requests, places))


def _opening(opener: Callable[..., Any], places: _Places) -> Callable[..., Any]:
    @wraps(opener)
    def redirected(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        place = places.find(file) if "r" in mode else None
        try:
            if not (place and _URL.match(os.fsdecode(file))):
                return opener(file, mode, *args, **options)
        except OSError:
            if not place:
                raise
        return opener(place, mode, *args, **options)

    return redirected


def _listing(lister: Callable[..., Any], folders: _Places) -> Callable[..., Any]:
    @wraps(lister)
    def redirected(path: Any = ".") -> Any:
        try:
            return lister(path)
        except OSError:
            if not (place := folders.find(path)):
                raise
        return lister(place)

    return redirected


def _download(place: str) -> tuple[io.BytesIO, dict[str, str]]:
    """Read at once, because the download may be saved over the very file."""
    with open(place, "rb") as file:
        content = file.read()
    return io.BytesIO(content), {"Content-Length": str(len(content))}


def _answer_urllib(places: _Places, request: Any) -> None:
    """pandas downloads through urllib too."""
    real_open = request.OpenerDirector.open

    def open_url(director: object, fullurl: Any, *args: Any, **options: Any) -> Any:
        url = getattr(fullurl, "full_url", fullurl)
        if not (_URL.match(url) and (place := places.find(url))):
            return real_open(director, fullurl, *args, **options)
        from http.client import HTTPMessage
        from urllib.response import addinfourl

        (body, fields), headers = _download(place), HTTPMessage()
        for name, value in fields.items():
            headers[name] = value
        return addinfourl(body, headers, url, 200)

    request.OpenerDirector.open = open_url


def _answer_requests(places: _Places, adapters: Any) -> None:
    real_send = adapters.HTTPAdapter.send

    def send(adapter: Any, request: Any, *args: Any, **options: Any) -> Any:
        if not (place := places.find(request.url)):
            return real_send(adapter, request, *args, **options)
        from importlib import import_module

        reply = import_module("urllib3").HTTPResponse(
            *_download(place), 200, reason="OK", preload_content=False
        )
        response = adapter.build_response(request, reply)
        response.encoding = "utf-8"
        return response

    adapters.HTTPAdapter.send = send
