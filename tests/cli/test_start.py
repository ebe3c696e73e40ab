import os
import re
import shlex

import pytest

from grader.notebook import write_data
from grader.publish.release import write_release
from grader.render.handout import Handouts
from tests.conftest import ROOT
from tests.in_process import run_here

PERSONAL = "ex2_2_personal"


@pytest.mark.parametrize("place", ["ex2_2/ex2_2.py", "ex2_2 (1).py"])
@pytest.mark.parametrize("options", [[], ["--notebook"]])
def test_a_starter_never_hides_the_work_that_is_there(place, options, tmp_path):
    (tmp_path / place).parent.mkdir(exist_ok=True)
    (tmp_path / place).write_bytes((ROOT / "solutions/ex2_2.py").read_bytes())
    started = run_here("start", "ex2_2", *options, cwd=tmp_path)
    assert (started.exit_code, started.stdout.startswith(os.path.normpath(place))) == (0, True)
    assert run_here("ex2_2", cwd=tmp_path).exit_code == 0


@pytest.mark.parametrize("student", ["", "17"])
def test_the_commands_in_a_personal_handout_work(student, course, tmp_path):
    write_release(course, [PERSONAL], tmp_path, "en")
    page = Handouts("en").html([course.plan(PERSONAL, public=True, student=student)])
    start, check = re.findall(r">grade ([^<]*)</code>", page)[-2:]
    assert run_here(*shlex.split(start.replace("ID", "17")), cwd=tmp_path).exit_code == 0
    checked = run_here(*shlex.split(check), cwd=tmp_path)
    assert (checked.exit_code, f"{PERSONAL}.py" in checked.stdout) == (1, True)


def by_start(student):
    run_here("start", PERSONAL, "--student", student, cwd=".")
    os.remove(f"{PERSONAL}.py")


def by_notebook(student):
    write_data(PERSONAL, student)


def by_handout(student):
    run_here("handout", PERSONAL, "--student", student, "--to", "ipynb", "--out", ".", cwd=".")


@pytest.mark.parametrize("get_data", [by_start, by_notebook, by_handout])
def test_a_corrected_id_gets_its_own_data_and_nothing_is_lost(get_data, course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = {
        each: course.plan(PERSONAL, public=True, student=each).files["sample.csv"] for each in ("17", "18")
    }
    assert data["17"] != data["18"]
    for student in ("18", "17", "18", "17", "17"):
        get_data(student)
        assert (tmp_path / "sample.csv").read_bytes() == data[student]
    assert sorted(path.read_bytes() for path in tmp_path.glob("sample-old-*")) == sorted(data.values())
