import functools
import http.server
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import nbformat
import pytest
from jupyter_client import KernelManager

import grader
from grader.course import CourseFolder
from grader.engine import grade
from grader.publish.release import write_release
from grader.publish.wheel import WHEEL
from grader.submission import from_source, read_submission
from grader.support.errors import InputError
from tests.conftest import ROOT
from tests.in_process import run_here
from tests.publish.graded import PIP, bare_environment, write_course

pytestmark = pytest.mark.slow

REFERENCE = (ROOT / "solutions/ex2_2.py").read_text("utf-8")
SOLUTION = "def twice(x):\n    return 2 * x\nfour = 4"
QUICK = """
    title: Quick
    questions:
      twice: {prompt: Double it., function: twice(x), inputs: {x: vector(3)}, seconds: 0.2, forbid: [statistics]}
      four: {prompt: Double 2., from: twice(2)}
"""


class Kernel:
    def __init__(self, manager):
        self.manager, self.client = manager, manager.client()

    def run(self, *cells, status="ok", on_output=lambda message: None):
        """Gives the last cell's outputs. `status` is the last cell's too."""
        for cell in cells:
            messages = []

            def hear(message, messages=messages):
                messages.append(message)
                on_output(message)

            reply = self.client.execute_interactive(cell, output_hook=hear, timeout=120, stop_on_error=False)[
                "content"
            ]
        assert reply["status"] == status, reply
        self.count = reply["execution_count"]
        kinds = ("stream", "display_data", "execute_result")
        return [message["content"] for message in messages if message["msg_type"] in kinds]

    def report(self, *cells, exercise="ex"):
        [shown] = self.run(
            *cells, f"import grader\nresult = grader.check({exercise!r}, course=PACKS[{exercise!r}])"
        )
        return shown["data"]["text/plain"]

    def value(self, expression):
        return eval(self.run(expression)[0]["data"]["text/plain"])


@contextmanager
def started(folder, python=sys.executable, **variables):
    manager = KernelManager(transport="ipc", ip=str(folder / "k")) if os.name != "nt" else KernelManager()
    manager.kernel_spec.argv[0] = str(python)
    manager.start_kernel(cwd=folder, env=os.environ | variables | {"IPYTHONDIR": str(folder / "ipython")})
    kernel = Kernel(manager)
    try:
        kernel.client.start_channels()
        kernel.client.wait_for_ready(60)
        yield kernel
    finally:
        kernel.client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("quick"), practice=True)
    (root / "exercises/ex.yaml").write_text(QUICK)
    (root / "solutions/ex.py").write_text(SOLUTION)
    return root


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with started(tmp_path_factory.mktemp("k")) as kernel:
        yield kernel


@pytest.fixture
def kernel(running, quick):
    running.run("%reset -f", f"import numpy as np\nPACKS = { ({'ex': str(quick), 'ex2_2': str(ROOT)}) }")
    return running


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("", ""),
        ("np.mean((X @ theta - y) ** 2)", "np.sum((X @ theta - y) ** 2)"),
        ("np.linalg.lstsq(X, y)[0]", "X.T @ y"),
        ("2 * SIGMA**2", "2 * SIGMA"),
        ("return np.vander(x, 2, increasing=True)", "raise NotImplementedError"),
        ("cubic_is_unique = False", "cubic_is_unique = ..."),
        ("def phi_cubic", "def phi_cubick"),
    ],
)
def test_live_marks_are_the_files(right, wrong, kernel, course, sandbox):
    source = REFERENCE.replace(right, wrong)
    filed = grade(course.plan("ex2_2", public=True), from_source(source), sandbox)
    definitions, _, values = source.partition("theta_linear = ")
    cells = [
        definitions,
        *f"theta_linear = {values}".replace("\n  ", " ").replace(",\n]", "]").split("\n", 9),
    ]
    kernel.report(*cells, exercise="ex2_2")
    assert kernel.value("[q.score for q in result.questions]") == [q.score for q in filed.questions]


def test_the_report_is_shown_once_in_the_language_asked_for(kernel):
    [shown] = kernel.run(
        "four = 4", "import grader\ngrader.check('ex', lang='he', only='four', course=PACKS['ex'])"
    )
    page = shown["data"]["text/html"]
    assert page.lstrip().startswith('<div class="grader fragment" lang="he" dir="rtl">')
    assert "ציון: 1/1" in shown["data"]["text/plain"]


def test_follow_through_for_a_value_that_was_computed(kernel):
    kernel.report("def twice(x):\n    return 3 * x", "four = twice(2)")
    assert kernel.value("[(q.score, q.feedback[0].code) for q in result.questions]") == [
        (0, "scaled"),
        (1, "follow_through"),
    ]
    assert kernel.value("four, twice(1)") == (6, 3)


