import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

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
