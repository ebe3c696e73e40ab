"""An instructor's own notebook as students get it: a cell on top that sets up, and one at the end that checks."""

import json
from typing import Any

from grader.records.plan import Plan
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of


def released_notebook(
    plan: Plan, lang: str, theme: Theme | None = None, prelude: str = "", *, solved: bool = False
) -> str:
    """No Markdown is added, as it could be taken for a written answer. `homework.grouping` knows both cells."""
    assert plan.homework
    content = plan.homework.solved_notebook if solved else plan.homework.notebook
    notebook = json.loads(content.decode("utf-8-sig", "replace"), strict=False)

    def cell(name: str, message: str, code: str) -> dict[str, Any]:
        comments = [f"# {Catalogue(each, theme).say(message)}" for each in languages_of(lang)]
        source = "\n".join([*comments, code]).splitlines(keepends=True)
        identity = {"id": f"grader-{name}"} if notebook.get("nbformat_minor", 0) >= 5 else {}
        empty: dict[str, Any] = {"execution_count": None, "metadata": {}, "outputs": []}
        return {"cell_type": "code", **identity, **empty, "source": source}

    language = "" if lang == "en" else f', lang="{lang}"'
    added = [cell("set-up", "handout.run_first", prelude)] if prelude else []
    check = cell(
        "check", "handout.run_to_check", f'import grader\n\ngrader.check("{plan.exercise}"{language})'
    )
    # A blank that came from an earlier release has both cells already.
    own = [each for each in notebook["cells"] if each.get("id") not in ("grader-set-up", "grader-check")]
    notebook["cells"] = [*added, *own, check]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace").decode()
