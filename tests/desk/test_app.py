import re
import sys
import threading
import time

import pytest

from grader.desk.questions import COMMENT_KEYS
from grader.desk.serving import Publisher
from grader.gradebook.store import Gradebook
from tests.desk.conftest import Tab

WHY, OWN = "questions/ex/why", {"Origin": "http://localhost"}


def scores(out):
    with Gradebook(out) as book:
        return {event.student: event.change.score for event in book.marks("ex", ["why"])}


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/token/", {}, 200),
        ("GET", "/token/", {"Host": "127.0.0.1:8123", "Sec-Fetch-Site": "none"}, 200),
        ("GET", "/", {}, 403),
        ("GET", "/toke/", {}, 403),
        ("GET", "/טוקן/students", {}, 403),
        ("GET", "/desk.js", {}, 403),
        ("GET", "/token/", {"Host": "elsewhere.example"}, 403),
        ("GET", "/token/", {"Host": "localhost.elsewhere.example"}, 403),
        ("GET", "/token/", {"Origin": "http://elsewhere.example"}, 403),
        ("GET", "/token/", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("GET", "/token/", {"Sec-Fetch-Site": "same-site"}, 403),
        ("GET", "/token/students/S-NOBODY", {}, 404),
        ("GET", "/token/questions/ex/nothing", {}, 404),
        ("GET", "/token/students?page=-7&lang=fr", {}, 200),
        ("POST", f"/token/{WHY}/mark", OWN, 200),
        ("POST", f"/token/{WHY}/mark", {}, 403),
        ("POST", f"/token/{WHY}/mark", {"Origin": "null"}, 403),
        ("POST", f"/token/{WHY}/mark", {"Origin": "http://localhost:9"}, 403),
        ("POST", f"/other/{WHY}/mark", OWN, 403),
    ],
)
def test_who_is_answered(shared_tab, method, path, headers, status):
    tab, before = shared_tab, shared_tab.seen(WHY)
    body = {"seen": before, "score": 1} if method == "POST" else None
    assert tab.client.open(path, method=method, headers=headers, json=body).status_code == status
    assert (tab.seen(WHY) != before) == (method == "POST" and status == 200)


def test_the_policy_allows_no_inline_script_and_no_frame(open_tab):
    header = open_tab().client.get("/token/").headers["Content-Security-Policy"]
    policy = dict(part.split(" ", 1) for part in header.split("; "))
    assert policy["script-src"] == "'self'"
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert all(source.startswith("'sha256-") for source in policy["style-src"].split())


@pytest.mark.parametrize(
    ("question", "mark", "status", "words"),
    [
        ("why", {"score": 2.5}, 422, "from 0 to 2"),
        ("why", {"score": -1}, 422, "from 0 to 2"),
        ("why", {"score": "1"}, 400, "score"),
        ("why", {"score": 1, "criteria": [2]}, 422, "rubric"),
        ("why", {"score": 1, "comment": "x" * 10_001}, 422, "10000"),
        ("why", {"score": 1, "seen": []}, 400, "seen"),
        ("double", {"score": 1}, 422, "reason"),
        ("double", {"score": 1, "reason": " \n"}, 422, "reason"),
    ],
)
def test_a_bad_mark_is_refused_with_its_cause(shared_tab, question, mark, status, words):
    tab, page = shared_tab, f"questions/ex/{question}"
    before = tab.seen(page)
    response = tab.post(f"{page}/mark", **{"seen": before} | mark)
    assert (response.status_code, tab.seen(page)) == (status, before)
    assert words in response.json["message"]


def test_a_group_is_marked_whole_or_not_at_all(open_tab, out, cli):
    tab = open_tab()
    group = tab.seen(WHY)
    assert len(group) == 2
    for student in ("0101010", "0202020"):  # whichever of them is stored first
        group = [
            tab.seen(f"{tab.page_of(each)}?exercise=ex&question=why")[0] for each in ("0101010", "0202020")
        ]
        cli("mark", out, "--set", student, "why", 0.5, "--author", "marker 2")
        before = scores(out)
        refused = tab.post(f"{WHY}/mark", seen=group, score=2)
        assert (refused.status_code, scores(out)) == (409, before)
        assert "marker 2" in refused.json["message"]
    assert tab.post(f"{WHY}/mark", seen=refused.json["seen"], score=2).status_code == 200
    assert scores(out) == {"0101010": 2, "0202020": 2}


