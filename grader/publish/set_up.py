"""The cells that get a released notebook going where nothing is installed, as in Colab."""

from grader.publish.wheel import WHEEL
from grader.records.plan import Plan
from grader.render.words.messages import Catalogue


def set_up_code(plan: Plan, catalogue: Catalogue, url: str) -> str:
    """Where the grader is installed, as it is when the notebook is graded, this does next to nothing."""
    if url:
        install = [f"%pip install -q {url}/{WHEEL}"]
    else:
        request = catalogue.say("publish.upload", wheel=WHEEL).replace("\u200e", "")
        install = [
            f"wheel = {WHEEL!r}",
            "if os.path.exists(f'../{wheel}'):",
            "    wheel = f'../{wheel}'",
            "elif not os.path.exists(wheel):",
            "    from google.colab import files",
            f"    print({request!r})",
            "    [os.replace(name, wheel) for name in files.upload() if name.endswith('.whl')]",
            "%pip install -q {wheel}",
        ]
    lines = [
        "import importlib.util, os",
        "",
        "if not importlib.util.find_spec('grader'):",
        *(f"    {line}" for line in install),
        "    importlib.invalidate_caches()",
    ]
    if plan.files and (plan.student or not plan.variants):  # the example's data are nobody's
        arguments = ", ".join(map(repr, filter(None, (plan.exercise, plan.student))))
        lines += ["", "from grader.notebook import write_data", f"write_data({arguments})"]
    return "\n".join(lines)


def request_code(plan: Plan, catalogue: Catalogue, url: str) -> str:
    """Where each student has their own data: the cell that makes their notebook."""
    arguments = f"{plan.exercise!r}, student_id, lang={catalogue.language!r}" + f", url={url!r}" * bool(url)
    return f'student_id = ""\n\nfrom grader.notebook import write_own\nwrite_own({arguments})'
