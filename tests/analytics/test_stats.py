import json
import math
import shutil
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.analytics import mistake_entries
from grader.analytics.item_analysis import analyse_item
from grader.gradebook.records import Mark
from grader.gradebook.store import Gradebook
from grader.submission import from_source
from tests.class_fixtures import give

OPEN = math.nan


def item(own, rest, answered=None):
    scores = np.array([own, rest], dtype=float).T
    return analyse_item(scores, np.array([1.0, 20.0]), np.array(answered or [True] * len(own)), 0)


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 3), min_size=5, max_size=30))
def test_discrimination_leaves_the_question_out_of_the_total(rows):
    own, rest = [row[0] for row in rows], [row[1] + row[2] for row in rows]
    found = analyse_item(np.array(rows, dtype=float), np.full(3, 4.0), np.ones(len(rows), bool), 0)
    varies = len(set(own)) > 1 and len(set(rest)) > 1
    assert found.discrimination == (
        pytest.approx(statistics.correlation(own, rest), abs=1e-6) if varies else None
    )


def test_an_open_mark_is_no_zero():
    found = item([1, 1, 1, 0, 0, OPEN, OPEN], [20, 20, 20, 5, 5, 20, 20])
    assert (found.decided, found.facility, found.discrimination) == (5, 0.6, pytest.approx(1))
    assert item([OPEN] * 6, range(6)).facility is None


@pytest.mark.parametrize(
    ("own", "answered", "suspect"),
    [
        ([0] * 20, None, True),
        ([1] * 10 + [0] * 10, None, True),
        ([1] * 12 + [0.5] * 8, None, True),  # the strongest pass, yet do worse than the weakest
        ([0] * 14 + [1] * 6, None, False),  # hard, but fair
        ([1] * 20, None, False),
        ([1, 0.8] * 10, None, False),
        ([0] * 20, [False] * 20, False),  # nobody got that far
        ([0] * 4, None, False),  # too few to tell
    ],
)
def test_a_question_that_the_strongest_fail_is_suspect(own, answered, suspect):
    assert item(own, range(len(own)), answered).suspect == suspect


def test_a_wrong_number_of_one_variant_gives_no_entry(cli, planted, tmp_path):
    def entries():
        questions = json.loads(cli("stats", out, "--format", "json"))["questions"]
        return {each["id"] for each in questions for cluster in each["clusters"] if cluster["entry"]}

    out = shutil.copytree(planted[1], tmp_path / "out")
    assert entries() >= planted[0].misconceptions.keys()
    with Gradebook(out) as book, book.transaction():
        for entry in book.entries("ex2_2"):
            book.save(replace(entry, plan_digest="a variant's"), book.submission(entry.student, "ex2_2"))
    assert entries() == {"fit_lls", "empirical_risk"}


def test_planted_misconceptions_come_out_as_clusters(cli, planted):
    truth, out = planted
    questions = json.loads(cli("stats", out, "--format", "json"))["questions"]
    clusters = [(each["id"], set(cluster["students"])) for each in questions for cluster in each["clusters"]]
    assert all(pair in clusters for pair in truth.misconceptions.items())
    # Beside them, only a student's own slip that was then copied.
    others = [students for name, students in clusters if students != truth.misconceptions.get(name)]
    assert all(students <= set().union(*truth.copies) for students in others)
    assert not any(each["suspect"] for each in questions)


@pytest.mark.parametrize(("lang", "words"), [("en", "For the spec"), ("he", "לקובץ התרגיל")])
def test_the_page(cli, planted, tmp_path, lang, words):
    assert "empirical_risk" in cli("stats", planted[1], "--lang", lang, "--report", tmp_path / "stats.html")
    page = (tmp_path / "stats.html").read_text(encoding="utf-8")
    assert words in page and "cluster_" in page and "stats." not in page.partition('class="content"')[2]


DERIVATION = "derivation: {from: (x + 1)^2, to: x^2 + 2 x + 1}", "q = ['(x + 1) (x + 1)', 'x^2 + 2 x + 1']"
FUNCTION = "function: q(x)\n    inputs: {x: vector(3)}", "def q(x):\n    return 2 * x"
CLASS = (
    "methods: [__init__(k), 'get()']\n    inputs: {k: 2..9}\n    run: [q(k).get()]",
    "class q:\n    def __init__(self, k):\n        self.k = k\n    def get(self):\n        return self.k",
)


@pytest.mark.parametrize(
    ("question", "wrong"),
    [
        (FUNCTION, 'import numpy as np\ndef q(x: np.ndarray):\n    """Mine."""\n    return np.exp(x)  # hmm'),
        (FUNCTION, "from math import pi\ndef h(v):\n    return v * pi\ndef q(data):\n    return h(data) + 1"),
        (FUNCTION, "q = lambda x: x**3"),
        (FUNCTION, "def q(x, n=2):\n    return q(x * x, n - 1) if n else x"),
        (CLASS, CLASS[1].replace("return self.k", "return self.k ** 3")),
        (("expect: [[1, 2], [3, 4]]", "q = [[1, 2], [3, 4]]"), "import numpy as np\nq = np.eye(2) / 3"),
        (("expect: 7/3", "q = 7 / 3"), "q = '−22/7'"),
        (("expect: false", "q = False"), "q = 'yes'"),
        (("options: {a: {en: A}, b: {en: B}, c: {en: C}}\n    expect: [a]", "q = ['a']"), "q = ['c', 'b']"),
        (("formula: x^2", "q = 'x^2'"), r"q = r'\frac{x}{3}'"),
        (DERIVATION, "q = ['x^2 + 2 x + 1', 'x^2 + 3 x', 'x (x + 3)']"),
    ],
)
def test_a_pasted_entry_makes_the_mistake_known(make_course, sandbox, grade_source, question, wrong):
    spec = f"title: {{en: T}}\nsymbols: {{x: real}}\nquestions:\n  q:\n    {question[0]}\n"
    course = make_course(spec, question[1])
    plan = course.plan("ex", sandbox=sandbox)
    [asked], result = plan.questions, grade_source(plan, wrong)["q"]
    assert result.status == "failed"
    field = (
        mistake_entries.answer_field(result, asked)
        if result.answer
        else mistake_entries.code_field(from_source(wrong), asked, ())
    )
    course = make_course(spec + mistake_entries.mistake_entry("found", field), question[1])
    again = grade_source(course.plan("ex", sandbox=sandbox), wrong)["q"]
    assert {"mistake": "found"} in [note.params for note in again.feedback]


def test_blanks_do_not_stand_for_answers_that_await_a_mark(book, hand_in, cli):
    def essay():
        return json.loads(cli("stats", book.folder, "--format", "json"))["questions"][1]["facility"]

    for student in "123":
        hand_in(student, essay="Because")
    hand_in("4")
    assert essay() is None
    assert "Mark the 3 open answers to `essay`" in cli("stats", book.folder).splitlines()[1]
    give(book, "1", "essay", Mark(2))
    assert essay() == 0.75


def test_it_opens_with_what_to_do_and_the_commonest_mistakes(cli, planted):
    text = cli("stats", planted[1])
    question, holders = max(planted[0].misconceptions.items(), key=lambda pair: len(pair[1]))
    steps = text.partition("\n\n")[0]
    assert steps.startswith("What to do next") and f"`{question}`" in steps and f" {len(holders)} " in steps
    assert text.index("Shared mistakes") < text.index("Discrimination")
