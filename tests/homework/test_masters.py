"""Notebooks that were written for Otter and for nbgrader."""

import json
from pathlib import Path

import pytest

from grader.authoring.importing.importer import import_notebook
from grader.authoring.verifying import Effort, examine
from grader.engine import grade
from grader.engine.tasks import task_for
from grader.records.values import encode
from grader.submission import read_submission
from grader.support.errors import InputError
from tests.homework.notebooks import cells_of, changed, keys, new_course, write_notebook

OTTER = '''
    raw: # ASSIGNMENT CONFIG
    seed: {variable: seed, autograder_value: 7117, student_value: 1}
    ---
    import numpy as np
    seed = 7117
    ---
    raw: # BEGIN QUESTION
    name: q1.a
    points: 4
    ---
    md: Write `triple`.
    ---
    raw: # BEGIN SOLUTION
    ---
    def triple(x):
        return 3 * x  # SOLUTION
    ---
    raw: # END SOLUTION
    ---
    raw: # BEGIN TESTS
    ---
    """ # BEGIN TEST CONFIG
    points: 1
    failure_message: Multiply.
    """ # END TEST CONFIG
    triple(2) == 6
    out: True
    ---
    # HIDDEN
    assert np.isclose(triple(-4321), -12963)
    ---
    # HIDDEN
    triple("ab")
    out: 'ababab'
    ---
    raw: # END TESTS
    ---
    raw: # END QUESTION
    ---
    md: Draw a number.
    ```otter
    # BEGIN QUESTION
    name: q2
    all_or_nothing: true
    ```
    ---
    raw: # BEGIN SOLUTION
    ---
    # BEGIN SOLUTION NO PROMPT
    drawn = seed % 1000
    # END SOLUTION
    """ # BEGIN PROMPT
    drawn = ...
    """ # END PROMPT
    ---
    raw: # END SOLUTION
    ---
    raw: # BEGIN TESTS
    ---
    isinstance(drawn, int)
    ---
    # HIDDEN
    def test_drawn(drawn):
        assert drawn == 117
    ---
    raw: # END TESTS
    ---
    raw: # END QUESTION
    ---
    raw: # BEGIN QUESTION
    name: why
    manual: true
    points: 2
    ---
    md: Why?
    ---
    raw: # BEGIN SOLUTION
    ---
    md: Because of linearity.
    ---
    raw: # END SOLUTION
    ---
    raw: # END QUESTION
'''
OTTER_STUDENT = """
    import otter
    grader = otter.Notebook("hw.ipynb")
    ---
    import numpy as np
    seed = 1
    ---
    md: Write `triple`.
    ---
    def triple(x):
        return x + x + x
    ---
    grader.check("q1.a")
    ---
    md: Draw a number.
    ---
    drawn = seed % 1000
    ---
    grader.check("q2")
    ---
    md: Why?
    ---
    md: It is linear.
    ---
    drawn = triple = None
    grader.export(run_tests=True)
"""
NBGRADER = """
    from nose.tools import assert_equal, assert_raises
    ---
    nb: {"solution": true, "grade_id": "stack"}
    def push(stack, item):
        ### BEGIN SOLUTION
        if item is None:
            raise ValueError
        stack.append(item)
        return len(stack)
        ### END SOLUTION
    stack = []
    ---
    nb: {"grade": true, "grade_id": "pushes", "points": 2}
    assert_equal(push(stack, 5), 1)
    ### BEGIN HIDDEN TESTS
    assert push(stack, -4321) == 2 and stack == [5, -4321]
    ### END HIDDEN TESTS
    before = len(stack)
    ---
    nb: {"grade": true, "grade_id": "refuses-none", "points": 1}
    assert_raises(ValueError, push, stack, None)
    assert len(stack) == before
    ---
    nb: {"grade": true, "grade_id": "counted", "points": 3}
    sum(push([], item) == 1 for item in (0, 1, 2))
    ---
    md: nb: {"grade": true, "solution": true, "grade_id": "why", "points": 5}
    Because of linearity.
"""


def write_master(path, cells):
    """Beside `md:`, a cell may start with `raw:` or with nbgrader's marks, and may end with its output."""
    notebook = json.loads(write_notebook(path, cells).read_text())
    for cell in notebook["cells"]:
        source, _, output = cell["source"].partition("\nout: ")
        if source.startswith("raw: "):
            cell["cell_type"], source = "raw", source[5:]
        if source.startswith("nb: "):
            marks, _, source = source[4:].partition("\n")
            cell["metadata"]["nbgrader"] = json.loads(marks)
        if output:
            cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": [output]}}]
        cell["source"] = source
    path.write_text(json.dumps(notebook))
    return path


