"""Marks formulas against a question, without a course or a child."""

from functools import cache
from types import SimpleNamespace

from grader.formulas.declarations import declare
from grader.kinds.formula.build import build_formula
from grader.kinds.formula.judge import judge_text
from grader.kinds.formula.spec import FormulaSpec


@cache
def question(key, symbols="", wrt="", prompt=""):
    """`symbols` is written as in `x: vector(d); b: real`."""
    declared = tuple(declare(*part.strip().split(": ")) for part in symbols.split(";") if part)
    spec = FormulaSpec.model_validate(
        {"prompt": prompt, **({"gradient": {"of": key, "wrt": wrt}} if wrt else {"formula": key})}
    )
    workshop = SimpleNamespace(symbols=lambda _: declared, spec=SimpleNamespace(questions={}), secret=False)
    return build_formula("q", spec, workshop).key


def outcome(key, text):
    """`right`, or the first thing that the student is told."""
    verdict = judge_text(key, text)
    return "right" if verdict.status == "passed" else verdict.notes[0].key.removeprefix("formula.")
