"""From tokens to a syntax tree, by the LALR table that `grammar` has written."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader.formulas.read.syntax import Syntax
from grader.formulas.read.tokens import Token
from grader.formulas.tree import FormulaError

TABLE_PATH = Path(__file__).with_name("grammar.json")


class Rule(NamedTuple):
    symbol: str  # one that starts with `_` is a repetition, whose children join those of its parent
    length: int
    name: str  # of its node
    is_optional: bool  # with one child, it makes no node


@cache
def _table() -> tuple[list[Rule], list[dict[str, int]]]:
    """For each state and symbol: the next state, or `~n` to finish rule n."""
    return msgspec.json.decode(TABLE_PATH.read_bytes(), type=tuple[list[Rule], list[dict[str, int]]])


def syntax_of(tokens: list[Token], source: str) -> Syntax:
    rules, states = _table()
    path, parts = [0], list[list[Any]]()
    for token in (*tokens, Token("$END", "", tokens[-1].at + 1)):
        while (action := states[path[-1]].get(token.kind)) is not None and action < 0:
            symbol, length, name, is_optional = rules[~action]
            children = parts[-length]
            for part in parts[len(parts) - length + 1 :]:
                children += part
            if not (symbol.startswith("_") or (is_optional and len(children) == 1)):
                children = [Syntax(name, children)]
            if symbol == "start":
                whole: Syntax = children[0]
                return whole
            parts[-length:] = [children]
            path[-length:] = [states[path[-length - 1]][symbol]]
        if action is None:
            raise FormulaError("unexpected" if token.kind != "$END" else "unfinished", source, token.at)
        path.append(action)
        parts.append([token])
    raise AssertionError("the end is never shifted")
