import csv
import re

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.formulas.compare.equivalence import compare
from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.read.answers import parse
from grader.formulas.tree import FormulaError
from grader.tracing.proving import compare_and_prove

PAIRS = [
    ("(x+1)^2", "x^2+2x+1", "proved"),
    ("0.1+0.2", "0.3", "proved"),
    ("3r|r|", "3r²·sign(r)", "proved"),
    ("sin(x)^2+cos(x)^2", "1", "proved"),
    ("sin(x)^2+cos(x)^2-1", "0", "proved"),
    ("sigmoid(x)", "(1+tanh(x/2))/2", "proved"),
    ("(x^2-4)/(x-2)", "x+2", "proved"),
    ("1/(1+tanh(x))", "(1+exp(-2x))/2", "proved"),
    ("(x^3)^(1/3)", "x", "proved"),
    ("(sqrt(2)+sqrt(3))^2", "5+2sqrt(6)", "proved"),
    ("e exp(x)", "exp(x+1)", "proved"),
    ("d/dx x^3", "3x^2", "proved"),
    ("log(x^2)", "2log(x)", "agreed"),
    ("log(1+exp(-x))", "log(1+exp(x))-x", "agreed"),
    ("atan(exp(x))+atan(exp(-x))", "pi/2", "agreed"),
    ("max(x,y)", "(x+y+|x-y|)/2", "proved"),
    ("sum_{k=1}^n k", "n(n+1)/2", "agreed"),
    ("(-1)^n", "cos(pi n)", "agreed"),
    ("sqrt(x-5000)^4", "(x-5000)^2", "proved"),
    ("(x+y+z+1)^40", "((x+y+z+1)^2)^20", "proved"),
    ("(x+y+z+1)^40", "(x^2+2x(y+z+1)+(y+z+1)^2)^20", "agreed"),
    ("sqrt(a/b) sqrt(b/a)", "1", "agreed"),
    ("log(root(x, n))", "log(x)/n", "agreed"),
    ("(2+sqrt(-121))^(1/3) + (2-sqrt(-121))^(1/3)", "4", "agreed"),
    ("sqrt(1-(x-500)^2)", "|sqrt((501-x)(x-499))|", "agreed"),
    ("sin(10^20 pi)", "0", "proved"),
    ("gamma(x+1)", "x gamma(x)", "agreed"),
    ("γ(x+1)", "gamma x + gamma", "proved"),
    ("mean + 2 Sigma - d/delta", "Sigma*2 + mean - d*delta^-1", "proved"),
    ("diff(x^3, x)", "3x^2", "proved"),
    ("sum(k, k, 1, 3)", "6", "proved"),
    ("floor(49 (1/49)) + ceil(sqrt(2)^2) + floor(log(125, 5))", "6", "proved"),
    ("2 c[2]", "4 c[1]", "different"),
    ("(a^b)^c", "a^(b c)", "different"),
    ("|x - 400*400|", "400*400 - x", "different"),
    ("|log(x) - 20|", "20 - log(x)", "different"),
    ("sqrt((x^2 - 201x + 10100)^2)", "x^2 - 201x + 10100", "different"),
    ("max(0, 1 - |x - 37|)", "0", "different"),
    ("x + exp(-200)", "x", "different"),
    ("1000! + 1", "1000!", "different"),
    ("2^100000 + x", "2^100000", "different"),
    ("tanh(x^2 + 200)", "1", "different"),
    ("erf(x^2 + 30)", "1", "different"),
    ("cos(1e-100 x)", "1", "different"),
    ("sign(1e-200 x)", "0", "different"),
    ("sign(sin(x)^2 + cos(x)^2 - 1)", "0", "proved"),
    ("[sqrt(x^2 + 1)^2 <= x^2 + 1]", "1", "proved"),
    ("erf(x)", "-erf(-x)", "proved"),
    ("100! + 1", "100!", "different"),
    ("(x^2+2)^1000 + 1", "(x^2+2)^1000", "different"),
    ("3r²", "3r|r|", "different"),
    ("sqrt(x^2)", "x", "different"),
    ("sqrt(x)^2", "|x|", "different"),
    ("(x^3)^(1/3)", "|x|", "different"),
    ("asin(sin(x))", "x", "different"),
    ("|x-5000|", "5000-x", "different"),
    ("max(x,0.000001)", "max(x,0)", "different"),
    ("|x y|", "x y", "different"),
    ("x", "x+1e-60", "different"),
    ("x", "x+10^-90", "different"),
    ("2^1000+1", "2^1000", "different"),
    ("1e-200 x", "2e-200 x", "different"),
    ("x^300+1", "x^300", "different"),
    ("pi", "3.14159265358979323846264338327950288", "different"),
    ("sin(x)^2+cos(x)^2-1", "x", "different"),
    ("1/0", "1/0", "different"),
    ("sqrt(-1-x^2)", "x", "different"),
    ("log(x)", "log(-x)", "different"),
    ("x^x^x^x^x", "exp(exp(exp(exp(x))))", "different"),
    ("[1, x]", "[1, x, 0]", "different"),
]


