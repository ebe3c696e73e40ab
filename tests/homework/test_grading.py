import random

import pytest
from msgspec import structs

from grader.engine import grade
from grader.engine.tasks import task_for
from grader.records.values import encode
from grader.submission import from_source, read_submission
from tests.homework.notebooks import Imported, keys

REGRESSION = """
md: # Lines
---
student_id = «"123"»
---
import numpy as np
rng = np.random.RandomState(3)
x_all = rng.uniform(-2, 2, (90, 2))
y_all = x_all @ [1.75, -0.5] + rng.normal(size=90)
---
md: Split the samples 60 to 30.
---
«order = rng.permutation(90)»
train = «order[:60]»
test = «order[60:]»
x, y = x_all[train], y_all[train]
x_test, y_test = x_all[test], y_all[test]
---
md: Add a column of ones.
---
def features(x):
    «ones = np.ones((len(x), 1))»
    return «np.hstack([ones, x])»
design = features(x)
---
md: Solve the normal equations.
---
theta = «np.linalg.solve(design.T @ design, design.T @ y)»
print(theta)
---
theta = np.linalg.lstsq(design, y, rcond=None)[0]
---
md: Now add squares too.
---
def features(x):
    return «np.hstack([np.ones((len(x), 1)), x, x ** 2])»
---
md: Complete the class.
---
class Line:
    def __init__(self):
        self.weights = None

    def fit(self, x, y):
        self.weights = «np.linalg.pinv(features(x)) @ y»

    def predict(self, x):
        return «features(x) @ self.weights»

model = Line()
model.fit(x, y)
guesses = model.predict(x_test)
---
md: The error of any rule.
---
def error(rule, x, y):
    return «np.mean((rule(x) - y) ** 2)»
print(error(lambda x: x[:, 0], x, y))
---
md: Print the error of the model on the test set.
---
«print(f"The error in 2024 is {error(model.predict, x_test, y_test):.3f}")»
"""
QUESTIONS = [
    "ids",
    "train",
    "features_1",
    "theta",
    "features_2",
    "Line_fit",
    "Line_predict",
    "error",
    "cell_18",
]


@pytest.fixture(scope="module")
def hw(tmp_path_factory, sandbox):
    return Imported(tmp_path_factory.mktemp("hw"), REGRESSION, sandbox)


def test_each_blank_is_a_question_and_the_solution_passes(hw):
    assert [question.id for question in hw.plan.questions] == QUESTIONS
    assert hw.losses() == {}


def test_the_blank_earns_nothing_though_given_code_sets_its_names(hw):
    assert hw.losses(cells=hw.blank) == dict.fromkeys(QUESTIONS, "missing")


@pytest.mark.parametrize(
    ("question", "status", "old", "new"),
    [
        ("train", "failed", "order[60:]", "order[50:80]"),
        ("train", "failed", "rng.permutation(90)", "np.arange(90)"),
        ("train", "failed", "order[:60]", "order[:40]"),
        ("features_1", "failed", "[ones, x]", "[x, ones]"),
        (
            "features_1",
            "failed",
            "return np.hstack([ones, x])",
            "return np.hstack([np.ones((60, 1)), x_all[train]])",
        ),
        ("theta", "failed", "design.T @ y)", "design.T @ y) * 2"),
        ("theta", "error", "design.T @ y)", "design.T @ y"),
        ("theta", "timeout", "theta = np.linalg.solve", "theta = sum(iter(int, 1)) + np.linalg.solve"),
        ("theta", "error", "theta = np.linalg.solve", "import os\ntheta = os._exit(1) + np.linalg.solve"),
        ("features_2", "failed", "x ** 2]", "x ** 3]"),
        ("features_2", "missing", "np.hstack([np.ones((len(x), 1)), x, x ** 2])", "..."),
        ("Line_fit", "failed", "features(x)) @ y", "features(x)) @ -y"),
        ("Line_fit", "error", "np.linalg.pinv(features(x)) @ y", "np.linalg.pinv(features(x) @ y"),
        ("Line_predict", "missing", "features(x) @ self.weights", "..."),
        ("error", "failed", "np.mean((rule", "np.sum((rule"),
        ("cell_18", "failed", "x_test, y_test):.3f", "x, y):.3f"),
    ],
)
def test_a_mistake_costs_its_own_task_alone(hw, question, status, old, new, monkeypatch):
    monkeypatch.setattr("grader.homework.stage.LEAST_SECONDS", 1)
    assert hw.losses(old, new) == {question: status}


def test_a_task_that_runs_out_of_time_on_a_stand_in_goes_to_a_person(hw, monkeypatch):
    monkeypatch.setattr("grader.homework.stage.LEAST_SECONDS", 0.5)
    monkeypatch.setattr("grader.engine.homework._MANY_STAND_IN_CALLS", 100)
    often = "theta = 0 * len([features(x) for _ in range(10**5)]) + np.linalg.solve"
    losses = hw.losses("[ones, x]", "[x, ones]", "theta = np.linalg.solve", often)
    assert losses == {"features_1": "failed", "theta": "manual"}


