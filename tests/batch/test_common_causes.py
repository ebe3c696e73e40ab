"""A library that the machine lacks, and other causes that much of a class shares."""

import pytest

RIGHT = "def double(x): return 2 * x\ndouble_of_7 = 14\n"
NEEDS = "import cvxopt\ndef double(x): return cvxopt.times({}, x)\ndouble_of_7 = 14\n"
INSTALLED = "import sys; sys.path.append({!r})"


def test_marks_stay_open_until_the_library_is_installed(tmp_path, batch, lay_out, read_csv):
    lay_out(tmp_path / "class", {"1.py": NEEDS.format(2), "2.py": NEEDS.format(3), "3.py": RIGHT})

    def grades():
        return [(row["status"], row["score"]) for row in read_csv(tmp_path / "out/grades.csv")]

    said = batch(status=3)
    assert said.index("pip install cvxopt") < said.index("3 students")
    assert [status for status, _ in grades()] == ["grader_error", "grader_error", "final"]
    packages = lay_out(tmp_path / "site-packages", {"cvxopt.py": "def times(k, x): return k * x"})
    assert "pip install" not in batch(prelude=INSTALLED.format(str(packages)))
    assert grades() == [("final", "4"), ("final", "1"), ("final", "4")]


@pytest.mark.parametrize(("broken", "is_named"), [(3, True), (2, False)])
def test_a_cause_that_most_share_comes_first(tmp_path, batch, lay_out, broken, is_named):
    reads = "factor = float(open('factor.txt').read())\ndef double(x): return factor * x\n"
    files = {f"{n}.py": "\n" * n + (reads if n < broken else RIGHT) for n in range(4)}
    lay_out(tmp_path / "class", files)
    before = batch().partition("4 students")[0]
    assert ("3 of 4 submissions of double" in before and "factor.txt" in before) == is_named
