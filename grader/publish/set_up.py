"""The cells that get a released notebook going where nothing is installed, as in Colab."""

from grader.publish.wheel import WHEEL
from grader.records.plan import Plan
from grader.render.words.messages import Catalogue


def printed(catalogue: Catalogue, key: str, **params: str) -> str:
    """A message for a cell's plain output, where Hebrew runs from the right only inside these marks."""
    words = catalogue.say(key, **params).replace("\u200e", "")
    return f"\u2067{words}\u2069" if catalogue.language == "he" else words


def set_up_code(plan: Plan, catalogue: Catalogue, url: str) -> str:
    """Where the grader is installed, as it is when the notebook is graded, this does next to nothing."""

    def words(key: str) -> str:
        return repr(printed(catalogue, key, wheel=WHEEL))

    if url:
        install = [f"%pip install -q {url}/{WHEEL}"]
    else:
        install = [
            f"wheel = {WHEEL!r}",
            "places = [os.path.join(folder, wheel) for folder in ('.', '..', os.path.expanduser('~/Downloads'))]",
            "if 'google.colab' in sys.modules and not any(map(os.path.exists, places)):",
            "    from google.colab import files",
            f"    print({words('publish.upload')})",
            "    [os.replace(name, wheel) for name in files.upload() if name.endswith('.whl')]",
            "wheel = next(filter(os.path.exists, places), None)",
            "if not wheel:",
            f"    raise UsageError({words('publish.no_wheel')})",
            '%pip install -q "{wheel}"',
        ]
    lines = [
        "import importlib.util, os, sys",
        "",
        "if not importlib.util.find_spec('grader'):",
        "    from IPython.core.error import UsageError",  # which IPython shows without a traceback
        *(f"    {line}" for line in install),
        "    importlib.invalidate_caches()",
        "    if not importlib.util.find_spec('grader'):",
        f"        raise UsageError({words('publish.not_installed')})",
    ]
    if plan.given_files and (plan.student or not plan.variants):  # the example's data are nobody's
        arguments = ", ".join(map(repr, filter(None, (plan.exercise, plan.student))))
        lines += ["", "from grader.notebook import write_data", f"write_data({arguments})"]
    return "\n".join(lines)


def request_code(plan: Plan, catalogue: Catalogue, url: str) -> str:
    """Where each student has their own data: the cell that makes their notebook."""
    arguments = f"{plan.exercise!r}, student_id, lang={catalogue.language!r}" + f", url={url!r}" * bool(url)
    return f'student_id = ""\n\nfrom grader.notebook import write_own\nwrite_own({arguments})'
