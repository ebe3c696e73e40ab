import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.planted_class import generate
from grader.analytics import fingerprints
from grader.gradebook.intake import Delivery, receive
from grader.gradebook.records import Assignment, ResultEntry, Student
from grader.gradebook.store import Gradebook
from grader.records.notes import Note
from grader.records.results import QuestionResult, Result
from grader.submission import from_source
from grader.submission.identity import declared_ids

pytestmark = pytest.mark.slow

ORIGINAL = "import numpy as np\ndef f(X, y):\n    G = X.T @ X\n    return np.linalg.inv(G) @ X.T @ y * 2\n"
LONG = "def helper(a, b):\n" + "".join(f"    a = a * {n} + b[{n + 1}] - min(a, {n * n})\n" for n in range(20))


def prints(source):
    return {
        each for statement in fingerprints.statements(from_source(source), {"f"}) for each in statement.prints
    }


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("G", "gram", True),
        ("X", "מטריצה", True),
        ("y):", "y: list) -> list:  # mine\n\n    'My own words.'", True),
        ("X.T @ X", "(\n        X.T\n        @ X)", True),
        ("np", "numerical", True),
        ("np.linalg.inv", "inv", True),
        ("* 2", "* 2.0", True),
        ("def f", "%matplotlib inline\nstudent1_id = '17'\ndef f", True),
        ("* 2", "* 3", False),
        ("inv", "pinv", False),
        ("X.T @ X", "X.T * X", False),
    ],
)
def test_what_fingerprints_ignore(old, new, same):
    assert (prints("from numpy.linalg import inv\n" + ORIGINAL.replace(old, new)) == prints(ORIGINAL)) == same


@given(
    st.lists(st.integers(), min_size=fingerprints.WINDOW), st.lists(st.integers()), st.lists(st.integers())
)
def test_winnowing_keeps_something_of_any_shared_stretch(shared, before, after):
    assert fingerprints.winnow(before + shared) & fingerprints.winnow(shared + after)


def pairs_in(cli, out, *options):
    found = json.loads(cli("similar", out, "--format", "json", *options))["pairs"]
    return [frozenset(pair["students"]) for pair in found]


def test_planted_copies_rank_first_and_no_mark_changes(cli, planted):
    truth, out = planted
    with Gradebook(out) as book:
        before = book.history()
        pairs = pairs_in(cli, out, "--lang", "he")
        assert book.history() == before
    assert set(pairs[: len(truth.copies)]) == set(truth.copies)
    assert not any(pair <= truth.terse for pair in pairs)
    page = (out / "similar.html").read_text(encoding="utf-8")
    assert page.count('<details class="question') == len(pairs) and 'class="line lit"' in page


@pytest.fixture
def stored(planted, tmp_path_factory):
    """A gradebook of sources that were never run."""

    def store(sources, wrong=(), setup="", feedback=(), exercise="ex2_2"):
        folder = tmp_path_factory.mktemp("compared")
        with Gradebook(planted[1]) as graded, Gradebook(folder, create=True) as book, book.transaction():
            plan = graded.plans()["ex2_2"]
            book.add_plan(replace(plan, exercise=exercise, setup=plan.setup + "\n" + setup))
            book.set_assignment(Assignment({exercise: plan.digest}))
            receive(book, [Delivery(Student(student), "files", {}) for student in sources])
            for student, source in sources.items():
                names = [question.id for question in plan.questions[4:8]] if student in wrong else []
                failed = tuple(QuestionResult(n, "failed", 0, 1, feedback, behaviour="odd") for n in names)
                declared = declared_ids(from_source(source))
                entry = ResultEntry(
                    student, Result(exercise, 0, 1, failed), plan.digest, "files", "code", declared
                )
                book.save(entry, from_source(source))
        return folder

    return store


@pytest.fixture
def compared(cli, stored):
    return lambda sources, *options, **details: set(
        pairs_in(cli, stored(sources, **details), "--top", 1, *options)
    )