def test_a_conflict_lists_all_that_would_be_replaced(open_tab, out, cli):
    tab = open_tab()
    group = tab.seen(WHY)
    cli("mark", out, "--set", "0101010", "why", 0.5, "--comment", "Too short.", "--author", "marker 2")
    cli("mark", out, "--set", "0202020", "why", "none", "--comment", "See <me>.", "--author", "marker 3")
    listed = " ".join(
        re.sub("<.*?>", "", tab.post(f"{WHY}/mark", seen=group, score=2).json["replaced"]).split()
    )
    assert "Student A · 0101010 marker 2: 0.5 Too short." in listed
    assert "Student B · 0202020 marker 3: – See &lt;me&gt;." in listed


def test_no_move_leads_to_another_markers_answer(open_tab, monkeypatch):
    tabs = [open_tab() for _ in range(5)]
    held = [tab.seen(WHY)[0]["student"] for tab in tabs[:4]]
    assert len(set(held)) == 4
    assert "so you will not be sent to it" in tabs[4].get(WHY)
    for move in ("next", "previous", "open"):
        assert tabs[1].seen(f"{WHY}?at={held[1]}&move={move}")[0]["student"] == held[1]
    tabs[2].get("")
    assert tabs[4].seen(WHY)[0]["student"] == held[2]
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    assert tabs[2].seen(WHY)[0]["student"] == held[0]


def test_the_question_page_has_marks_given_under_an_earlier_id_and_to_a_partner(
    open_tab, root, out, cli, batch
):
    cli("mark", out, "--set", "0606060", "why", 1, "--reason", "Oral exam")
    roster = root / "roster.csv"
    text = roster.read_text("utf-8").replace("id,name", "id,name,ID number")
    roster.write_text(text.replace("0606060,Student F", "f6,Student F,0606060"), "utf-8")
    batch(root)
    tab = open_tab()
    assert 'value="1" placeholder' in tab.get(f"{tab.page_of('f6')}?exercise=ex&question=why")
    assert "1/2  f6" in cli("mark", out, "--list")


@pytest.mark.parametrize(
    "typed", ["ג'ורג' בן-דוד", "ג׳ורג׳ בן־דוד", "ג’ורג בן דוד", "גורג בן–דוד", "O'Neil-Lee", "o’neil lee"]
)
def test_search_ignores_the_form_of_a_geresh_and_a_hyphen(book, hand_in, typed):
    hand_in("1", name="ג׳וֹרג' בן־דוד")
    hand_in("2", name="O`Neil‐Lee")
    found = Tab(book.folder).get(f"students?search={typed}")
    assert (" · 1<" in found, " · 2<" in found) == ("ג" in typed, "ג" not in typed)


def test_code_that_does_not_parse_is_shown_as_it_was_written(open_tab, root, batch):
    (root / "class/0101010/by_0101010_ex.py").write_text("why = 'So.'\n\ndef double(x)\n    return x + x\n")
    batch(root)
    tab = open_tab()
    page = tab.get(f"questions/ex/double?at={tab.page_of('0101010').split('/')[1]}")
    shown = re.sub("<.*?>", "", re.search('(?s)class="listings".*?</pre>', page)[0])
    assert "def double(x)\n    return x + x" in shown and "raise" not in shown and 'data-line="3"' in page


def test_the_files_catch_up_when_the_server_starts(open_tab, out, column):
    tab = open_tab()
    tab.post(f"{WHY}/mark", seen=tab.seen(WHY), score=2)
    assert column("grade") == {}
    with Publisher(out, pytest.fail):
        assert column("grade") == {"0101010": "5", "0202020": "5"}


def test_identical_answers_with_different_marks_are_not_one_group(open_tab, out, cli):
    cli("mark", out, "--set", "0101010", "why", 1)
    assert len(open_tab().seen(WHY)) == 1