def test_a_traceback_names_each_cell_by_the_number_beside_it(kernel):
    kernel.run("def helper(x):\n    pass\n    return x[7]")
    first = kernel.count
    report = kernel.report("def twice(x):\n    return helper(x)")
    assert f"cell {first + 1}, line 2, in twice" in report
    assert f"cell {first}, line 3, in helper" in report and "return x[7]" in report


FORBIDDEN = "import statistics as s\ndef twice(x):\n    return 2 * x + 0 * s.mean([1])"
RIGHT = "def twice(x):\n    return 2 * x"


@pytest.mark.parametrize(
    ("cells", "status", "code"),
    [
        ([FORBIDDEN], "failed", "forbidden"),
        ([FORBIDDEN, RIGHT, RIGHT], "passed", None),
        ([RIGHT, "def twice(x:\n    return"], "passed", None),
        ([f"%%time\n{RIGHT}"], "passed", None),
        ([f"%%writefile mine.py\n{FORBIDDEN}", "from mine import twice"], "failed", "forbidden"),
        (["def twice(x):\n    pass"], "missing", "missing"),
        (["def twise(x):\n    return 2 * x"], "missing", "missing.similar"),
        ([f"1 / 0\n{RIGHT}"], "missing", "missing.cell_failed"),
        (["def twice(x):\n    return float(input())"], "error", "error.input"),
        (["def twice(x):\n    raise SystemExit"], "error", "error"),
        (["def twice(x):\n    return twice(x)"], "error", "error.recursion"),
        (["def twice(x):\n    while True:\n        print(x)"], "timeout", "timeout"),
        (
            ["def twice(x):\n    while True:\n        try: x + 1\n        except Exception: pass"],
            "timeout",
            "timeout",
        ),
        (["def twice(x):\n    import sympy\n    return 2 * x"], "passed", None),
    ],
)
def test_verdicts(cells, status, code, kernel):
    kernel.report(*cells)
    got, keys = kernel.value(
        "result.questions[0].status, [note.key for note in result.questions[0].feedback]"
    )
    assert got == status
    assert keys[0].startswith(code) if code else keys == []


def test_a_loop_that_stands_still_is_stopped_without_waiting_for_its_limit(kernel, make_course):
    spec = QUICK.replace("seconds: 0.2", "seconds: 120")
    patient = make_course(spec, SOLUTION)
    endless = "def twice(x):\n    i = total = 0\n    while i < len(x):\n        total += x[i]"
    kernel.report(f"PACKS['ex'] = {str(patient.path)!r}", endless)  # the test's own wait is shorter
    assert kernel.value("result.questions[0].status") == "timeout"


MEDDLING = """
import random, signal, sys, builtins
import matplotlib.pyplot as plt
data, calls, count, rng = np.zeros(3), [], 0, np.random.default_rng(1)
same = data
def twice(x, generator=rng):
    global count, fresh, data
    count, fresh = count + 1, 1
    data += np.random.rand() + random.random() + rng.random() + generator.random()
    calls.append(x)
    display(x)
    plt.figure()
    return 2 * x if same is data else None
def state():
    randoms = random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2], rng.bit_generator.state
    hooks = signal.getsignal(signal.SIGINT), sys.stdout, np.random.bit_generator.randbits
    return randoms, hooks, id(data), data.tolist(), list(calls), count, "fresh" in globals(), plt.get_fignums()
import grader
before = state()
result = grader.check("ex", course=PACKS["ex"])
is_same = state() == before
"""


def test_the_students_variables_and_random_state_are_left_alone(kernel):
    assert len(kernel.run(MEDDLING)) == 1
    assert kernel.value("is_same, result.questions[0].status") == (True, "passed")


def test_the_stop_button_stops_the_check_and_restores_the_variables(kernel):
    waiting = "import os, signal, time\nn = 0\ndef twice(x):\n    global n\n    n = 1\n"
    waiting += "    signal.raise_signal(signal.SIGINT)"
    kernel.run(waiting, "import grader\ngrader.check('ex', course=PACKS['ex'])", status="error")
    assert kernel.value("n") == 0


def test_outside_a_notebook_the_report_is_text(quick, tmp_path):
    script = tmp_path / "work.py"
    script.write_text(
        f"import grader\ndef twice(x):\n    return x[9]\nprint(grader.check('ex', course={str(quick)!r}))"
    )
    output = subprocess.check_output(
        [sys.executable, script], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252"
    )
    assert "line 3, in twice" in output and output.endswith("<ex: 0/2>\n")


def test_from_another_thread_and_with_the_public_plan_only(quick):
    results, names = [], {"total": lambda x: 0 if max(x) > 9000 else sum(x)}
    thread = threading.Thread(
        target=lambda: results.append(grader.check("sums", only="total", course=quick, namespace=names))
    )
    thread.start()
    thread.join()
    assert (results[0].score, results[0].public) == (2, True)


