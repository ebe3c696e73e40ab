"""PyTorch code that was written for a GPU, and for several processes, runs on one CPU."""

import sys
import threading
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from grader.sandbox.child import seeding

_GPUS = ("cuda", "mps")
_TYPES = ("Bool", "Byte", "Double", "Float", "Half", "Int", "Long", "Short")
_CUDA_ANSWERS = {"synchronize": None, "set_device": None, "current_device": 0, "get_device_name": "CPU"}


def adapt(torch: Any, sources: Sequence[str]) -> None:
    """`sources` are the student's code."""
    seeding.seed_torch()
    _load_data_in_turn(torch.utils.data.DataLoader)
    # This slows every operation a little, so it is only for code that may ask for a GPU.
    if any(name in source for source in sources for name in _GPUS):
        _run_on_cpu(torch)


def _load_data_in_turn(loader: Any) -> None:
    start = loader.__iter__

    def iterate(self: Any) -> Any:
        self.num_workers, self.timeout = 0, 0
        vars(self)["persistent_workers"] = False  # which cannot be assigned
        return start(self)

    loader.__iter__ = iterate


def _run_on_cpu(torch: Any) -> None:
    def on_cpu(argument: Any) -> Any:
        if isinstance(argument, str | torch.device) and str(argument).startswith(_GPUS):
            return "cpu"
        return argument.replace("torch.cuda.", "torch.") if isinstance(argument, str) else argument

    def with_cpu(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function, updated=())
        def call(*args: Any, **options: Any) -> Any:
            return function(*map(on_cpu, args), **{name: on_cpu(value) for name, value in options.items()})

        return call

    cuda, moves = torch.Tensor.cuda, (torch.Tensor.to, torch.Tensor.type)

    def redirect(_: object, function: Any, types: object, args: Any = (), options: Any = None) -> Any:
        if function is cuda:
            return args[0]
        if function in moves or (options and "device" in options):
            return with_cpu(function)(*args, **options or {})
        return function(*args, **options or {})

    mode = type("OnCpu", (torch.overrides.TorchFunctionMode,), {"__torch_function__": redirect})

    def begin_thread(*_: object) -> None:
        sys.setprofile(None)
        mode().__enter__()

    mode().__enter__()
    threading.setprofile(begin_thread)  # a mode holds in one thread only
    for name in ("load", "set_default_device", "set_default_tensor_type"):
        setattr(torch, name, with_cpu(getattr(torch, name)))
    for name in _TYPES:
        setattr(torch.cuda, f"{name}Tensor", getattr(torch, f"{name}Tensor"))
    for name, answer in _CUDA_ANSWERS.items():
        setattr(torch.cuda, name, lambda *_, answer=answer, **__: answer)
