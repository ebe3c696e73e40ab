import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.render.seeing import assert_readable

expect.set_options(timeout=60_000)
# What each key gives on the standard Hebrew layout.
HEBREW = dict(zip("qwcfjkzbsgnha", "/'בכחלזנדעמיש", strict=True))
COMMENTS = {"en": "Show why <b>, not only that.", "he": "חסר נימוק (ראו סעיף 2)."}


@contextmanager
def serving(out, *options):
    command = [sys.executable, "-P", "-m", "grader", "mark", out, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class Marker:
    def __init__(self, context, address, layout="en"):
        self.page, self.layout, self.faults = context.new_page(), layout, []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        self.page.goto(address)
        self._browser = context.new_cdp_session(self.page)

    def press(self, *keys):
        for key in keys:
            if self.layout == "he" and key in HEBREW:
                event = {"key": HEBREW[key], "code": f"Key{key.upper()}"}
                self._browser.send(
                    "Input.dispatchKeyEvent", {"type": "keyDown", "text": HEBREW[key], **event}
                )
                self._browser.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})
            else:
                self.page.keyboard.press(key)

    def write(self, key, text, end):
        self.press(key)
        self.page.keyboard.insert_text(text)
        self.press(end)

    def move(self, key):
        self.press(key)
        expect(self.page.locator(".moving")).to_have_count(0)

    def is_(self, state):
        expect(self.page.locator("#state")).to_have_attribute("data-state", state)

    @property
    def score(self):
        return self.page.input_value("#score")


@pytest.fixture
def context(browser):
    with browser.new_context() as opened:
        yield opened


@pytest.mark.parametrize("lang", ["en", "he"])
def test_a_class_is_marked_by_keyboard_and_every_mark_reaches_the_export(
    context, root, out, batch, cli, column, lang
):
    with serving(out, "--lang", lang) as address:
        assert address.startswith("http://127.0.0.1:")
        marker = Marker(context, address, lang)
        page = marker.page
        assert page.get_attribute("html", "dir") == ("rtl" if lang == "he" else "ltr")
        marker.move("Enter")
        marker.press("1")  # the two identical answers come first
        marker.write("c", COMMENTS[lang], "Control+Enter")
        expect(page.locator("[data-act=reuse]")).to_have_count(1)
        for _ in range(3):
            marker.move("Enter")
            answer = page.inner_text(".answer")
            if "<script>" in answer:
                assert "{{ 7 * 7 }}" in answer and page.locator("#answer :is(script, img)").count() == 0
                marker.press("f", "z", "0", "q")
            elif "HYPERLINK" in answer:
                marker.write("s", "1,25", "Enter")
            else:
                marker.press("1", "2", "1")
        marker.is_("saved")
        expect(page.locator(".done")).to_be_visible()
        last = marker.score.replace(",", ".")
        page.reload()
        assert marker.score == last
        for key in "kkkjk":
            marker.move(key)
        assert (marker.score, page.is_checked("[name=criterion] >> nth=0")) == ("1.5", True)
        assert page.input_value("#comment") == COMMENTS[lang]

        marker.move("n")
        marker.write("s", "סטודנטית", "Enter")
        expect(page.locator(".rows a")).to_have_count(1)
        marker.move("Enter")
        assert "return x * 3" in page.inner_text(".listings")
        marker.move("k")
        marker.press("f")
        marker.is_("failed")
        marker.move("n")  # an unsaved mark holds the page
        marker.write("b", "The appeal is upheld.", "Enter")
        marker.is_("saved")
        expect(page.locator("#report .score b")).to_have_text("3.5")
        assert marker.faults == []

    given = {"0101010": "1.5", "0202020": "1.5", "0303030": "0.5", "0404040": "0", "0505050": "1.25"}
    assert column("ex.why") == given | {"0606060": "1.25", "0707070": "0"}
    spec = root / "exercises/ex.yaml"
    spec.write_text(spec.read_text(encoding="utf-8").replace("2..4", "3..5"), encoding="utf-8")
    batch(root)
    (out / "grades.csv").unlink()
    cli("export", out)
    grades = {"0101010": "4.5", "0202020": "4.5", "0303030": "3.5", "0404040": "0", "0505050": "4.25"}
    assert column("grade") == grades | {"0606060": "4.25"}
    for student in ("0202020", "0404040"):
        page.goto((out / f"feedback/{student}/ex.html").as_uri())
        assert COMMENTS[lang] in page.inner_text("#q-why")
    assert "appeal" not in (out / "feedback/0303030/ex.html").read_text(encoding="utf-8")