@pytest.mark.parametrize(("a", "b", "outcome"), PAIRS)
def test_pairs(a, b, outcome):
    assert grader.equivalent(a, b).outcome == outcome
    assert bool(grader.equivalent(b, a)) == (outcome != "different")


def test_outside_pairs(shared):
    with (shared / "data" / "equivalence_cases.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    wrong = [
        row for row in rows if bool(grader.equivalent(row["answer"], row["key"])) != int(row["equivalent"])
    ]
    assert len(rows) == 61 and not wrong


def test_a_counter_example_is_one():
    verdict = grader.equivalent("sqrt(x^2)", "x")
    assert verdict.example["x"] < 0 and str(verdict) == f"different at x = {verdict.example['x']}"


def test_a_narrow_domain_is_found():
    assert 7 < grader.equivalent("log(x-7) + log(7.001-x)", "log((x-7)(7.002-x))").example["x"] < 7.001


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        ("besselj(x)", "-besselj(-x)", "`besselj` is not a function"),
        ("exp(e^99 + x^2)", "exp(e^99) e^(x^2)", "too large"),
    ],
)
def test_what_cannot_be_decided_gets_no_verdict(a, b, cause):
    with pytest.raises(FormulaError, match=cause):
        grader.equivalent(a, b)


def test_a_sympy_expression_is_an_answer():
    x = sympy.Symbol("x")
    assert grader.equivalent(sympy.diff(sympy.exp(x) * sympy.sin(x)), "e^x (sin x + cos x)")


@pytest.mark.parametrize("text", ["sum_{k=1}^{10^15} k", "sum_{i=1}^{900} sum_{j=1}^{900} 3!"])
def test_too_much_work_is_refused(text):
    with pytest.raises(FormulaError, match="too large"):
        grader.equivalent(text, "x")


@pytest.mark.parametrize(
    ("answer", "key", "outcome"),
    [
        ("‖Xθ-y‖^2", "θ^T X^T X θ - 2 y^T X θ + y^T y", "proved"),
        ("pinv(X) y", "(X^T X)^-1 X^T y", "proved"),
        ("X^T pinv(X X^T) y", "(X^T X)^-1 X^T y", "agreed"),
        ("sqrt(eta^2)", "eta", "proved"),
        ("X^T (X X^T)^-1 y", "(X^T X)^-1 X^T y", "different"),
        ("y/5", "y/N", "different"),
        ("y/d", "y/N", "different"),
        ("sum_{i=2}^N y_i", "sum_i y_i", "different"),
        ("exp(3 log(y_1))", "|y_1|^3", "different"),
    ],
)
def test_declared_symbols(answer, key, outcome, symbols):
    found = compare_and_prove(parse(answer, symbols), parse(key, symbols), symbols, with_sympy=True)
    assert found.outcome == outcome


def test_the_course_notes_as_they_stand(shared, symbols):
    notes = next((shared / "seeds").glob("000_*")).read_text(encoding="utf-8")
    formulas = re.findall(r"\$\$(.*?)\$\$", notes, re.DOTALL)
    gradient = next(text for text in formulas if r"\text{sign}" in text)
    solution = next(text for text in formulas if "^{-1}" in text)
    assert compare(parse(gradient, symbols), parse("∇_θ mean(|Xθ-y|^3)", symbols), symbols)
    assert compare(parse(solution, symbols), parse("pinv(X) y", symbols), symbols)


def _combined(parts):
    unary = st.tuples(st.sampled_from(["sin({})", "atan({})", "abs({})", "({})**2", "exp(cos({}))"]), parts)
    binary = st.tuples(st.sampled_from(["({}+{})", "({}-{})", "({}*{})", "({}/(1+({})**2))"]), parts, parts)
    return st.one_of(unary, binary).map(lambda chosen: chosen[0].format(*chosen[1:]))


EXPRESSIONS = st.recursive(st.sampled_from(["x", "y", "2", "0.3", "pi"]), _combined, max_leaves=5)
REWRITINGS = [
    ("(A+B)^2", "A^2+2*A*B+B^2"),
    ("sin(A+B)", "sin(A)*cos(B)+cos(A)*sin(B)"),
    ("|A*B|", "|A|*|B|"),
    ("tanh(A)*B", "B-2*B/(1+exp(2*A))"),
]


@given(EXPRESSIONS, EXPRESSIONS, st.sampled_from(REWRITINGS))
def test_a_rewritten_expression_agrees(a, b, forms):
    assert compare(*(parse(form.replace("A", f"({a})").replace("B", f"({b})")) for form in forms))


@given(EXPRESSIONS, st.sampled_from(["+1e-12", "+x/1000", "+max(0,-x)", "+max(0,y-20)"]))
def test_a_perturbed_expression_differs(text, change):
    assert not grader.equivalent(text + change, text)


@given(EXPRESSIONS)
def test_formulas_mean_what_they_mean_to_sympy(text):
    expected = float(sympy.sympify(text).subs({"x": -0.7, "y": 1.9}))
    np.testing.assert_allclose(evaluate(parse(text), {"x": -0.7, "y": 1.9}), expected, atol=1e-12)
