import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.mutants import mutants_of


@pytest.mark.parametrize(
    ("source", "changed"),
    [
        ("a - b", {"a + b", "a", "b"}),
        ("a / b", {"a * b", "a // b", "a"}),
        ("-a.T", {"a.T", "-a"}),
        ("a < b", {"a <= b", "a > b"}),
        ("a and b", {"a or b", "a", "b"}),
        ("a[0]", {"a[1]", "a[-1]"}),
        ("0.5", {"1.0", "0.25"}),
        ("a.sum(axis=1)", {"a.mean(axis=1)", "a.sum()", "a.sum(axis=0)", "a.sum(axis=2)"}),
        ("np.maximum(a, b)", {"np.minimum(a, b)", "a", "b"}),
        ("sum(a)", set()),
        ("abs(a.copy())", {"a.copy()", "abs(a)"}),
        ("f'{a + 1}'", set()),
    ],
)
def test_an_expression_has_these_mutants(source, changed):
    assert {mutant.source for mutant in mutants_of(f"y = {source}")} == {f"y = {new}" for new in changed}


def test_statements_are_dropped_unless_that_can_only_raise():
    source = '''def f(a: int = None):
    """Words."""
    b = a
    a = b
    assert a > 0
    for c in a:
        if c:
            break
        b[c] = a
    return b'''
    assert [(mutant.line, mutant.change) for mutant in mutants_of(source)] == [
        (4, "without `a = b`"),
        (7, "without `if c:`"),
        (8, "without `break`"),
        (9, "without `b[c] = a`"),
    ]


EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "0", "1", "2.5", "True", "a.T"]),
    lambda parts: st.builds(
        str.format,
        st.sampled_from(
            ["({} + {})", "({} ** {})", "({} < {})", "max({}, {})", "f({}, k={})", "a[{}:{}]", "(-{} or {})"]
        ),
        parts,
        parts,
    ),
    max_leaves=6,
)


@given(EXPRESSIONS)
def test_mutants_compile_and_differ_from_the_original_and_each_other(expression):
    source = f"def f(a):\n    a += {expression}\n    return a"
    trees = [
        ast.dump(ast.parse(text)) for text in (source, *(mutant.source for mutant in mutants_of(source)))
    ]
    assert len(set(trees)) == len(trees) > 1