def test_two_tabs_and_a_stopped_server_lose_nothing_silently(context, out, column):
    with serving(out) as address:
        first, second = (Marker(context, f"{address}questions/ex/why") for _ in range(2))
        first.press("f")
        first.is_("saved")
        second.press("0")
        second.is_("failed")
        assert ": 2" in second.page.inner_text("#replaced")
        second.page.click("[data-act=overwrite]")
        second.is_("saved")
        first.press("2")
        first.is_("failed")
        first.page.click("[data-act=reload]")
        expect(first.page.locator("#score")).to_have_value("0")
        first.write("c", "Typed, and left at once.", "Escape")
        first.move("j")
    assert column("grade") == {"0101010": "3", "0202020": "3"}
    assert "left at once" in (out / "feedback/0101010/ex.html").read_text(encoding="utf-8")
    first.press("f")
    first.is_("failed")
    assert "server does not answer" in first.page.inner_text("#state")


def test_two_markers_at_once_never_meet_and_sign_their_marks(browser, out, cli, column):
    with serving(out) as address, browser.new_context() as one, browser.new_context() as other:
        markers = {"בודקת 1": Marker(one, address), "TA 2": Marker(other, address)}
        for marker in markers.values():
            marker.move("Enter")
        expect(markers["TA 2"].page.locator("#name-taken")).to_contain_text("Someone else is marking as")
        for name, marker in markers.items():
            marker.page.fill("[name=marker]", name)
            marker.press("Enter")
        expect(markers["TA 2"].page.locator("#name-taken .banner")).to_have_count(0)
        first, second = markers.values()
        shown = []
        for _ in range(2):
            shown += [marker.page.inner_text(".members") for marker in markers.values()]
            first.press("f", "Enter")  # neither waits for the other
            second.press("1", "Enter")
            for marker in markers.values():
                expect(marker.page.locator(".moving")).to_have_count(0)
        assert len(set(shown)) == 4 and first.faults == second.faults == []
    history = cli("adjust", out, "history")
    assert re.findall(r"  (TA 2|בודקת 1)  \d+ ex why: marked ([\d.]+)", history).count(("TA 2", "1.5")) == 2
    assert history.count("בודקת 1") == 3 and len(column("grade")) == 6


def test_a_rubric_that_is_edited_halfway(context, root, out, run_grade, column):
    spec = root / "exercises/ex.yaml"
    head = spec.read_text("utf-8").partition("    rubric:")[0]

    def edit(**lines):
        rubric = ", ".join(f"{{points: {points}, text: {{en: {text}.}}}}" for text, points in lines.items())
        spec.write_text(f"{head}    rubric: [{rubric}]\n", "utf-8")
        assert run_grade("regrade", "out", "--jobs", 1, cwd=root).returncode == 0

    def ticked():
        return marker.page.locator(".choice:has(:checked) .words").all_inner_texts()

    with serving(out) as address:
        marker = Marker(context, f"{address}questions/ex/why")
        pair = marker.page.url
        marker.press("1")
        marker.move("Enter")
        edit(Homogeneous=0.75, Additive=1.25)
        assert column("grade") == {"0101010": "4.25", "0202020": "4.25"}
        marker.press("1")  # on this page, that is still the other line
        marker.is_("failed")
        assert "rubric" in marker.page.inner_text("#state")
        expect(marker.page.locator("[data-act=overwrite]")).to_be_hidden()
        marker.page.click("[data-act=reload]")
        expect(marker.page.locator(".choice .words").first).to_have_text("Homogeneous.")

        edit(Origin=0.5, Homogeneous=0.5, Additive=1)
        assert column("grade") == {}
        marker.page.goto(pair)
        assert (ticked(), marker.score) == (["Additive."], "1")
        expect(marker.page.locator("#stale")).to_contain_text("The rubric")
        marker.press("m")
        marker.is_("saved")
    assert column("grade") == {"0101010": "4", "0202020": "4"}


def test_keys_never_give_a_reason_or_a_zero_by_accident(context, out, column):
    with serving(out) as address:
        marker = Marker(context, f"{address}questions/ex/why")
        marker.press("1", "1")
        marker.is_("saved")
        assert marker.score == ""
        marker.page.goto(f"{address}questions/ex/double")
        marker.press("f")
        marker.is_("failed")
        for key in "jjk":
            marker.move(key)
        assert marker.page.input_value("#reason") == ""
        marker.press("z")
        marker.is_("saved")
        marker.write("c", "Look at the factor.", "Escape")
        marker.is_("draft")
    assert (column("grade"), column("ex.double")["0303030"]) == ({}, "0")
    assert "Look at the factor." in (out / "feedback/0303030/ex.html").read_text("utf-8")


