"""What students get of homework that is a notebook."""

import json
import pickle
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from msgspec import structs

from grader.authoring.verifying import Effort, examine
from grader.course import CourseFolder
from grader.course.pack import Pack
from grader.engine import grade
from grader.engine.tasks import task_for
from grader.publish.release import PACK, write_release
from grader.records.homework import Stored
from grader.render.handout import Handouts
from grader.submission import read_submission
from tests.conftest import ROOT
from tests.homework.notebooks import Imported, changed, write_notebook
from tests.in_process import run_here

TEXT = """
    first = «20731 * 3»
    ---
    md: Sums <b>and</b> $ x_1 $
    ---
    import numpy as np
    from tools import shifted
    data = np.loadtxt("data.txt")
    ---
    weights = «np.array([data.mean(), data.std()])  # secret_comment»
    ---
    def doubled(w):
        return «2 * w + 0 * len("secret_word")»
    ---
    def spread(x):
        return «x.max() - x.min()»
    ---
    doubled(weights), spread(data), shifted(data)
    ---
    md: Why? Explain.
    ---
    md: «Because secret_reason.»
    ---
    last = «data.sum()»
"""
DATA = np.random.default_rng(1).normal(5, 2, 60).round(3)
MODULES = {"tools.py": "def shifted(x):\n    return «x - x.min() * len(['secret_module'])»"}


@pytest.fixture(scope="module")
def homework(tmp_path_factory, sandbox):
    files = {"data.txt": "\n".join(map(str, DATA))}
    return Imported(tmp_path_factory.mktemp("homework"), TEXT, sandbox, MODULES, files)


@pytest.fixture(scope="module")
def release(homework):
    write_release(homework.course, [], homework.folder / "release", "en")
    return homework.folder / "release"


def statuses(plan, path, sandbox):
    return {each.id: each.status for each in grade(plan, read_submission(path), sandbox).questions}


def test_a_release_has_the_blank_with_its_modules_and_data(homework, release):
    cells = nbformat.read(release / "hw/hw.en.ipynb", 4).cells
    assert [cell.source for cell in cells[1:-1]] == [cell.removeprefix("md: ") for cell in homework.blank]
    assert "write_data('hw')" in cells[0].source and 'grader.check("hw")' in cells[-1].source
    names = {path.name for path in (release / "hw").iterdir()}
    assert names == {"hw.en.ipynb", "hw.en.html", "hw.en.pdf", "tools.py", "data.txt"}


def test_the_added_cells_change_no_verdict(homework, release, sandbox):
    blank = statuses(homework.plan, release / "hw/hw.en.ipynb", sandbox)
    assert set(blank.values()) == {"missing"}
    set_up, *_, check = (cell.source for cell in nbformat.read(release / "hw/hw.en.ipynb", 4).cells)
    checked_often = [set_up, *(each for cell in homework.solved for each in (cell, check))]
    assert homework.losses(cells=checked_often) == homework.losses()
    assert set(homework.losses().values()) == {"manual"}


def test_no_file_of_a_release_holds_an_answer(release):
    with zipfile.ZipFile(release / PACK) as pack:
        contents = [*map(pack.read, pack.namelist())]
    contents += [
        path.read_bytes() for path in release.rglob("*") if path.suffix in (".html", ".ipynb", ".py")
    ]
    numbers = [DATA.mean(), DATA.std(), DATA.sum(), np.ptp(DATA), 20731 * 3]
    secrets = [b"secret_", b"20731", b"62193", pickle.dumps(DATA, 5)[:2] + b"\x95"]
    secrets += [np.array(number, order).tobytes() for number in numbers for order in ("<f8", ">f8")]
    assert [secret for secret in secrets if any(secret in content for content in contents)] == []


def test_no_public_call_is_a_multiple_of_an_answer(release):
    calls = {
        q.id: task_for(q).key.calls for q in Pack(release / PACK).plan("hw").questions if q.kind == "task"
    }
    assert calls["doubled"] == []  # each of its calls has `weights`, times a known factor
    assert calls["spread"] and all(isinstance(call.packed, dict) for call in calls["spread"])


