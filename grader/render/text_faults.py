"""What would print badly: texts that lack a language, and formulas that cannot be typeset."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from grader.records.notes import LANGUAGES, Text
from grader.records.plan import Plan, Question
from grader.records.theme import Theme
from grader.render.markup import document, to_typst
from grader.render.markup.document import Node
from grader.render.markup.pdf import TypesettingError, compile_pdf, require_pdf
from grader.render.words.mathml import BadLatex, parse_formula
from grader.render.words.messages import languages_of
from grader.support.errors import InputError
from grader.support.resources import TEMPLATES

_NAMES = {"en": "English", "he": "Hebrew"}
_STRAY_DOLLAR = re.compile(r"(?<!\d)\$(?!\d)")


def texts_of(plan: Plan) -> dict[str, Text]:
    """Every text that a handout may show, by its place, as in `ex: fit_lls.prompt`."""
    return {f"{plan.exercise}: {place.lstrip('.')}": text for place, text in _texts(plan, "") if text}


def _texts(value: object, place: str) -> Iterator[tuple[str, Text]]:
    if isinstance(value, Text):
        yield place, value
    elif isinstance(value, Struct | dict):
        for name, part in (asdict(value) if isinstance(value, Struct) else value).items():
            yield from _texts(part, f"{place}.{name}")
    elif isinstance(value, tuple):
        for number, part in enumerate(value, 1):
            yield from _texts(part, part.id if isinstance(part, Question) else f"{place}.{number}")


def missing_translations(texts: Mapping[str, Text], lang: str = "both") -> list[str]:
    """A text of formulas, numbers and code alone needs no translation."""
    return [
        f"{place} has no {_NAMES[language]} text, so the other language is shown"
        for place, text in texts.items()
        for language in languages_of(lang)
        if not getattr(text, language) and document.has_words(text.get(language))
    ]


def formula_faults(texts: Mapping[str, Text], *, pdf: bool = True) -> list[str]:
    """Why a formula would not show in HTML or, with `pdf` and where that extra is installed, in a PDF."""
    faults = []
    readable: dict[Node, str] = {}
    for place, text in texts.items():
        for language in LANGUAGES:
            markdown, where = getattr(text, language), f"{place} ({language})"
            for node in document.walk(document.parse(markdown)):
                if node.tag in ("math", "display"):
                    try:
                        parse_formula(node.text, node.tag == "display")
                        readable.setdefault(node, where)
                    except BadLatex as error:
                        faults.append(f"{where}: ${node.text}$ cannot be typeset: {error}")
                elif node.tag == "text" and _STRAY_DOLLAR.search(node.text) and "\\$" not in markdown:
                    faults.append(
                        f"{where}: a $ in {node.text.strip()!r} opens no formula. Leave no space just inside "
                        "$…$, write \\vert for | in a table, and \\$ for a dollar sign"
                    )
    if pdf and readable and _can_make_pdf() and _typesetting_fault(readable):
        found = ((node, where, _typesetting_fault([node])) for node, where in readable.items())
        faults += [f"{where}: ${node.text}$: {fault}" for node, where, fault in found if fault]
    return faults


def _can_make_pdf() -> bool:
    try:
        require_pdf()
    except InputError:
        return False
    return True


def _typesetting_fault(formulas: Iterable[Node]) -> str:
    style = (TEMPLATES / "pdf" / "style.typ").read_text(encoding="utf-8")
    body = to_typst.write(tuple(Node("p", children=(formula,)) for formula in formulas))
    try:
        return "; ".join(compile_pdf(f"{style}\n{body}", Theme())[1])
    except TypesettingError as error:
        return str(error)
