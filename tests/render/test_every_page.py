"""Every bundled handout, on a phone and in the dark."""

import io

import pytest
from PIL import Image

from grader.render.handout import Handouts
from tests.render.seeing import assert_readable

pytestmark = pytest.mark.pages

PHONE = {"width": 390, "height": 800}
# The boxes that cut off some of their content, and the text that lies off the screen outside any such box.
CUT_OFF = """() => {
    const clips = element => getComputedStyle(element).overflowX != "visible";
    const all = [...document.querySelectorAll(".grader *:not(svg, svg *, input)")]
        .filter(each => each.checkVisibility());
    const isInBox = element => element && (clips(element) || isInBox(element.parentElement));
    const isOff = ({left, right}) => left < -1 || right > innerWidth + 1;
    const boxes = all.filter(each => clips(each) && each.scrollWidth > each.clientWidth + 2);
    boxes.forEach(box => box.classList.add("cuts"));
    return all.filter(each => isOff(each.getBoundingClientRect()) && !isInBox(each.parentElement))
        .map(each => each.textContent);
}"""
# Scrolls to one end, and blanks the content, so that only a sign is left to see.
SCROLL = """(box, to) => {
    box.scrollLeft = to;
    for (const child of box.children) child.style.visibility = "hidden";
}"""


def signs(box, to):
    """Whether the left side and the right side are marked, going by the pixels."""
    box.evaluate(SCROLL, to)
    picture = Image.open(io.BytesIO(box.screenshot())).convert("L")
    left, middle, right = (picture.getpixel((x, picture.height // 2)) for x in (2, picture.width // 2, -3))
    return abs(left - middle) > 40, abs(right - middle) > 40


@pytest.fixture(scope="module")
def plans(course):
    return course.plans(course.names())


@pytest.mark.parametrize(("lang", "theme"), [("en", "light"), ("he", "dark"), ("both", "light")])
def test_a_phone_hides_nothing_without_a_sign(lang, theme, plans, browser):
    """Worked solutions hold all that the handouts do, and more."""
    handouts, marked = Handouts(lang, solutions=True), 0
    with browser.new_context(viewport=PHONE, color_scheme=theme) as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        for plan in plans:
            page.set_content(handouts.html([plan]))
            page.evaluate("document.fonts.ready")
            assert page.evaluate(CUT_OFF) == [], plan.exercise
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], plan.exercise
            for place, box in enumerate(page.locator(".cuts").all()):
                where = plan.exercise, box.text_content()
                assert signs(box, -(10**5))[1], where
                assert place or signs(box, 10**5) == (True, False), where  # the other end, once on a page
                marked += 1
    assert marked > len(plans)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_handout_is_readable(theme, plans, browser):
    with browser.new_context(color_scheme=theme) as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.set_content(Handouts("both", solutions=True).html(plans))
        assert_readable(page.locator("body"), theme)