def test_a_bonus_task_adds_to_the_score_and_not_to_the_maximum(hw):
    *others, last = hw.plan.questions
    plan = structs.replace(hw.plan, questions=(*others, structs.replace(last, bonus=True)))
    result = grade(plan, read_submission(hw.course.solved_path("hw")), hw.sandbox)
    assert (result.score, result.max_score) == (8, 7)


@pytest.mark.parametrize(
    "changes",
    [
        ("order[:60]", "order[30:]", "test = order[60:]", "test = order[:30]"),
        ("order = rng.permutation(90)", "mine = np.arange(90)\nrng.shuffle(mine)\n---\norder = mine"),
        ("print(theta)", "print(theta)\n---\ntheta = np.zeros(3)  # an experiment"),
        (
            "theta = np.linalg.solve(design.T @ design, design.T @ y)",
            "gram = design.T @ design\n---\ntheta = np.linalg.inv(gram) @ design.T @ y",
        ),
        (
            "import numpy as np",
            "import numpy as np\nfrom numpy.linalg import pinv\n---\ndef square(v): return v * v",
            "np.linalg.pinv",
            "pinv",
            "x ** 2",
            "square(x)",
        ),
        (
            "md: Solve the normal equations.",
            "md: Last year this was worded otherwise.",
            "md: Add a column of ones.",
            "print(1)",
        ),
        (":.3f}", ":.5f} on {len(y_test)} samples"),
        (
            'print(f"The error in 2024 is {error(model.predict, x_test, y_test):.3f}")',
            "error(model.predict, x_test, y_test)",
        ),
        (
            "design = features(x)",
            "design = features(x).T",
            "design.T @ design, design.T @ y",
            "design @ design.T, design @ y",
        ),
    ],
)
def test_right_work_passes_however_it_is_arranged(hw, changes):
    assert hw.losses(*changes) == {}


def test_a_moved_cell_is_found_and_a_deleted_one_is_missing(hw):
    cells = list(hw.solved)
    cells.append(cells.pop(8))
    assert hw.losses(cells=cells) == {}
    assert hw.losses(cells=cells[:-1]) == {"theta": "missing"}


@pytest.mark.parametrize("seed", range(6))
def test_any_set_of_empty_tasks_costs_just_those(hw, seed):
    places = {
        4: ["train"],
        6: ["features_1"],
        8: ["theta"],
        11: ["features_2"],
        13: ["Line_fit", "Line_predict"],
        15: ["error"],
    }
    empty = random.Random(seed).sample(sorted(places), 3)
    cells = [hw.blank[n] if n in empty else cell for n, cell in enumerate(hw.solved)]
    assert hw.losses(cells=cells) == {name: "missing" for place in empty for name in places[place]}


def test_feedback_names_the_slip_and_the_line(hw):
    assert "negated.value" in keys(hw.grade("theta = np.linalg.solve", "theta = -np.linalg.solve")["theta"])
    feedback = hw.grade("x ** 2]", "x ** 3]", locate=True)["features_2"].feedback
    assert [(note.params["cell"], note.params["line"]) for note in feedback if note.code == "line"] == [
        (12, 2)
    ]


def test_the_solution_s_values_are_never_shown(hw):
    """The split is left empty, so only the child with the solution's values gets as far as the error."""
    results = hw.grade(
        "rng.permutation(90)",
        "...",
        "theta = np.linalg.solve",
        "theta = int(str(design)) + np.linalg.solve",
    )
    (note,) = results["theta"].feedback
    assert note.blocks[0].text.endswith("design.T @ y)\nValueError")


def test_a_pack_holds_no_answer_and_still_checks_functions(hw):
    public = hw.course.plan("hw", sandbox=hw.sandbox, public=True)
    answer = task_for(hw.plan.questions[3]).key.parts["theta"].expected
    assert answer.tobytes() in encode(hw.plan)
    assert not any(secret in encode(public) for secret in (answer[:1].tobytes(), b"pinv", b"permutation"))
    losses = hw.losses("x ** 2]", "x ** 3]", "design.T @ y)", "design.T @ y)[:2]", plan=public)
    assert (losses["features_2"], losses["theta"], losses["train"]) == ("failed", "failed", "unchecked")
    assert "features_1" not in losses


@pytest.mark.parametrize(("prose", "code"), [('"""{}"""', "{}"), ("# {}", "# In[1]:\n\n{}")])
def test_a_notebook_that_was_saved_as_a_script_gets_the_same_marks(hw, prose, code):
    parts = [prose.format(cell[3:]) if cell.startswith("md:") else code.format(cell) for cell in hw.solved]
    script = "\n\n".join(["# exported", *parts]).replace("design.T @ y)", "design.T @ y) * 2")
    results = grade(hw.plan, from_source(script), hw.sandbox).questions
    assert [each.id for each in results if each.status != "passed"] == ["theta"]
