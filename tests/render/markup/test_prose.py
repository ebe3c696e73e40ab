import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.render.markup import prose, to_html
from grader.render.markup.document import walk


def page(text):
    return to_html.write(prose.parse(text))


def words(text):
    return html.unescape(re.sub("<.*?>", "", page(text).replace("<br>", "\n")))


@pytest.mark.parametrize(
    "text",
    [
        "a*b*c and x**2 + y**2, with w^* and v^*",
        "__init__ of _x_ and w_0 + w_1",
        "one line\nand the next",
        "It costs $5 or $10.",
        "<script>alert(1)</script> <img src=x> {{ 7 * 7 }}",
        "[a](http://elsewhere.example) ![b](c.png) <http://elsewhere.example>",
        "[1]: a source",
        ">>> fit(X)",
        'הפונקציה (ראו f(x) = -1) נקראת "MSE", וב-3 נקודות: [0, 1).',
    ],
)
def test_what_is_no_markup_stays_as_it_was_typed(text):
    assert words(text) == text
    assert set(re.findall(r"<(\w+)", page(text))) <= {"div", "p", "span", "bdi", "br"}


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("$x_1$, $ y $ and \\(z\\)", ["math"] * 3),
        ("$$x$$ then \\[y\\]", ["display"] * 2),
        ("ה**מודל** is *good*: `f(x)`", ["strong", "em", "code"]),
        ("First:\n    - one\n    - two\n    ```python\n    x = 1\n    ```", ["ul", "li", "li", "pre"]),
    ],
)
def test_markdown_and_latex_are_typeset(text, tags):
    plain = ("version", "phrase", "p", "text")
    assert [node.tag for node in walk(prose.parse(text)) if node.tag not in plain] == tags


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("הרווח הוא [-0.72, 1.48].", ["[-0.72, 1.48]"]),
        ("קטן מ-3, וגם מ--2 (לפי f(x))", ["3", "-2", "f(x)"]),
        ("(x > 0 תמיד) ולכן y = 1. z = 2 גם", ["x > 0", "y = 1", "z = 2"]),
        ('השגיאה - MSE - היא 5% ב"test set"', ["MSE", "5%", "test set"]),
        ("השיפוע = -0.5 והשגיאה < 2 * n + הרעש", ["-0.5", "2 * n"]),
    ],
)
def test_what_reads_from_left_to_right_in_a_hebrew_line(text, phrases):
    assert [
        html.unescape(each) for each in re.findall('<span lang="en" dir="ltr">(.*?)</span>', page(text))
    ] == phrases


@pytest.mark.parametrize(
    "text",
    [
        "$" + "{" * 990 + "x" + "}" * 990 + "$",
        "$" + "\\sqrt" * 390 + " x$",
        "$" + "{" * 9000 + "x$",
        "*a " * 900 + "x" + " b*" * 900,
        "- " * 500 + "x",
        "\\(" * 9000 + "x",
        "$\\text{<img src=x onerror=alert(1)>}$ $\\href{javascript:x}{y}$",
    ],
    ids=range(7),
)
def test_nothing_is_too_deep_or_gets_out(text):
    assert "x" in words(text) and not re.search("<(?:img|a) ", page(text))


@given(st.text("אב ab12-.,()[]\"'=<:\n\ufffc", max_size=40).map("א{}ב".format))
def test_setting_the_direction_loses_no_letter(text):
    assert re.findall("[אבab]", words(text)) == re.findall("[אבab]", text)


def test_a_hebrew_heading_of_a_handout_keeps_its_number_name_and_points_in_order():
    def phrases(text):
        return re.findall('<span lang="en" dir="ltr">(.*?)</span>', page(text))

    assert phrases("### 3 · fit(X, y) · 5 נקודות") == ["3", "fit(X, y)", "5"]
    assert phrases("המכפלה a · b חיובית") == ["a · b"]
