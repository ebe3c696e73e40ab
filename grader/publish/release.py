"""All that students get. It is made from the pack alone, so it can hold nothing that the pack does not."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from grader.course import PACK_SUFFIX, Course
from grader.course.pack import Pack, write_pack
from grader.publish.folder import listed, replace_files
from grader.publish.set_up import request_code, set_up_code
from grader.publish.wheel import WHEEL, make_wheel
from grader.records.plan import Plan
from grader.render.handout import Handouts, WrittenFiles
from grader.render.markup.pages import Pages
from grader.render.markup.pdf import require_pdf
from grader.render.starter import starter_source
from grader.render.words.messages import Catalogue, languages_of
from grader.sandbox import Sandbox
from grader.support.errors import InputError

PACK = f"course{PACK_SUFFIX}"
INDEX = "index.html"


class Listing(Struct, frozen=True):
    """An exercise on the index page. Paths are from the release's root."""

    plan: Plan
    page: str
    starter: str
    pdfs: dict[str, str]  # by language
    notebooks: dict[str, str]
    data: dict[str, str]  # by the file's name


def make_pack(course: Course, exercises: Sequence[str]) -> bytes:
    """Of these exercises, or of all."""
    names = course.resolve_all(exercises) or course.names()
    if not names:
        raise InputError(f"{course.path} has no exercises yet. Add one with `grade new`.")
    with tempfile.TemporaryDirectory() as scratch, Sandbox() as sandbox:
        write_pack(course, names, Path(scratch, PACK), sandbox)
        return Path(scratch, PACK).read_bytes()


def refuse_course_folder(course: Course, folder: Path) -> None:
    source, target = course.path.resolve(), folder.resolve()
    private = (source / "exercises", source / "solutions", source / "templates")
    if source.is_dir() and (source.is_relative_to(target) or any(map(target.is_relative_to, private))):
        raise InputError(
            f"{folder} goes to students, so it must not hold the course's files. Give another --out."
        )


def write_release(
    course: Course, exercises: Sequence[str], folder: Path, lang: str, url: str = ""
) -> WrittenFiles:
    """`url` is where the folder will be served, from which a notebook then fetches the grader."""
    refuse_course_folder(course, folder)
    if url and not re.fullmatch(r"https?://[^\s?#]+", url):
        raise InputError(f"--url is the address of the folder, such as https://example.org/hw1, not {url!r}")
    url = quote(url.rstrip("/"), safe=":/%")  # it goes into a command
    warnings = []
    if course.practice:
        warnings.append("this is a practice course, so students can read the typed answers from its pack")
    try:
        require_pdf()
        has_pdf = True
    except InputError as error:
        has_pdf = False
        warnings.append(f"the release has no PDF handouts: {error}")

    with tempfile.TemporaryDirectory() as name:
        draft, content = Path(name), make_pack(course, exercises)
        (draft / PACK).write_bytes(content)
        (draft / WHEEL).write_bytes(make_wheel(content))
        warnings += _draft(Pack(draft / PACK), draft, lang, has_pdf, url)
        paths = sorted(path for path in draft.rglob("*") if path.is_file())
        files = {path.relative_to(draft).as_posix(): path.read_bytes() for path in paths}
    if others := replace_files(folder, files):
        warnings.append(
            f"{folder} also holds files of yours, which students may get with it: {listed(others)}"
        )
    return WrittenFiles([folder / name for name in files], list(dict.fromkeys(warnings)))


def _draft(pack: Pack, draft: Path, lang: str, has_pdf: bool, url: str) -> list[str]:
    """Gives the warnings. A page switches between two languages; paper and notebooks come in each."""
    handouts = {each: Handouts(each, pack.theme, index=f"../{INDEX}") for each in (lang, *languages_of(lang))}
    warnings, listings = [], []
    for name in pack.names():
        plan, folder = pack.plan(name), draft / name
        # Where each student has their own data, a starter with the example's would lead to wrong answers.
        formats = ["pdf"] * has_pdf + ["ipynb"] * (not plan.variants)
        warnings += handouts[lang].write([plan], ["html"], folder).warnings
        for language in languages_of(lang):
            catalogue = Catalogue(language, pack.theme)
            prelude = set_up_code(plan, catalogue, url)
            warnings += handouts[language].write([plan], formats, folder, prelude=prelude).warnings
            if plan.variants:
                notebook = handouts[language].request_notebook(
                    plan, prelude, request_code(plan, catalogue, url)
                )
                (folder / f"{name}.{language}.ipynb").write_bytes(notebook.encode())
        if not (plan.variants or plan.homework):
            (folder / f"{name}.py").write_bytes(starter_source(plan, lang, pack.theme).encode())
        stems = {language: f"{name}/{name}.{language}" for language in languages_of(lang)}
        listing = Listing(
            plan,
            page=f"{name}/{name}.{lang}.html",
            starter=f"{name}/{name}.py",
            pdfs={language: f"{stem}.pdf" for language, stem in stems.items() if has_pdf},
            notebooks={language: f"{stem}.ipynb" for language, stem in stems.items()},
            data={file: f"{name}/{file}" for file in plan.given_files},
        )
        listings.append(listing)
    names = {
        language: Catalogue(language, pack.theme).say("report.language_name")
        for language in languages_of(lang)
    }
    page = Pages(lang, pack.theme).render(
        "html/index.html",
        listings=listings,
        language_names=names,
        wheel=WHEEL,
        pack=PACK,
        url=url,
        index=INDEX,
    )
    (draft / INDEX).write_bytes(page.encode())
    return warnings