class Planted:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("is_confined", [True, False])
def test_a_packs_pickles_are_loaded_only_in_a_confined_child(homework, is_confined, tmp_path, sandbox):
    planted = Stored(pickle.dumps(Planted(tmp_path / "escaped")))
    stored = dict.fromkeys(homework.plan.homework.stored, planted)
    plan = structs.replace(
        homework.plan, public=True, homework=structs.replace(homework.plan.homework, stored=stored)
    )
    sent = []

    class Watched:
        def __init__(self, session):
            self.session, self.confined = session, is_confined and session.confined

        def ask(self, probes, seconds):
            sent.append(repr(planted.content) in repr(probes))
            return self.session.ask(probes, seconds)

        def __getattr__(self, name):
            return getattr(self.session, name)

    class Runner:
        def session(self, *args, **options):
            return Watched(sandbox.session(*args, **options))

    solved = read_submission(homework.course.solved_path("hw"))
    assert grade(plan, solved, Runner(), only=["last"]).score == 1
    assert any(sent) == (is_confined and not sandbox.missing_protections)
    assert not (tmp_path / "escaped").exists()


def test_start_writes_the_notebook_and_keeps_the_students_module(homework, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tools.py").write_text("mine")
    assert run_here("start", "hw", "--course", homework.course.path).exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {"hw.ipynb", "tools.py", "data.txt"}
    assert (tmp_path / "tools.py").read_text() == "mine"


def test_a_handout_shows_the_notebook_and_only_the_solutions_show_the_answers(homework, monkeypatch):
    monkeypatch.delattr("grader.course.notebooks.recorded")  # the solution is not run for a handout
    plan = homework.course.plan_to_read("hw")
    blank, solved = (Handouts("en", solutions=each).html([plan]) for each in (False, True))
    assert "Why? Explain." in blank and "tools.py" in blank and "&lt;b&gt;" not in blank
    assert "secret_" not in blank + Handouts("en").notebook(plan)
    assert all(f"secret_{word}" in solved for word in ("comment", "word", "reason", "module"))


def test_verify_passes_an_imported_spec_and_finds_a_wrong_solution(homework, sandbox):
    def faults(part):
        return [each.problem for each in examine(homework.course, "hw", Effort(1, 5), part, sandbox).faults]

    assert [faults(part) for part in ("compile", "mutants", "seeds", "texts")] == [[]] * 4
    other = homework.course.solved_path("hw").with_name("right_other.ipynb")
    write_notebook(other, changed(homework.solved, ["data.sum()", "data.prod()"]))
    [fault] = faults("answers")
    assert "right_other.ipynb loses marks" in fault and "last" in fault


def test_the_bundled_homework_has_each_language_alone_on_its_page():
    plan = CourseFolder(ROOT).plan_to_read("hw_bicycles", public=True)
    english, hebrew = (Handouts(lang).html([plan]) for lang in ("en", "he"))
    assert "two bands" in english and "בשני פסים" not in english
    assert "בשני פסים" in hebrew and "two bands" not in hebrew
    nbformat.validate(json.loads(Handouts("he").notebook(plan, "import os")))


def test_a_solution_that_lacks_a_library_says_which(tmp_path, sandbox):
    with pytest.raises(Exception, match="pip install pytorch-lightning"):
        Imported(tmp_path, "import pytorch_lightning as pl\n---\nx = «pl.__name__»", sandbox)


@pytest.mark.parametrize(("length", "shown"), [(30, [8]), (60, [8, 14]), (100, [8, 14]), (300, [8, 14, 22])])
def test_a_public_call_shows_only_a_small_share_of_a_long_answer(length, shown, tmp_path, sandbox):
    text = f"""
    import numpy as np
    roots = «np.sqrt(np.arange(2, {length} + 2))»
    ---
    def spread(x):
        return «x.max() - x.mean()»
    print(roots, spread(roots))
    """
    plan = Imported(tmp_path, text, sandbox).course.plan("hw", sandbox=sandbox, public=True)
    calls = task_for(plan.questions[1]).key.calls
    assert [len(args[0]) for call in calls for _, args, _ in call.packed["steps"]] == shown


def test_the_wrong_line_is_named_on_a_small_data_set(tmp_path, sandbox):
    text = """
    import numpy as np
    roots = «np.sqrt(np.arange(2, 62))»
    ---
    def spread(x):
        «middle = np.mean(x)»
        return np.sqrt(x.max() + middle)
    print(roots, spread(roots))
    """
    feedback = Imported(tmp_path, text, sandbox).grade("np.mean", "np.sum", locate=True)["spread"].feedback
    assert [note.params["line"] for note in feedback if "line" in note.params] == [2]
