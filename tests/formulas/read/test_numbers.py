import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.read.answers import parse
from grader.formulas.read.numbers import read_numbers
from grader.formulas.tree import FormulaError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/38·[88,−11]", [88 / 38, -11 / 38]),
        ("[2/57, 0, 0]", [2 / 57, 0, 0]),
        ("1e-6", 1e-6),
        ("-.5", -0.5),
        ("½", 0.5),
        *((text, 12500) for text in ("12 500", "12,500", "12_500", r"12\,500", "12{,}500", "12\u202f500")),
        ("1,234,567.5 / 2", 617283.75),
        ("[12,500]", [12, 500]),
        ("[12 500]", [12, 500]),
        ("0.000 025", 2.5e-5),
        (r"[12.5%, 3\%]", [0.125, 0.03]),
        ("p = 2/57 ≈ 0.035", 0.035),
        ("0.1 + 0.2 - 0.3", 0),
        ("(1 + 2^-60) - 1", 2.0**-60),
        ("[■(1&2@3&4)]", [[1, 2], [3, 4]]),
        ("[4.3]", [4.3]),
        ("(1, 2)", [1, 2]),
        ("[1; 2]", [1, 2]),
        ("[[1,2],[3,4]]", [[1, 2], [3, 4]]),
        ("[[1],[2]]", [[1], [2]]),
        ("[ 2.3 -0.28]", [2.3, -0.28]),
        ("[[1. 2.]\n [3. 4.]]", [[1, 2], [3, 4]]),
        ("np.array([1, 2]) / 4", [0.25, 0.5]),
        ("\u200f[1,\u00a02]\u200e", [1, 2]),
        (r"3.7\times10^-6", 3.7e-6),
        (r"\theta^*=\frac{1}{30}[74,-3,-2]^{\top}", [74 / 30, -0.1, -2 / 30]),
        (r"\begin{bmatrix}1&-1\\1&2\\\end{bmatrix}", [[1, -1], [1, 2]]),
        (r"\frac12\begin{pmatrix}2\\4\end{pmatrix}", [1, 2]),
    ],
)
def test_numbers_as_people_type_them(text, value):
    np.testing.assert_allclose(read_numbers(text), np.array(value, dtype=float), strict=True)


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("2,5", "decimal_comma"),
        ("1 00", "missing_operator"),
        ("2½", "which_fraction"),
        (r"2\frac{1}{2}", "which_fraction"),
        ("0,500", "decimal_comma"),
        ("1/3 = 0.5", "unequal_numbers"),
        ("1 or 2", "several"),
        ("x > 2", "inequality"),
        ("-x = 2", "not_a_number"),
        ("1/0", "undefined"),
        ("[1, x]", "not_a_number"),
        ("[[1, 2], [3]]", "ragged"),
        ("", "empty"),
    ],
)
def test_what_is_not_plainly_a_number_is_refused(text, variant):
    with pytest.raises(FormulaError) as caught:
        read_numbers(text)
    assert caught.value.note.variant == variant


RATIOS = st.from_regex(r" ?[-−]?[0-9]{1,3}(\.[0-9]{1,3})?(/[1-9][0-9]?)?", fullmatch=True)


@given(RATIOS, st.sampled_from(["", "·", "*", " "]), st.lists(RATIOS, max_size=4))
def test_the_short_cut_reads_what_the_parser_reads(scale, sign, entries):
    text = f"{scale}{sign}[{','.join(entries)}]" if entries else scale
    np.testing.assert_allclose(read_numbers(text), evaluate(parse(text), {}), strict=True)