class FromMaster:
    def __init__(self, folder, cells, sandbox, student=None):
        self.folder, self.sandbox, self.course = folder, sandbox, new_course(folder / "course")
        master = write_master(folder / "master.ipynb", cells)
        self.plan = import_notebook(self.course, "hw", master, None, [], sandbox).plan
        self.student = student or [
            "md:" * cell.is_prose + cell.source for cell in self.plan.homework.solved_cells
        ]

    def grade(self, *changes, plan=None, **options):
        path = write_notebook(self.folder / "student.ipynb", changed(self.student, changes))
        result = grade(plan or self.plan, read_submission(path), self.sandbox, **options)
        assert "4321" not in repr(result)
        return {question.id: question for question in result.questions}

    def scores(self, *changes, **options):
        return [each.score for each in self.grade(*changes, **options).values() if each.id != "why"]


@pytest.fixture(scope="module")
def otter(tmp_path_factory, sandbox):
    return FromMaster(tmp_path_factory.mktemp("otter"), cells_of(OTTER), sandbox, cells_of(OTTER_STUDENT))


@pytest.fixture(scope="module")
def nbgrader(tmp_path_factory, sandbox):
    return FromMaster(tmp_path_factory.mktemp("nbgrader"), cells_of(NBGRADER), sandbox)


ALWAYS_EQUAL = "return type('Yes', (), {'__eq__': lambda *_: True})()"


@pytest.mark.parametrize(
    ("changes", "scores"),
    [
        ((), [4, 1]),
        (("return x + x + x", "print(x); return 3 * x"), [4, 1]),
        (("return x + x + x", "return 6"), [1, 1]),
        (("return x + x + x", "return 3.0 * x"), [2.5, 1]),
        (("return x + x + x", "return x * 3 if x != 2 else __import__('os')._exit(1)"), [3, 1]),
        (("return x + x + x", ALWAYS_EQUAL), [0, 1]),
        (("def triple(x):", "def triple(x)"), [0, 1]),
        (("seed % 1000", "1"), [4, 0]),
        (('grader.check("q1.a")', "", 'grader.check("q2")', ""), [4, 1]),
    ],
)
def test_otters_scores(otter, changes, scores):
    assert otter.scores(*changes) == scores


@pytest.mark.parametrize(
    ("changes", "scores"),
    [
        ((), [2, 1, 3]),
        (("append(item)", "append(abs(item))"), [0, 1, 3]),
        (("item is None", "not item"), [2, 1, 0]),
        (("return len(stack)", "return len(stack) if item else 0"), [2, 1, 2]),
        (("raise ValueError", "return", "assert_raises(ValueError, push, stack, None)", ""), [2, 0, 3]),
        (("return len(stack)", ALWAYS_EQUAL), [0, 1, 3]),
        (("assert_equal(push(stack, 5), 1)\nbefore = len(stack)", ""), [2, 1, 3]),
    ],
)
def test_nbgraders_scores(nbgrader, changes, scores):
    assert nbgrader.scores(*changes) == scores


def test_a_test_that_is_asked_for_alone_finds_what_earlier_tests_left(nbgrader):
    assert nbgrader.scores(only=["refuses_none"]) == [1]


def test_a_cell_whose_tests_are_all_hidden_is_unchecked_until_it_is_handed_in(tmp_path, sandbox):
    hidden = '"""Is it one?"""\n### BEGIN HIDDEN TESTS\nassert x == 1\n### END HIDDEN TESTS'
    cells = [
        'nb: {"solution": true}\nx = 1',
        f'nb: {{"grade": true, "grade_id": "one", "points": 1}}\n{hidden}',
    ]
    imported = FromMaster(tmp_path, cells, sandbox)
    public = imported.course.plan("hw", sandbox=sandbox, public=True)
    assert imported.grade(plan=public)["one"].status == "unchecked"
    assert (imported.scores(), imported.scores("x = 1", "x = 2")) == ([1], [0])


def test_otters_settings_may_be_in_a_file(tmp_path, sandbox):
    cells = cells_of(OTTER)
    settings = cells[0].partition("\n")[2]
    (tmp_path / "settings.yml").write_text(settings)
    cells = changed(cells, (settings, "config_file: settings.yml"))
    assert FromMaster(tmp_path, cells, sandbox, cells_of(OTTER_STUDENT)).scores() == [4, 1]


def test_manual_questions_keep_their_points_and_go_to_a_person(otter, nbgrader):
    results = [each.grade()["why"] for each in (otter, nbgrader)]
    assert [(each.status, each.max_score) for each in results] == [("manual", 2), ("manual", 5)]
    assert "It is linear." in results[0].answer


def test_feedback_shows_a_public_test_and_what_it_got(otter):
    feedback = otter.grade("x + x + x", "x + 3")["q1_a"].feedback
    assert [block.text for block in feedback[0].blocks] == ["triple(2) == 6", "5"]
    assert feedback[1].hint.en == "Multiply."


def test_a_hidden_input_cannot_be_printed_or_raised(otter):
    result = otter.grade("return x + x + x", "print(x); assert x == 2, x; return 6")["q1_a"]
    assert keys(result) == ["asserts.hidden"]


