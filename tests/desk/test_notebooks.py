import base64
import io
import json
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from grader.desk.pictures import PageOfPictures
from tests.desk.conftest import MARKUP, ROSTER, Tab
from tests.desk.test_browser import Marker, serving

STUDENT, LOST = "0101010", "0202020"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="70" height="9"><script>top.document.title="run"</script></svg>'


def picture(width, height=20, kind="PNG"):
    file = io.BytesIO()
    Image.new("1" if kind == "PNG" else "L", (width, height)).save(file, kind)
    return base64.b64encode(file.getvalue()).decode()


def hand_in(root, attached=30, drawn=50, remark=""):
    outputs = [
        {"output_type": "stream", "text": ["1%\r99%\n", "\x1b[31mby\x1b[0m \x1b[1m0101010\n", MARKUP]},
        {"output_type": "display_data", "data": {"image/png": picture(drawn), "text/plain": "<Figure>"}},
        {"output_type": "display_data", "data": {"image/svg+xml": [SVG]}},
        {"output_type": "display_data", "data": {"text/html": "<b id=rich>", "text/plain": "a table"}},
        {"output_type": "display_data", "data": {"image/png": "not a picture"}},
        *(None, {"data": 7}, {"text": [1]}),
    ]
    written = "כי $f(x+y)=f(x)+f(y)$, Student A\n\n![](attachment:a.png) "
    written += f"![](data:image/jpeg;base64,{picture(40, kind='JPEG')})"
    notebooks = {
        STUDENT: [
            {"cell_type": "markdown", "source": f"# Homework{remark}"},
            {"cell_type": "code", "source": f"def double(x)\n    return 2 * x{remark}", "outputs": outputs},
            {"cell_type": "code", "source": 'why = r"""\n"""'},
            {
                "cell_type": "markdown",
                "source": written,
                "attachments": {"a.png": {"image/png": picture(attached)}},
            },
        ],
        LOST: [{"cell_type": "markdown", "source": f"It keeps $2x$. {MARKUP}"}],
    }
    for student, cells in notebooks.items():
        (root / "class" / student).mkdir(parents=True, exist_ok=True)
        (root / "class" / student / "ex.ipynb").write_text(json.dumps({"cells": cells}))


@pytest.fixture(scope="module")
def notebooks(graded_once, tmp_path_factory, batch):
    root = tmp_path_factory.mktemp("notebooks")
    for folder in ("exercises", "solutions"):
        shutil.copytree(graded_once / folder, root / folder)
    (root / "roster.csv").write_text(ROSTER, encoding="utf-8")
    hand_in(root)
    batch(root)
    return root


def question_page(tab, student, question="why"):
    return f"questions/ex/{question}?at={tab.page_of(student).rpartition('/')[2]}"


@pytest.mark.parametrize("lang", ["en", "he"])
def test_an_answer_is_typeset_beside_inert_pictures_and_outputs(notebooks, browser, lang):
    tab = Tab(notebooks / "out")
    with serving(notebooks / "out") as address, browser.new_context() as context:
        marker = Marker(context, f"{address}{question_page(tab, STUDENT)}&lang={lang}")
        page, widths = marker.page, "images => images.map(image => image.naturalWidth)"
        expect(page.locator("#answer [dir=rtl] math")).to_have_count(1)
        assert page.locator("#answer img").evaluate_all(widths) == [30, 40]
        assert page.locator("#saved img").evaluate_all(widths) == [50, 70]
        assert page.locator("#saved .printed").all_inner_texts() == [f"99%\nby 0101010\n{MARKUP}", "a table"]
        expect(page.locator("#saved .banner")).to_have_count(1)

        page.goto(f"{address}{question_page(tab, LOST)}&lang={lang}")
        page.click("#lost a")
        expect(page.locator("#work math")).to_have_count(1)
        expect(page.locator("#work")).to_contain_text("<script>")
        assert page.title() != "run" and not marker.faults


def test_code_is_shown_as_written_and_hidden_names_stay_hidden(notebooks):
    named, hidden = Tab(notebooks / "out"), Tab(notebooks / "out", hide_names=True)
    for path in (
        question_page(named, STUDENT),
        question_page(named, STUDENT, "double"),
        named.page_of(STUDENT),
    ):
        page = hidden.get(path)
        assert "by •••" in page and STUDENT not in page and "Student A" not in page
        assert ">double<" in page and ">raise<" not in page


def test_a_mark_reopens_for_another_picture_and_for_nothing_else(notebooks, tmp_path, batch):
    root = shutil.copytree(notebooks, tmp_path / "root")
    tab = Tab(root / "out")
    path = question_page(tab, STUDENT)
    assert tab.post("questions/ex/why/mark", seen=tab.seen(path), score=2).status_code == 200
    for changes, is_open in (({"drawn": 51, "remark": " # again"}, False), ({"attached": 31}, True)):
        hand_in(root, **changes)
        batch(root)
        assert ('id="stale"' in tab.get(path)) == is_open


def test_pictures_have_limits():
    page, large = PageOfPictures(), picture(7000, 7000)
    refused = [picture(8000, 8000), picture(9, kind="BMP"), "A" * 14_000_000, "<html>", "א", ""]
    assert [page.address(each) for each in refused] == [""] * len(refused)
    assert [bool(page.address(large)) for _ in range(6)] == [True] * 5 + [False]
