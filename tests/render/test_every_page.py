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
# Scrolls each such box to one end and blanks its content, so that only signs are left to see.
SCROLLED = """to => {
    for (const box of document.querySelectorAll(".cuts")) {
        box.scrollLeft = to;
        for (const child of box.children) child.style.visibility = "hidden";
    }
    return [...document.querySelectorAll(".cuts")].map(box => {
        const {left, right, top, bottom} = box.getBoundingClientRect();
        return [left, right, (top + bottom) / 2 + scrollY].map(Math.round).concat(box.textContent);
    });
}"""


def unmarked(page, side):
    """The boxes that, scrolled to hide this side, have no mark on it or have one on the other, by the pixels."""
    boxes = page.evaluate(SCROLLED, -(10**5) if side == "right" else 10**5)
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("L")
    for left, right, y, text in boxes:
        ground = picture.getpixel(((left + right) // 2, y))
        edges = {"left": range(left, left + 4), "right": range(right - 4, right)}
        marked = [
            name for name, xs in edges.items() if any(abs(picture.getpixel((x, y)) - ground) > 60 for x in xs)
        ]
        if marked != [side]:
            yield marked, text


@pytest.fixture(scope="module")
def plans(course):
    return course.plans(course.names())


@pytest.mark.parametrize(
    ("lang", "theme", "side"), [("en", "light", "right"), ("he", "dark", "right"), ("both", "light", "left")]
)
def test_a_phone_hides_nothing_without_a_sign(lang, theme, side, plans, browser):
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
            assert list(unmarked(page, side)) == [], plan.exercise
            marked += page.locator(".cuts").count()
    assert marked > len(plans)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_handout_is_readable(theme, plans, browser):
    with browser.new_context(color_scheme=theme) as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.set_content(Handouts("both", solutions=True).html(plans))
        assert_readable(page.locator("body"), theme)
