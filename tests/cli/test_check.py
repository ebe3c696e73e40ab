import json
import shutil
import subprocess
import zipfile

import pytest

from tests.conftest import ROOT


def test_start_then_check(run_grade, tmp_path):
    nothing = run_grade("ex2_2", cwd=tmp_path)
    assert (
        nothing.returncode == 2 and str(tmp_path) in nothing.stderr and "grade start ex2_2" in nothing.stderr
    )
    assert run_grade("start", "ex2_2", "--notebook", cwd=tmp_path).returncode == 0
    (tmp_path / "ex2_2.ipynb").write_text(
        mine := (tmp_path / "ex2_2.ipynb").read_text(encoding="utf-8") + " "
    )
    assert run_grade("start", "ex2_2", "--notebook", cwd=tmp_path).returncode == 2
    assert (tmp_path / "ex2_2.ipynb").read_text() == mine
    checked = run_grade("ex2_2", "--format", "json", "--report", "r.html", cwd=tmp_path)
    result = json.loads(checked.stdout)
    assert (checked.returncode, result["score"], result["max_score"], result["public"]) == (1, 0, 23, True)
    assert 'dir="rtl"' in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_hebrew_paths_and_output_in_the_c_locale(run_grade, tmp_path):
    folder = tmp_path / "שיעורי בית"
    folder.mkdir()
    shutil.copy(ROOT / "solutions/ex2_2.py", folder / "EX2_2.PY")
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = run_grade("ex2_2", "--lang", "he", "--course", ROOT, cwd=folder, env=locale)
    assert done.returncode == 0 and "ריבועים פחותים" in done.stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["ex22"], "Did you mean `ex2_2`?"),
        (["ex2_2", "absent.py"], "absent.py"),
        (["ex2_2", "solutions/ex2_2.py", "--only", "fit"], "no question `fit`"),
        (["ex2_2", "solutions/ex2_2.py", "--data", "E=README.md"], "no data set `E`"),
        (["ex2_2", "solutions/ex2_2.py", "--data", "D=absent.csv"], "there is no file"),
        (["ex2_2", "--course", "docs"], "not a course"),
        (["ex2_2", "--course", "README.md"], "not a pack"),
    ],
)
def test_wrong_usage_names_its_cause(run_grade, args, words):
    done = run_grade(*args)
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_a_bad_spec_is_no_traceback(run_grade, make_course):
    done = run_grade("ex", cwd=make_course("title: T\nquestions:\n  q: {pionts: 1}").path)
    assert (done.returncode, done.stderr.splitlines()[1][:20]) == (2, "exercises/ex.yaml:3:")


def test_list(run_grade):
    assert "ex2_2 23 ריבועים פחותים עם מאפיינים" in " ".join(run_grade("list", "--lang", "he").stdout.split())


def test_the_installed_wheel_runs_the_public_checks(installed, tmp_path):
    shutil.copy(ROOT / "solutions/ex2_2/right_inverse.py", tmp_path / "ex2_2.py")
    done = subprocess.run(
        [installed, "ex2_2", "--format", "json"], cwd=tmp_path, capture_output=True, check=True
    )
    assert (json.loads(done.stdout)["score"], json.loads(done.stdout)["public"]) == (21, True)


def test_the_wheel_holds_no_reference(wheel):
    with (
        zipfile.ZipFile(wheel) as archive,
        zipfile.ZipFile(archive.open("grader/bundled/course.gradepack")) as pack,
    ):
        assert not [name for name in archive.namelist() if "solutions" in name]
        packed = b"".join(map(pack.read, pack.namelist()))
    for path in (ROOT / "solutions").glob("*.py"):
        assert path.read_bytes() not in packed
    assert b"np.linalg.lstsq(X, y)[0]" not in packed