@pytest.fixture(scope="module")
def honest():
    truth = generate(50, seed=3)
    involved = set().union(*truth.copies)
    return {student: source for student, source in truth.sources.items() if student not in involved}


def test_in_a_class_of_400_copies_are_found_and_one_liners_are_left_alone(compared):
    truth = generate(400, seed=2)
    found = compared(truth.sources)
    assert found >= {pair for pair, how in truth.copies.items() if how in ("verbatim", "renamed")}
    assert len(found - set(truth.copies)) <= 2
    assert not any(pair <= truth.terse for pair in found)


def test_one_long_function_is_enough_unless_it_was_handed_out(compared, honest, tmp_path):
    first, second = list(honest)[:2]
    sources = honest | {each: honest[each] + LONG for each in (first, second)}
    (tmp_path / "tutorial.py").write_text(LONG)
    assert compared(sources) - compared(sources, setup=LONG) == {frozenset((first, second))}
    assert frozenset((first, second)) not in compared(sources, "--starter", tmp_path / "tutorial.py")


def test_rare_wrong_answers_count_and_common_ones_do_not(compared, honest):
    sources = honest | {"a": "x = 1", "b": "y = [2]"}
    assert frozenset("ab") in compared(sources, wrong=["a", "b"])
    assert frozenset("ab") not in compared(sources, wrong=list(sources)[-25:])
    known = (Note("known_mistake", {"mistake": "half"}),)
    assert frozenset("ab") not in compared(sources, wrong=["a", "b"], feedback=known)


def test_in_classes_of_30_only_copies_are_listed(compared):
    # In classes 2 and 15, two or three honest students pasted the same lines from a tutorial.
    for truth in (generate(30, seed) for seed in (1, 2, 4, 15)):
        found = compared(truth.sources)
        assert {pair for pair, how in truth.copies.items() if how in ("verbatim", "renamed")} <= found
        assert found <= truth.copies.keys()


def test_earlier_years_are_compared_with_this_one_and_not_with_each_other(cli, stored, honest):
    last_year = generate(40, seed=5).sources
    author = max(last_year, key=lambda student: len(last_year[student]))
    earlier, now = stored(last_year, exercise="old_name"), stored(honest | {"new": last_year[author]})
    found = json.loads(cli("similar", now, "--earlier", earlier, "--format", "json"))["pairs"]
    assert (found[0]["students"], found[0]["earlier"]) == (["new", author], str(earlier))
    assert {pair["students"][0] for pair in found} == {"new"}
    assert earlier.name in (now / "similar.html").read_text("utf-8")
    assert "twice" in cli("similar", now, "--earlier", now, status=2)


def test_an_earlier_class_of_another_exercise_is_refused(cli, stored, book):
    assert "has quiz, and not ex2_2" in cli("similar", stored({}), "--earlier", book.folder, status=2)


@pytest.mark.parametrize(
    ("in_a", "in_b", "listed"), [("ab", "ba", False), ("ab", "ab", False), ("ac", "ac", True)]
)
def test_partners_who_name_each_other_are_left_out(compared, honest, in_a, in_b, listed):
    signed = f"student1_id = '{{}}'\nstudent2_id = '{{}}'\n{LONG}"
    assert (
        frozenset("ab") in compared(honest | {"a": signed.format(*in_a), "b": signed.format(*in_b)})
    ) == listed


def test_a_ring_is_listed_whole(compared):
    truth = generate(120, seed=4)
    source = max(truth.sources.values(), key=len)
    ring = {f"ring {number}": source for number in range(8)}
    assert sum(pair <= ring.keys() for pair in compared(truth.sources | ring)) == 8 * 7 // 2


@pytest.mark.parametrize(
    "sources",
    [
        {},
        {"a": LONG},
        {"a": "def (", "b": "def ("},
        {"a": "x = 0x" + "f" * 9000, "b": "x = " + "-" * 900 + "1"},
    ],
)
def test_odd_classes(compared, sources):
    assert compared(sources) == set()


def test_a_class_of_two(compared):
    assert compared({"a": LONG, "b": LONG.replace("a", "z")}) == {frozenset("ab")}
