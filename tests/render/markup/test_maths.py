import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pypdf import PdfReader

from grader.records.notes import Text
from grader.render.handout import Handouts
from grader.render.text_faults import formula_faults, missing_translations, texts_of
from grader.render.words.maths_text import latex_to_text
from tests.render.samples import PLAN

READABLE = [
    (r"\frac{1}{N} X^\top y", "(1/N)Xᵀy"),
    (r"\frac1N\sum_{i=1}^N (x_i^T\theta-y_i)^2", "(1/N)∑ᵢ₌₁ᴺ (xᵢᵀθ − yᵢ)²"),
    (r"\frac{a+b}{2N}", "(a+b)/(2N)"),
    (r"\frac{1}{\mu\sigma}", "1/(μσ)"),
    (r"\lVert X\theta\rVert_2^2", "‖Xθ‖₂²"),
    (r"\begin{bmatrix}1&-2\\3&4\end{bmatrix}^{-1}", "[1, −2; 3, 4]⁻¹"),
    (r"\log x + \exp(-x)", "log x + exp(−x)"),
    (r"\hat y \in \mathbb{R}^d", "y\u0302 ∈ ℝᵈ"),
    (r"\mathbf{x}^{(i)}", "x⁽ⁱ⁾"),
    (r"\sqrt{a+b}", "√(a + b)"),
    (r"e^{-\lambda z}", "e^(−λz)"),
    (r"\nonsense{x}", r"\nonsense{x}"),
]
AWKWARD = [
    r'\frac{1}{a,b} \text{[0,1) \#x "}',
    r"\left(a\middle|b\right) \left.\frac ab\right|_0 \big( a \Big] \{a\mid b\}",
    r"\begin{aligned}a&=b\\&\le c\end{aligned}",
    r"\begin{cases}1&x>0\\0&\text{אחרת}\end{cases}",
    r"\left[\begin{array}{cc|c}1&&3\\4&5\end{array}\right]",
    r"\underbrace{a+b}_{c}\overline{xy}\tilde y\vec v\widehat{ab}\dot x\underline{z}\overset{!}{=}",
    r"\binom nk\sqrt[3]{x}f''(x)x_i'{}^2\operatorname*{argmin}_x\dfrac12\phantom{x}\color{red}x~y\!z",
]


@pytest.mark.parametrize(("latex", "text"), READABLE)
def test_formulas_in_a_terminal(latex, text):
    assert latex_to_text(latex) == text


def test_awkward_formulas_are_typeset():
    assert formula_faults({latex: Text(f"${latex}$", f"$${latex}$$") for latex in AWKWARD}) == []


def test_a_pdf_keeps_every_symbol_and_runs_none():
    statement = Text(r"$$\hat\theta=\frac{7}{8,9}\left(\alpha\middle|\beta\right)\text{[0,1) \#panic()}$$")
    pdf, warnings = Handouts("en").pdf([replace(PLAN, statement=statement)])
    text = PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    assert warnings == []
    assert [
        part for part in ["𝜃", "7", "8", "9", "𝛼", "|", "𝛽", "[0,1)", "#panic()"] if part not in text
    ] == []
    assert "rgb" not in text


ATOMS = st.sampled_from([*"xN1+-=,;|()[]'/*!<.:", r"\theta ", r"\{", r"\|", r"\sum ", r"\max ", r"\,", "{}"])
SHAPES = [
    "{0}{1}",
    "{{{0}}}^{{{1}}}",
    "{{{0}}}_{{{1}}}",
    r"\frac{{{0}}}{{{1}}}",
    r"\left({0}\right){1}",
    r"\hat{{{0}}}\sqrt{{{1}}}",
    r"\begin{{pmatrix}}{{{0}}}&{{{1}}}\end{{pmatrix}}",
]
FORMULAS = st.recursive(ATOMS, lambda part: st.builds(str.format, st.sampled_from(SHAPES), part, part))


@given(FORMULAS)
def test_what_a_page_can_show_a_pdf_can(latex):
    texts = {"here": Text(f"$${latex}$$")}
    assert formula_faults(texts) == formula_faults(texts, pdf=False)


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        (r"So $\nonsense$.", "nonsense"),
        (r"$$\frac{1$$", "cannot be typeset"),
        ("So $ x $ is", "opens no formula"),
        ("| a |\n|---|\n| $|x|$ |", r"\vert"),
        ("$" + r"\sqrt{" * 70 + "x" + "}" * 70 + "$", "cannot be typeset"),
        ("$" + "x" * 30_000 + "$", "longer than"),
    ],
    ids=range(6),
)
def test_a_bad_formula_is_reported_with_its_place(markdown, cause):
    (fault,) = formula_faults({"ex: prompt": Text("It costs $5.", markdown)})
    assert fault.startswith("ex: prompt (he)")
    assert cause in fault


def test_a_missing_language_is_reported_unless_there_are_no_words():
    risk = replace(PLAN.questions[0], prompt=Text("Only English"))
    texts = texts_of(replace(PLAN, questions=(risk, *PLAN.questions[1:])))
    assert missing_translations(texts) == [
        "lines: risk.prompt has no Hebrew text, so the other language is shown"
    ]
    assert missing_translations(texts, "en") == []