@pytest.mark.parametrize(
    ("exercise", "options", "message"),
    [
        ("ex2_22", {}, "Did you mean"),
        ("ex2_2", {"lang": "fr"}, "en, he or both"),
        ("ex2_2", {"only": "absent"}, "no question"),
        ("ex2_2_personal", {}, "student_id"),
    ],
)
def test_wrong_usage(exercise, options, message):
    with pytest.raises(InputError, match=message):
        grader.check(exercise, course=ROOT, namespace={}, **options)


def test_personal_data_follows_the_id(course, tmp_path):
    x, y = course.plan("ex2_2_personal", student="17").datasets["D"].columns.values()
    source = f"import numpy as np\nstudent_id = '17'\ntheta_linear = np.polyfit({x.tolist()}, {y.tolist()}, 1)[::-1]"
    exec(source, names := {})
    assert grader.check("ex2_2_personal", course=ROOT, namespace=names).score == 3
    (tmp_path / "work.py").write_text(source)
    command = "ex2_2_personal", tmp_path / "work.py", "--only", "theta_linear"
    assert [run_here(*command, *more).exit_code for more in ([], ["--student", "18"])] == [0, 1]


def test_a_released_notebook_makes_the_students_own(course, running, tmp_path):
    write_release(course, ["ex2_2_personal"], tmp_path, "he")
    folder = tmp_path / "ex2_2_personal"

    def code_of(name):
        notebook = nbformat.read(folder / name, 4)
        nbformat.validate(notebook)
        return [cell.source for cell in notebook.cells if cell.cell_type == "code"]

    set_up, request = code_of("ex2_2_personal.he.ipynb")
    running.run("%reset -f", f"import os\nos.chdir({str(folder)!r})", set_up, request, status="error")
    running.run(request.replace('""', '"017"'))
    running.run(*code_of("ex2_2_personal-017.ipynb"))
    own = course.plan("ex2_2_personal", student="17").datasets["D"].columns
    assert running.value("student_id, x.tolist(), y.tolist()") == (
        "017",
        own["x"].tolist(),
        own["y"].tolist(),
    )
    running.run("os.chdir(_dh[0])")


def test_inside_a_graded_submission_the_call_does_nothing(grade_source):
    calling = "    import grader, sys\n    assert grader.check('ex2_2') is None\n"
    calling += "    assert 'grader.engine' not in sys.modules\n"
    source = REFERENCE.replace("def fit_lls(X, y):\n", f"def fit_lls(X, y):\n{calling}")
    assert grade_source("ex2_2", source)["fit_lls"].status == "passed"


# Colab's upload saves the chosen file under the name that the browser gave it.
UPLOAD = """
import shutil
def upload():
    shutil.copy({wheel!r}, "grader (1).whl")
    return {{"grader (1).whl": b""}}
"""


@pytest.mark.parametrize("is_served", [False, True], ids=["uploaded", "served"])
def test_a_released_notebook_sets_itself_up_in_one_cell(is_served, quick, sandbox, tmp_path_factory):
    folder, release = tmp_path_factory.mktemp("colab"), tmp_path_factory.mktemp("served") / "שבוע;1"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=release.parent)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        if is_served:
            threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/שבוע;1/" * is_served
        write_release(CourseFolder(quick), ["sums"], release, "he", url)
        if not is_served:
            (folder / "google/colab").mkdir(parents=True)
            (folder / "google/colab/files.py").write_text(UPLOAD.format(wheel=str(release / WHEEL)))
        notebook = nbformat.read(release / "sums/sums.he.ipynb", 4)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        cells[1].source = "def total(x):\n    return np.sum(x)"
        cells[5].source = "computed = total(D['x'])"
        python = bare_environment(folder / "env") / "python"
        with started(folder, python, no_proxy="127.0.0.1", **PIP) as kernel:
            kernel.run("pass" if is_served else "import google.colab")  # as Colab's kernel has
            [shown] = kernel.run(*(cell.source for cell in cells))
            assert kernel.value("grader.__file__").startswith(str(folder))
    assert "ציון: 3/10" in shown["data"]["text/plain"]

    # The same notebook, handed in.
    nbformat.write(notebook, folder / "sums.ipynb")
    result = grade(CourseFolder(quick).plan("sums"), read_submission(folder / "sums.ipynb"), sandbox)
    assert (result.score, result.notes, result.output) == (3, (), "")


def test_the_wrong_line_is_shown_and_the_function_is_left_as_it_was(kernel):
    report = kernel.report("def twice(x):\n    y = x / 2\n    return y")
    assert "> 2 |     y = x / 2" in report and "# cell " in report
    assert kernel.value("twice(8)") == 4


@pytest.mark.parametrize("first", ["four = 4", "def twice(x):\n    return helper(x)"])
def test_a_cell_that_python_cannot_read_is_blamed_for_the_missing_name(first, kernel):
    name = "helper" if "helper" in first else "twice"
    kernel.run(first, f"def {name}(x)\n    return 2 * x", status="error")
    report = kernel.report()
    assert "Python cannot read line 1 of cell" in report and f"{name} is not defined" not in report