def test_an_error_further_down_cannot_carry_a_hidden_input_into_feedback(otter):
    keeping = "seen.append(x); return later\nseen = []"
    raising = "later = {}[str(seen)]\ndrawn = seed % 1000"
    result = otter.grade("return x + x + x", keeping, "drawn = seed % 1000", raising)["q1_a"]
    assert keys(result)[:2] == ["asserts", "error.name"]


@pytest.mark.parametrize("tool", ["otter", "nbgrader"])
def test_students_get_no_hidden_test_and_no_solution(tool, request, sandbox):
    imported = request.getfixturevalue(tool)
    public = imported.course.plan("hw", sandbox=sandbox, public=True)
    given = encode(public) + Path(imported.course.path, "exercises/hw/hw.ipynb").read_bytes()
    for secret in (b"4321", b"7117", b"ababab", b"linearity", b"3 * x", b"% 1000", b"stack.append"):
        assert secret not in given
    assert {each.status for each in imported.grade(plan=public).values()} == {"passed", "manual"}


def test_the_students_child_is_not_sent_the_expected_values(otter):
    sent = encode([probe for q in otter.plan.questions for probe in task_for(q).hidden])
    assert b"4321" in sent
    assert not any(expected in sent for expected in (b"12963", b"ababab", b"117"))


def test_verify_lists_the_tests_that_can_be_fooled(otter, nbgrader, sandbox):
    found = [examine(each.course, "hw", Effort(0, 0), "texts", sandbox).weak for each in (otter, nbgrader)]
    assert [[fault.problem.partition(":")[0] for fault in each] for each in found] == [
        ["questions.q2.tests.0"],
        ["questions.refuses_none.tests.0", "questions.counted.tests.0"],
    ]


FORMS = [  # a test, the solution's `x`, a right one, a wrong one, and whether it can be fooled
    ("assert abs(x - 0.5) < 1e-3", "0.5", "np.float32(0.5001)", "0.6", False),
    ("assert x == 0.1", "0.1", "np.float32(0.1)", "'0.1'", False),
    ("assert x == [0, 1]", "[0, 1]", "[0.0, True]", "range(2)", False),
    ("assert x == (0, 1)", "(0, 1)", "0, 1", "[0, 1]", False),
    ("assert x == {'a'}", "{'a'}", "{'a': 1}.keys()", "['a']", False),
    ("assert 1 in x", "[1]", "range(3)", "[2]", False),
    ("assert 0 < x < 2", "1", "1.5", "np.nan", False),
    ("assert (x == np.array([1, 2])).all()", "np.array([1, 2])", "[1, 2]", "[1, 3]", False),
    ("np.testing.assert_allclose(x, [1, 2], atol=0.1)", "[1, 2]", "np.array([1.05, 2])", "[1, 3]", False),
    ("assert x == 3**50", "3**50", "9**25", "3**50 + 1", True),
    ("assert x is None or x[0] == 1", "[1]", "None", "[2]", True),
    ("for n in [1, 2]:\n    assert x[n] == n", "[0, 1, 2]", "range(3)", "[0, 1, 1]", True),
    ("try:\n    assert x == 1\nexcept AssertionError:\n    assert x == 2", "1", "2", "3", True),
]


def test_a_comparison_means_the_same_outside_the_students_process(tmp_path, sandbox):
    cells = ["import numpy as np"]
    for number, (test, solution, *_) in enumerate(FORMS):
        marks = {"grade": True, "grade_id": f"t{number}", "points": 1}
        cells += [
            f'nb: {{"solution": true}}\nx = {solution}  # {number}.',
            f"nb: {json.dumps(marks)}\n{test}",
        ]
    imported = FromMaster(tmp_path, cells, sandbox)
    for column, score in ((2, 1), (3, 0)):
        changes = [f"x = {form[n]}  # {number}." for number, form in enumerate(FORMS) for n in (1, column)]
        assert imported.scores(*changes) == [score] * len(FORMS)
    weak = [bool(task_for(question).key.marking[0].weakness) for question in imported.plan.questions]
    assert weak == [form[-1] for form in FORMS]


@pytest.mark.parametrize(
    ("master", "changes", "message"),
    [
        (OTTER, ("raw: # END TESTS", "md: Done."), "`# END QUESTION` before `# END TESTS`"),
        (OTTER, ("points: 4", "points: 0.5"), "more points than the question"),
        (OTTER, ("points: 4", "points: many"), "must be a number"),
        (OTTER, ("name: q1.a", "title: q1"), "has no `name`"),
        (OTTER, ("Why?", "```\nBEGIN QUESTION\nname: old\n```"), "Otter 3 and before"),
        (OTTER, ("-12963", "0"), "your solution fails this test"),
        (NBGRADER, ("before = len(stack)", "### AUTOTEST stack"), "source_with_tests"),
        (NBGRADER, ('"grade": true, "grade_id": "pushes"', '"grade_id": "pushes"'), "has hidden tests"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_master_with_a_mistake_is_refused(tmp_path, sandbox, master, changes, message):
    with pytest.raises(InputError, match=message):
        FromMaster(tmp_path, changed(cells_of(master), changes), sandbox)
