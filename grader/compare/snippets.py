"""A case as code that a student can paste. It changes none of their variables."""

import ast
import textwrap
from collections.abc import Mapping

from grader.compare.literals import assignment, literal
from grader.records.values import Value

_ONE_LINE = 60


def snippet(call: str, inputs: Mapping[str, Value]) -> str:
    """A plain call takes the values in place of its names. Other code runs in a function of its own."""
    *_, last = statements = ast.parse(call).body
    match statements:
        case [ast.Expr(ast.Call(ast.Name(function), args, keywords))] if function not in inputs:
            given = [("", each) for each in args] + [(f"{each.arg}=", each.value) for each in keywords]
            arguments = [(prefix, ast.unparse(value)) for prefix, value in given]
            if all(name in inputs for _, name in arguments):
                return _plain_call(function, arguments, inputs)
    lines = call.split("\n")
    if isinstance(last, ast.Expr):
        line = lines[last.lineno - 1].encode()
        lines[last.lineno - 1] = (line[: last.col_offset] + b"return " + line[last.col_offset :]).decode()
    body = "\n".join([*(assignment(*pair) for pair in inputs.items()), *lines]).strip()
    return f"def _try_it():\n{textwrap.indent(body, '    ')}\n_try_it()"


def _plain_call(function: str, arguments: list[tuple[str, str]], inputs: Mapping[str, Value]) -> str:
    """Comments name the arguments: keywords would fail where a student has renamed the parameters."""
    values = [prefix + literal(inputs[name], indent=4 + len(prefix)) for prefix, name in arguments]
    short = f"{function}({', '.join(values)})"
    if len(short) <= _ONE_LINE and "\n" not in short:
        return short
    comments = ("" if prefix else f"  # {name}" for prefix, name in arguments)
    rows = (f"    {value},{comment}\n" for value, comment in zip(values, comments, strict=True))
    return f"{function}(\n{''.join(rows)})"
