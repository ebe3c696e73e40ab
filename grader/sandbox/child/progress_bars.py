"""What student code gets for `tqdm`: the same loops, with no bar. The real one needs widgets in a notebook."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self


def _nothing(*_: object, **__: object) -> None:
    pass


class tqdm:
    close = refresh = clear = display = unpause = write = staticmethod(_nothing)
    set_description = set_description_str = set_postfix = set_postfix_str = staticmethod(_nothing)

    def __init__(self, iterable: Any = None, desc: str = "", total: Any = None, *_: object, **options: Any):
        self.iterable, self.desc, self.n = iterable, desc, options.get("initial", 0)
        self.total = len(iterable) if total is None and hasattr(iterable, "__len__") else total

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __len__(self) -> int:
        return len(self.iterable) if hasattr(self.iterable, "__len__") else int(self.total)

    def __bool__(self) -> bool:
        return self.total != 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    @property
    def format_dict(self) -> dict[str, Any]:
        return {"n": self.n, "total": self.total, "elapsed": 0.0, "rate": None}

    def update(self, n: float = 1) -> None:
        self.n += n

    def reset(self, total: Any = None) -> None:
        self.n, self.total = 0, self.total if total is None else total

    @staticmethod
    def pandas(**_: object) -> None:
        from importlib import import_module

        pandas, types = import_module("pandas"), import_module("pandas.api.typing")
        for owner in (pandas.DataFrame, pandas.Series, types.DataFrameGroupBy, types.SeriesGroupBy):
            for method in ("apply", "map", "aggregate", "transform"):
                if hasattr(owner, method):
                    setattr(owner, f"progress_{method}", getattr(owner, method))


def trange(*limits: int, **options: Any) -> tqdm:
    return tqdm(range(*limits), **options)


def _mapped(function: Callable[..., Any], *iterables: Iterable[Any], **_: object) -> list[Any]:
    return list(map(function, *iterables))


MEMBERS: dict[str, Any] = {
    **dict.fromkeys(("tqdm", "tqdm_notebook"), tqdm),
    **dict.fromkeys(("trange", "tnrange"), trange),
    **dict.fromkeys(("thread_map", "process_map"), _mapped),
    "tmap": lambda *args, **_: iter(_mapped(*args)),
    "tenumerate": lambda iterable, start=0, *_, **__: enumerate(iterable, start),
    "tzip": lambda *iterables, **_: zip(*iterables, strict=False),
    "product": lambda *iterables, repeat=1, **_: itertools.product(*iterables, repeat=repeat),
}
SUBMODULES = ("auto", "autonotebook", "notebook", "std", "contrib", "concurrent", "itertools")
