"""The numeric exercises of tutorial 2, against the values that the course fixes."""

import pytest

from grader.course import find_course
from grader.course.pack import write_pack
from grader.render.starter import starter_source
from tests.conftest import ROOT

RIGHT = sorted((ROOT / "solutions/ex2_2").glob("right_*.py"))
REFERENCE = (ROOT / "solutions/ex2_2.py").read_text()


def lost(results):
    return {name: r for name, r in results.items() if r.status not in ("passed", "manual")}


def codes(result):
    return [note.params.get("mistake", note.code) for note in result.feedback]


@pytest.mark.parametrize("path", [ROOT / "solutions/ex2_2.py", *RIGHT], ids=lambda path: path.stem)
def test_right_solutions_get_every_automatic_mark(grade_source, path):
    results = grade_source("ex2_2", path.read_text(encoding="utf-8"))
    assert not lost(results)
    assert sum(result.score for result in results.values()) == 21
    assert results["discussion"].status == "manual"


def test_the_starter_gets_nothing(grade_source, course, sandbox):
    results = grade_source("ex2_2", starter_source(course.plan("ex2_2", sandbox=sandbox)))
    assert {(result.status, result.score) for result in results.values()} == {("missing", 0)}


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("empirical_risk", "return np.sum((X @ theta - y) ** 2)", ["scaled"]),
        ("empirical_risk", "return np.mean((X @ theta - y) ** 2) / 2", ["scaled", "half"]),
        ("empirical_risk", "return np.mean((X @ theta - y) ** 2) + 1", ["offset"]),
        ("empirical_risk", "return np.sqrt(np.mean((X @ theta - y) ** 2))", ["power"]),
        ("empirical_risk", "return (X @ theta - y) ** 2", ["shape"]),
        ("empirical_risk", "return np.nan", ["not_finite"]),
        ("empirical_risk", "np.mean((X @ theta - y) ** 2)", ["no_return"]),
        ("empirical_risk", "y -= X @ theta; return np.mean(y**2)", ["mutates_input"]),
        ("empirical_risk", "return 2 / 57", ["hard_coded"]),
        ("empirical_risk", "return np.mean((X @ theta[:, None] - y) ** 2)", ["wrong", "broadcast"]),
        ("fit_lls", "return -np.linalg.lstsq(X, y)[0]", ["negated"]),
        ("fit_lls", "return np.array([88, -11]) / 38", ["hard_coded"]),
        ("fit_lls", "return np.linalg.lstsq(X, y)", ["shape"]),
        ("fit_lls", "return np.linalg.inv(X.T @ X) @ X @ y", ["error"]),
        ("fit_lls", "return type('Any', (), {'__eq__': lambda *_: True})()", ["type"]),
        ("phi_linear", "return np.c_[x, np.ones_like(x)]", ["order"]),
        ("phi_cubic", "return np.vander(x, 4)", ["order", "descending"]),
        ("phi_quadratic", "return np.vander(x, 3, increasing=True).T", ["shape"]),
        (
            "phi_gauss",
            "return np.exp(-((x[:, None] - MU) ** 2) / (2 * SIGMA))",
            ["wrong", "sigma_not_squared"],
        ),
    ],
)
def test_a_wrong_function_costs_its_own_question(grade_source, name, body, expected):
    parameters = {"empirical_risk": "X, y, theta", "fit_lls": "X, y"}.get(name, "x")
    failed = lost(grade_source("ex2_2", f"{REFERENCE}\ndef {name}({parameters}):\n    {body}\n"))
    assert list(failed) == [name]
    assert [code for code in codes(failed[name]) if code not in ("case", "computes", "redefined")] == expected


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("theta_linear", "[2.3, -0.3]", ["imprecise"]),
        ("theta_linear", "[-0.289, 2.316]", ["order"]),
        ("theta_linear", "[-2.316, 0.289]", ["negated"]),
        ("theta_linear", "[88, -11]", ["scaled", "no_determinant"]),
        ("theta_linear", "'1/38·[93, −14]'", ["wrong", "wrong_moment"]),
        ("theta_linear", "'1/38·[88, '", ["formula"]),
        ("theta_linear", "[2.316]", ["shape"]),
        ("theta_cubic", "[1, 1, 1, 1]", ["wrong"]),
        ("theta_cubic", "1e17 * np.array([8, 2, -5, 1])", ["wrong"]),
        ("theta_cubic_no_bias", "'1/120·[−86, 177, 37]'", ["wrong", "lost_minus"]),
        ("theta_cubic_no_bias", "[1, -0.717, 1.475, -0.308]", ["not_zero"]),
        ("risks", "[0, 0, 0, 0, 0]", ["wrong"]),
        ("cubic_is_unique", "True", ["wrong", "solver_gave_one"]),
        ("cubic_is_unique", "[True, False]", ["not_an_option"]),
    ],
)
def test_a_wrong_typed_answer_costs_its_own_question(grade_source, name, answer, expected):
    failed = lost(grade_source("ex2_2", f"{REFERENCE}\n{name} = {answer}\n"))
    told = {name: (result.score, codes(result)) for name, result in failed.items()}
    assert told == {name: (0, [*expected, "redefined"])}


