import os
import subprocess
import sys
from xml.etree import ElementTree

from tests.publish.graded import FLAWED

# Student code that pytest itself must never run.
TRAP = "\nopen(__file__ + '.ran', 'w').close()\n"


def run_pytest(folder, *args):
    command = [sys.executable, "-m", "pytest", "-p", "grader.pytest_plugin", "--junitxml=out.xml", *args]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def outcomes(folder):
    cases = ElementTree.parse(folder / "out.xml").iter("testcase")
    return {case.get("name"): [each.tag for each in case if each.tag != "properties"] for case in cases}


def test_each_question_is_a_test_beside_the_users_own(graded, tmp_path):
    (tmp_path / "sums.py").write_text(FLAWED + TRAP)
    (tmp_path / "test_sums.py").write_text("def test_own(): assert 1 + 1 == 2")
    done = run_pytest(tmp_path, "--grade", f"--grade-course={graded.path}", "--grade-lang=he")
    unusual = {name: tags for name, tags in outcomes(tmp_path).items() if tags}
    assert unusual == {"total": ["failure"], "pick": ["failure"], "essay": ["skipped"]}
    assert (len(outcomes(tmp_path)), "שגוי" in done.stdout) == (10, True)


def test_a_named_file_is_never_imported_and_one_question_can_be_chosen(graded, tmp_path):
    (tmp_path / "student_17_sums.py").write_text(FLAWED + TRAP)
    done = run_pytest(tmp_path, "--grade", f"--grade-course={graded.path}", "student_17_sums.py::mean")
    assert (done.returncode, outcomes(tmp_path), list(tmp_path.glob("*.ran"))) == (0, {"mean": []}, [])


def test_bad_input_is_named(graded, tmp_path):
    (tmp_path / "sums.py").write_text("")
    assert "sums.py is empty" in run_pytest(tmp_path, "--grade", f"--grade-course={graded.path}", "-x").stdout
    assert "is not a course" in run_pytest(tmp_path, "--grade", "--grade-course=absent").stderr


def test_other_runs_pay_nothing(tmp_path):
    (tmp_path / "ex2_2.py").write_text(TRAP)
    (tmp_path / "test_own.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    loaded = [name for name in sys.modules if name.startswith(('grader', 'numpy', 'click', 'msgspec'))]\n"
        "    assert sorted(loaded) == ['grader', 'grader.pytest_plugin']\n"
    )
    assert (run_pytest(tmp_path).returncode, outcomes(tmp_path)) == (0, {"test_light": []})


def test_installing_registers_the_plugin(installed, tmp_path):
    command = [installed.with_name("python"), "-m", "pytest", "--help"]
    assert "--grade-course" in subprocess.check_output(command, cwd=tmp_path, text=True)