def test_an_attempt_is_chosen_on_the_students_page(context, root, out, batch, cli, column):
    cli("mark", out, "--set", "0101010", "why", 2)
    (root / "class/0101010/by_0101010_ex.py").write_text("def double(x):\n    return x\nwhy = 'Else.'\n")
    batch(root)
    with serving(out) as address:
        marker = Marker(context, f"{address}students?search=0101010")
        marker.move("Enter")
        expect(marker.page.locator("#standing")).to_contain_text("0 / 5")
        marker.page.click("[data-attempt='1']")
        expect(marker.page.locator("#standing")).to_contain_text("5 / 5 · Final")
        assert "x * 2" in marker.page.inner_text(".listings")
    assert column("grade") == {"0101010": "5"}


# The characters of an element as the eye meets them from left to right, without spaces.
FROM_THE_LEFT = """element => {
  const seen = [], texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) for (let place = 0; place < texts.currentNode.length; place++) {
    const range = new Range();
    range.setStart(texts.currentNode, place);
    range.setEnd(texts.currentNode, place + 1);
    const box = range.getBoundingClientRect();
    if (box.width && String(range).trim()) seen.push([box.x + box.width / 2, String(range)]);
  }
  return seen.sort((a, b) => a[0] - b[0]).map(([, each]) => each).join("");
}"""
# What is typed, and its parts in the order of reading. A part with no Hebrew must run from left to right.
SENTENCES = {
    "הרווח הוא [-0.72, 1.48].": ["הרווחהוא", "[-0.72,1.48]", "."],
    "x = -3 ולכן 2 - 5 < 0, כצפוי": ["x=-3", "ולכן", "2-5<0", ",כצפוי"],
    "השיפוע $1+2=3$ לפי `f(a)[0]` וגם a*b*c": ["השיפוע", "1+2=3", "לפי", "f(a)[0]", "וגם", "a*b*c"],
    "הצורה ב-(100, 3) ולא \\(4-7\\)": ["הצורהב-", "(100,3)", "ולא", "4−7"],
}


@pytest.mark.parametrize("lang", ["en", "he"])
def test_hebrew_with_mathematics_reads_in_order(context, root, out, batch, cli, lang):
    text = "\n\n".join(SENTENCES)
    (root / "class/0101010/by_0101010_ex.py").write_text(
        f"why = {text!r}\ndef double(x): return x + x\n", "utf-8"
    )
    batch(root)
    cli("mark", out, "--set", "0101010", "why", 1, "--comment", text)
    expected = [
        "".join(part[::-1] if re.search("[א-ת]", part) else part for part in reversed(parts))
        for parts in SENTENCES.values()
    ]

    def read(selector):
        assert marker.page.locator(f"{selector} math").count() == 2
        return [line.evaluate(FROM_THE_LEFT) for line in marker.page.locator(f"{selector} p").all()]

    with serving(out, "--lang", lang) as address:
        marker = Marker(context, f"{address}students?search=0101010")
        marker.move("Enter")
        marker.page.goto(f"{marker.page.url}?exercise=ex&question=why")
        assert "[-0.72,1.48]" in marker.page.locator(".listings bdi").first.evaluate(FROM_THE_LEFT)
        marker.move("g")
        assert read("#answer .answer") == read("#preview") == expected
    marker.page.goto((out / "feedback/0101010/ex.html").as_uri())
    assert read("#q-why .answer") == read("#q-why .comment") == expected


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_of_the_staff_is_readable(theme, out, browser, cli, tmp_path):
    with serving(out) as address, browser.new_page(color_scheme=theme) as page:
        for link in ("table a >> nth=0", "table a >> nth=-1", "[data-key=N]"):
            page.goto(address)
            assert_readable(page.locator("body"), theme)
            page.goto(page.locator(link).evaluate("link => link.href"))
            assert_readable(page.locator("body"), theme)
        page.goto(page.locator("table a").first.evaluate("link => link.href"))
        assert_readable(page.locator("body"), theme)
        for command in ("stats", "similar"):
            cli(command, out, "--report", tmp_path / "page.html")
            page.goto((tmp_path / "page.html").as_uri())
            assert_readable(page.locator("body"), theme)