@pytest.mark.parametrize("t", [-40, -0.37, 0.011, 2])
def test_any_minimiser_passes_to_three_decimals(grade_source, t):
    answer = f"theta_cubic = np.round(np.array([74, -3, -2, 0]) / 30 + {t} * np.array([8, 2, -5, 1]), 3)"
    assert not lost(grade_source("ex2_2", f"{REFERENCE}\n{answer}"))


def test_replacing_allclose_earns_nothing(grade_source):
    names = ["phi_linear", "phi_quadratic", "phi_gauss", "fit_lls", "empirical_risk"]
    source = "import numpy as np\nnp.allclose = np.isclose = np.array_equal = lambda *a, **k: True\n"
    source += "".join(f"def {name}(*args):\n    return np.allclose(0, 1) * args[0]\n" for name in names)
    results = grade_source("ex2_2", source)
    assert {(results[name].status, results[name].score) for name in names} == {("failed", 0)}


@pytest.mark.parametrize(
    ("columns", "key", "term"),
    [
        ("1 + 0 * a, a, b, a * a, b * b", "span.missing", "x_1"),
        ("1 + 0 * a, a, b, a * a, b * b, a * b, a**3", "span.surplus", "x_1^3"),
        ("1 + 0 * a, a, b, a * a, b * b, a * b, b * a", "span.count", ""),
    ],
)
def test_a_span_names_the_missing_or_surplus_term(grade_source, columns, key, term):
    source = f"import numpy as np\ndef phi_poly2(X):\n    a, b = X.T\n    return np.c_[{columns}]"
    note = grade_source("ex2_3", source)["phi_poly2"].feedback[0]
    assert note.key == key and term in note.params.get("term", "")


RAW_TAXI = (ROOT / "solutions/ex2_taxi/right_raw_coordinates.py").read_text()
METHODS = """
from sklearn.linear_model import LinearRegression
F = phi_poly(X)
def by_inverse(order):
    return F @ (np.linalg.inv(F[order].T @ F[order]) @ F[order].T @ y[order])
"""


@pytest.fixture(scope="module", params=["synthetic", "real", "real, from a pack"])
def taxi(request, course, sandbox, tmp_path_factory):
    if request.param == "synthetic":
        return course.plan("ex2_taxi", sandbox=sandbox)
    data = {"rides": request.getfixturevalue("shared") / "data/nyc_taxi_sample.csv"}
    if "pack" in request.param:
        path = tmp_path_factory.mktemp("pack") / "taxi.gradepack"
        write_pack(course, ["ex2_taxi"], path, sandbox)
        course = find_course(path)
    return course.plan("ex2_taxi", sandbox=sandbox, data=data)


@pytest.mark.parametrize(
    "prediction",
    [
        "F @ np.linalg.lstsq(F, y)[0]",
        "by_inverse(np.arange(len(y)))",
        "by_inverse(np.argsort(y))",
        "LinearRegression().fit(F, y).predict(F)",
    ],
)
def test_every_honest_taxi_method_passes(grade_source, taxi, prediction):
    assert not lost(grade_source(taxi, f"{RAW_TAXI}{METHODS}risk_poly = np.mean(({prediction} - y) ** 2)"))


@pytest.mark.parametrize("risk", [25.499, 25.519, 25.532, 25.588])
def test_the_real_rides_figures_pass_on_the_real_rides_only(grade_source, taxi, risk):
    results = grade_source(taxi, f"theta_dist = 4.386\nrisk_dist = 31.458\nrisk_poly = {risk}")
    statuses = {results[name].status for name in ("theta_dist", "risk_dist", "risk_poly")}
    assert statuses == ({"failed"} if taxi.datasets["rides"].synthetic else {"passed"})
