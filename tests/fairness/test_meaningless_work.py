"""In the bundled exercises, meaningless functions earn nothing, and code that breaks on special points loses marks."""

import numpy as np
import pytest

from grader.compare.cases import parameters_of
from grader.engine.tasks import task_for
from grader.reference.scripts import script
from grader.submission import from_source, whole_program
from tests.conftest import ROOT

EXERCISES = sorted(path.stem for path in ROOT.glob("exercises/ex*.yaml"))
# In the first and the last of a function's parameters.
BODIES = ["np.asarray({first})[0]", "np.c_[{last}, {last} + 1]"]


def meaningless(plan, body):
    lines = ["import numpy as np"]
    for question in (question for question in plan.questions if question.signature):
        names = parameters_of(question.signature)
        lines.append(f"def {question.signature}: return {body.format(first=names[0], last=names[-1])}")
    return "\n".join(lines)


def with_what_follows(plan, source, sandbox):
    """Types in each value that the spec's `from` gives on these functions, as a student who ran them would."""
    program, typed = whole_program(from_source(source, "ex.py")), {}
    with sandbox.session(program, seconds=5, files=plan.files) as session:
        for question in (question for question in plan.questions if question.kind == "value"):
            key = task_for(question).key
            outcomes = session.ask([script(each, plan.datasets, typed) for each in key.recipe], 5)
            parts = [outcome.value for outcome in outcomes]
            if not question.needs:
                typed[question.id] = 11 + np.arange(np.prod(key.shape)).reshape(key.shape) ** 2 / 7
            elif parts and all(isinstance(part, np.ndarray | float) for part in parts):
                typed[question.id] = parts if parts[1:] else parts[0]
    return source + "".join(
        f"\n{name} = {value!r}".replace("array(", "np.array(") for name, value in typed.items()
    )


@pytest.mark.parametrize("name", EXERCISES)
def test_meaningless_functions_and_the_values_that_follow_earn_nothing(course, sandbox, grade_source, name):
    plan = course.plan(name, sandbox=sandbox)
    for body in BODIES:
        results = grade_source(plan, with_what_follows(plan, meaningless(plan, body), sandbox))
        assert {each.id: each.score for each in results.values() if each.score} == {}, body


UNCLIPPED = "np.sqrt((X**2).sum(1)[:, None] + (X_train**2).sum(1) - 2 * X @ X_train.T)"
DENSITIES = """
class {name}({name}):
    def predict(self, X):
        priors, means, Sigmas = self.estimates
        Sigmas = np.broadcast_to(Sigmas, (len(priors), X.shape[1], X.shape[1]))
        joint = [
            p * np.exp(-np.sum((X - m) @ np.linalg.inv(S) * (X - m), axis=1) / 2) / np.sqrt(np.linalg.det(S))
            for p, m, S in zip(priors, means, Sigmas)
        ]
        return self.classes[np.argmax(joint, axis=0)]
"""


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("name", "change", "halved"),
    [
        ("ex4_knn", f"def distances(X_train, X): return {UNCLIPPED}", ["distances"]),
        (
            "ex4_knn",
            f"def neighbours(X_train, X, k): return {UNCLIPPED}.argsort()[:, :k]",
            ["knn_predict", "knn_regress"],
        ),
        ("ex4_knn", f"def distances(X_train, X): return np.nan_to_num({UNCLIPPED})", []),
        ("ex8_lda", DENSITIES.format(name="LDA"), ["LDA"]),
        ("ex8_qda", DENSITIES.format(name="QDA"), ["QDA"]),
        (
            "ex7_kde",
            "def kde_classify(X, y, T, h):\n"
            "    return y[np.argmax([gaussian_density(X[y == c], T, h) * np.mean(y == c) for c in y], axis=0)]",
            ["kde_classify"],
        ),
    ],
)
def test_coincident_and_far_points(course, sandbox, grade_source, public, name, change, halved):
    source = (ROOT / f"solutions/{name}.py").read_text("utf-8") + change
    results = grade_source(course.plan(name, sandbox=sandbox, public=public), source).values()
    assert {
        each.id: each.score / each.max_score for each in results if each.status != "passed"
    } == dict.fromkeys(halved, 0.5)
