import io
import re

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from grader.records.notes import Block, Note, Text
from grader.records.theme import Theme
from grader.render.handout import Handouts
from grader.render.report import Reports
from tests.render.samples import PLAN, RESULT
from tests.render.seeing import assert_readable

# The characters of an element's one line of text, as the eye meets them from the left.
AS_SEEN = """element => {
    const seen = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode())
        for (let i = 0, node = walker.currentNode; i < node.length; i++) {
            range.setStart(node, i); range.setEnd(node, i + 1);
            seen.push([range.getBoundingClientRect().x, node.data[i]]);
        }
    return seen.sort((a, b) => a[0] - b[0]).map(each => each[1]).join("");
}"""
LONG = "+".join(f"x_{{{n}}}" for n in range(60))
WIDE = replace(PLAN, statement=Text(f"See ${LONG}$ and $${LONG}$$", f"ראו ${LONG}$ וגם `{'x' * 200}`"))


@pytest.fixture(scope="module")
def tab(browser):
    opened = browser.new_page()
    yield opened
    opened.close()


@pytest.fixture
def show(tab):
    def load(html, width=1000):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.set_content(html)
        return tab

    return load


@pytest.mark.parametrize("lang", ["he", "both"])
def test_formulas_numbers_and_shapes_run_left_to_right_in_hebrew(show, lang):
    page = show(Handouts(lang).html([PLAN]))
    page.add_style_tag(content="p, p * { white-space: nowrap !important }")
    seen = page.locator("p", has_text="למטריצה").evaluate(AS_SEEN)
    assert seen.endswith("למטריצה"[::-1])
    assert seen.index("f(u, v)") < seen.index("a<b") < seen.index("-0.25") < seen.index("(100, 3)")


@pytest.mark.parametrize("value", ["(100, 3)", "-0.25", "[1, -2]"])
def test_a_value_in_a_hebrew_message_runs_left_to_right(show, value):
    result = replace(RESULT, notes=(Note("handout.first_samples", {"shown": value, "count": 7}),))
    assert show(Reports("he").html(result, PLAN)).locator(".general p").evaluate(AS_SEEN).endswith(value)


def test_the_switch_and_the_questions_work_by_keyboard(show):
    page = show(Reports("both").html(RESULT, PLAN))
    titles = [page.locator(f"h1 [lang={language}]") for language in ("en", "he")]
    assert [title.is_visible() for title in titles] == [True, True]
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    assert [title.is_visible() for title in titles] == [False, True]
    assert page.locator(".summary").evaluate("e => getComputedStyle(e).direction") == "rtl"
    page.keyboard.press("ArrowLeft")
    assert [title.is_visible() for title in titles] == [True, False]
    assert not page.locator("#q-theta .prompt").is_visible()
    page.locator("#q-theta summary").press("Enter")
    assert page.locator("#q-theta .prompt").is_visible()


def test_a_page_asks_for_nothing_and_brings_its_fonts(tab, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(
        Handouts("both").html([replace(PLAN, theory=Text("![a](a.png) <img src=b.png>"))]), "utf-8"
    )
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto(path.as_uri())
    assert (
        tab.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))") == ["loaded"] * 2
    )
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]
    assert tab.locator("img").count() == 0


@pytest.mark.parametrize("lang", ["en", "he", "both"])
def test_nothing_is_wider_than_a_phone(show, lang):
    for html in (Handouts(lang, solutions=True).html([WIDE]), Reports(lang).html(RESULT, PLAN)):
        assert show(html, 340).evaluate("document.documentElement.scrollWidth") == 340


def test_print_shows_what_is_folded_and_hides_the_switch(show):
    pdf = PdfReader(io.BytesIO(show(Reports("both").html(RESULT, PLAN)).pdf()))
    text = " ".join(page.extract_text() for page in pdf.pages)
    assert "printed line" in text
    assert "English" not in text


def test_a_fragment_styles_nothing_around_it(tab, show):
    around = (
        '<!doctype html><div id="host"><h1>a</h1><p>b</p><pre>c</pre><div class="note label">d</div></div>'
    )
    styles = """() => [...document.querySelectorAll("body, #host *")].map(element => {
        const style = getComputedStyle(element);
        return [style.font, style.color, style.margin, style.padding, style.direction, style.background];
    })"""
    tab.goto("about:blank")
    before = show(around).evaluate(styles)
    assert show(around + Reports("he").fragment(RESULT, PLAN)).evaluate(styles) == before
    assert tab.locator(".score").inner_text() == "2.5 / 8.5"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_follow_the_systems_theme_also_with_a_courses_accent(theme, browser):
    own = Theme(overrides={"html/course.css": ".grader { --accent: #7a1f3d }"})
    with browser.new_page(color_scheme=theme) as page:
        for html in (Reports("both").html(RESULT, PLAN), Handouts("he", own, solutions=True).html([PLAN])):
            page.set_content(html)
            assert_readable(page.locator("body"), theme)
        page.emulate_media(media="print")
        assert_readable(page.locator("body"), "light")


def test_a_long_error_line_wraps(show):
    error = Note("error", blocks=(Block("output", "ValueError: " + "operands do not fit " * 9),))
    page = show(Reports("he").html(replace(RESULT, notes=(error,)), PLAN), 390)
    assert page.locator(".general pre").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize("width", [390, 1200])
def test_options_have_their_letters_in_both_languages(width, show):
    question = replace(PLAN.questions[0], options={"a": Text("Yes", "כן"), "b": Text("$x^2$", "$x^2$")})
    page = show(Handouts("both").html([replace(PLAN, questions=(question,))]), width)
    for language in ("en", "he"):
        assert page.locator(f"[lang={language}] > .option > span:visible").all_inner_texts() == ["a", "b"]
    assert page.locator("[lang=he] > .option").first.evaluate(AS_SEEN) == "ןכa"


@pytest.mark.parametrize("form", ["html", "pdf"])
def test_a_tables_header_is_on_every_page_that_has_its_rows_and_on_no_other(form, show):
    table = "| Heading | B |\n|---|---|\n" + "| row | 1 |\n" * 14
    text = "\n\n".join("Words.\n\n" * count + table for count in range(1, 22))
    plans = [replace(PLAN, statement=Text(text))]
    pdf = show(Handouts("en").html(plans)).pdf() if form == "html" else Handouts("en").pdf(plans)[0]
    for page in PdfReader(io.BytesIO(pdf)).pages:
        lines = " ".join(re.findall(r"Heading|\brow\b|Words", page.extract_text()))
        assert not lines.endswith("Heading") and not lines.startswith("row")
