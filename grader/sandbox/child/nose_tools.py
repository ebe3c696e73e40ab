"""What a notebook that was made for nbgrader takes from `nose`, which no longer installs."""

import re
import unittest
from collections.abc import Callable
from typing import Any


def nose_tools() -> dict[str, Any]:
    """Nose's helpers are unittest's, under names such as `assert_almost_equal`."""
    case = unittest.TestCase()
    tools = {
        re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name): getattr(case, name)
        for name in dir(case)
        if name.startswith("assert") and "_" not in name
    }
    tools |= {f"{name}s": tool for name, tool in tools.items() if name.endswith("equal")}

    def raises(*errors: type[BaseException]) -> Callable[..., Any]:
        return lambda test: lambda *args, **keywords: case.assertRaises(errors, test, *args, **keywords)

    return tools | {
        "assert_raises_regexp": case.assertRaisesRegex,
        "eq_": case.assertEqual,
        "ok_": case.assertTrue,
        "raises": raises,
    }