def test_an_answer_that_a_batch_changed_must_be_read_again(open_tab, root, batch):
    tab = open_tab()
    page = f"{tab.page_of('0303030')}?exercise=ex&question=why"
    seen = tab.post(f"{WHY}/mark", seen=tab.seen(page), score=2).json["seen"]
    with next(root.glob("class/0303030/*.py")).open("a") as file:
        file.write("why = 'A new answer.'\n")
    batch(root)
    refused = tab.post(f"{WHY}/mark", seen=seen, score=1)
    assert (refused.status_code, refused.json["cause"], "seen" in refused.json) == (409, "answer", False)
    assert 'id="stale"' in tab.get(page)
    assert "Mark the 5 open answers" in re.sub("<.*?>", "", tab.get(""))


def test_a_partner_shares_a_mark_unless_given_their_own(open_tab, out, cli, column):
    tab = open_tab()
    cli("mark", out, "--set", "0505050", "why", 2)
    assert column("grade") == {"0505050": "5", "0606060": "5"}
    page = f"{tab.page_of('0606060')}?exercise=ex&question=why"
    assert "mark counts: 2" in re.sub("<.*?>", "", tab.get(page))
    seen = tab.seen(page)
    assert tab.post(f"{WHY}/mark", seen=seen, score=1).json["cause"] == "reason"
    tab.post(f"{WHY}/mark", seen=seen, score=1, reason="Oral exam")
    cli("export", out)
    assert column("grade") == {"0505050": "5", "0606060": "4"}


def test_reusable_comments_keep_their_keys(open_tab):
    tab = open_tab()
    for number in range(len(COMMENT_KEYS)):
        tab.post(f"{WHY}/comments", text=f"note {number}", keep=True)
    assert tab.post(f"{WHY}/comments", text="late", keep=True).status_code == 422
    tab.post(f"{WHY}/comments", text="note 1", keep=False)
    tab.post(f"{WHY}/comments", text="late", keep=True)
    kept = re.findall(r'data-key="(.)" data-text="(.*?)"', open_tab().get(WHY))
    assert kept[:3] == [("Q", "note 0"), ("W", "late"), ("E", "note 2")]


def everything(tab, query):
    """The text and the addresses of every page that links lead to."""
    pages, pending = {}, [query, f"{WHY}{query}"]
    while pending:
        if (path := pending.pop()) not in pages:
            pages[path] = re.sub("(?s)<style>.*?</style>", "", tab.get(path))
            links = re.findall(r'<a [^>]*href="/token/([^"]*)"(?! data-key="[HLA]")', pages[path])
            # A student's page is the same whichever question it has open.
            pending += [link.replace("&amp;", "&") for link in links if "exercise=" not in link]
    return " ".join([*pages, *pages.values()])


def test_hidden_names_are_in_no_page_and_no_address(open_tab):
    personal = ["0101010", "0303030", "0606060", "0707070", "Student A", "סטודנטית", "by_0"]
    shown = everything(open_tab(), "")
    assert [word for word in personal if word not in shown] == []
    for hidden in (everything(open_tab(), "?anonymous=1"), everything(open_tab(hide_names=True), "")):
        assert "שומרת על סכומים" in hidden and "written by" in hidden
        assert [word for word in personal if word in hidden] == []
    assert "No student matches" in open_tab(hide_names=True).get("students?search=0101010")


def test_files_follow_the_marks_after_a_pause_and_a_failure_is_tried_again(open_tab, out, column):
    tab, warned = open_tab(), threading.Event()
    tab.post(f"{WHY}/mark", seen=tab.seen(WHY), score=2)
    with Publisher(out, lambda _: warned.set(), quiet=0) as publisher:
        (out / "grades.csv").unlink()
        (out / "grades.csv").mkdir()
        publisher.changed()
        assert warned.wait(60)
        (out / "grades.csv").rmdir()
    assert column("grade") == {"0101010": "5", "0202020": "5"}


def test_the_page_names_its_extra(cli, out, monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress", None)
    assert "`desk` extra" in cli("mark", out, status=2)
