"""A plan and a result that hold one of everything."""

import numpy as np
from msgspec import Raw

from grader.records.figures import Figure, Series
from grader.records.notes import Block, Note, Text
from grader.records.plan import Criterion, Dataset, Plan, Question
from grader.records.results import QuestionResult, Result

SECRET = "zqxsecret"
XS = np.linspace(-2, 5, 60).tolist()
DATA = Series("points", [-1, 2, 4], [2.5, 2, 1], Text("The sample", "המדגם"))
FIT = Figure(
    Text(r"Your predictor $h_\theta$ over the data.", r"החזאי שלכם $h_\theta$ על גבי המדגם."),
    (DATA, Series("line", XS, [2.3 - 0.29 * x for x in XS], Text(r"$h_\theta(x)$"))),
    Text("$x$"),
    Text("$y$"),
)
HISTOGRAM = Figure(
    Text("Durations of the rides.", "משכי הנסיעות."),
    (Series("bars", [0, 5, 10, 15, 20, 25], [120, 340, 260, 90, 30]),),
    Text("Duration (minutes)", "משך (דקות)"),
    Text("Rides", "נסיעות"),
)
RISK = r"$$\hat R(\theta)=\frac1N\sum_{i=1}^N\left(x_i^\top\theta-y_i\right)^2$$"
THETA = r"$$\theta^*=(X^\top X)^{-1}X^\top y=\frac1{38}\begin{bmatrix}88\\-11\end{bmatrix}$$"

PLAN = Plan(
    "lines",
    Text("Fitting a line", "התאמת ישר"),
    (
        Question(
            "risk",
            "function",
            2,
            Text("Return the empirical risk of `theta`.", "החזירו את הסיכון האמפירי של `theta`."),
            "def risk(X, y, theta):\n    ...",
            Raw(SECRET.encode()),
            signature="risk(X, y, theta)",
            example=">>> risk(np.eye(2), np.ones(2), np.zeros(2))\n1.0",
            section=Text("## Tools\nWrite these first.", "## כלים\nכתבו אותם תחילה."),
            forbid=("sklearn", "scipy.optimize"),
        ),
        Question(
            "theta",
            "value",
            2.5,
            Text(r"Find $\theta\in\mathbb{R}^2$.", r"מצאו את $\theta\in\mathbb{R}^2$."),
            "theta = ...",
            Raw(),
            decimals=3,
            solution=Text(
                f"By the normal equations,\n{THETA}\n{SECRET}", f"לפי המשוואות,\n{THETA}\n{SECRET}"
            ),
            solution_figures=(Figure(Text(SECRET, SECRET), (DATA,)),),
        ),
        Question(
            "shape",
            "choice",
            1,
            Text("What is the fit?", "מהי ההתאמה?"),
            "shape = ...",
            Raw(),
            options={"a": Text("A line", "ישר"), "b": Text("$x^2$")},
        ),
        Question(
            "why",
            "text",
            3,
            Text("Explain.", "הסבירו."),
            'why = ""',
            Raw(),
            rubric=(Criterion(3, Text(f"Names overfitting {SECRET}", f"מזכירים התאמת יתר {SECRET}")),),
        ),
    ),
    public=False,
    theory=Text(
        f"The **empirical risk** of $h(x)=x^\\top\\theta$ is\n{RISK}\nand we minimise it:\n\n"
        "- exactly, or\n- by steps.\n\n| Loss | Best |\n|---|---|\n| $\\ell_2$ | mean |",
        f"**הסיכון האמפירי** של $h(x)=x^\\top\\theta$ הוא\n{RISK}\nואותו ממזערים:\n\n"
        "- במדויק, או\n- בצעדים.\n\n| הפסד | מיטבי |\n|---|---|\n| $\\ell_2$ | ממוצע |",
    ),
    statement=Text(
        "The matrix has shape (100, 3), the slope is -0.25, and $a<b$ holds for `f(u, v)`.",
        "למטריצה יש צורה (100, 3) והשיפוע הוא -0.25 בערך, ומתקיים $a<b$ עבור `f(u, v)` תמיד.",
    ),
    figures=(FIT, HISTOGRAM),
    datasets={
        "D": Dataset({"x": np.array([-1.0, 2, 4]), "y": np.array([2.5, 2, 1])}),
        "rides": Dataset(
            {"X": np.arange(200).reshape(100, 2) / 7, "duration": np.arange(100)},
            Text("Taxi rides", "נסיעות במונית"),
            synthetic=True,
            file="rides.csv",
        ),
    },
    setup="import numpy as np\n\nx = np.array([-1, 2, 4])\ny = np.array([2.5, 2, 1])",
    files={"rides.csv": b"duration\n1\n"},
    reference=f"""import numpy as np

x = np.array([-1, 2, 4])
y = np.array([2.5, 2, 1])


def design(x):
    return np.column_stack([np.ones(len(x)), x])


def risk(X, y, theta):
    return np.mean((X @ theta - y) ** 2)


# {SECRET}
theta = np.linalg.lstsq(design(x), y)[0]
shape = "a"
why = "It overfits."
""",
)

HALF = Note(
    "known",
    hint=Text(r"Divide by $N$, not by $2N$.", r"חלקו ב־$N$ ולא ב־$2N$."),
    blocks=(
        Block("code", "risk(np.eye(2), np.ones(2), np.zeros(2))", "handout.example"),
        Block("math", "1/(2N)", latex=r"\frac{1}{2N}"),
    ),
)
RESULT = Result(
    "lines",
    2.5,
    8.5,
    (
        QuestionResult("risk", "failed", 0, 2, (HALF,), figure=FIT),
        QuestionResult("theta", "passed", 2.5, 2.5, answer="[2.316, -0.289]", figure=FIT),
        QuestionResult("shape", "missing", 0, 1),
        QuestionResult("why", "manual", 0, 3, answer="כי המודל עשיר מדי (N = 3)."),
    ),
    submission="lines.py",
    output="printed line\n",
    public=True,
)
