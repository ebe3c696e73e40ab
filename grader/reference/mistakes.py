"""A known mistake as source code."""

import ast
import textwrap


def wrong_function(name: str, signature: str, body: str) -> str:
    """Source that, run after the reference, rebinds `name`. In `body`, `name` is still the right function."""
    tree = ast.parse(body)
    if isinstance(last := tree.body[-1], ast.Expr):
        tree.body[-1] = ast.Return(last.value)
    lines = textwrap.indent(ast.unparse(tree), " " * 8)
    parameters = signature[signature.index("(") :]
    return (
        f"def _mistaken({name}={name}):\n    def wrong{parameters}:\n{lines}\n    return wrong\n"
        f"{name} = _mistaken()\n"
    )
