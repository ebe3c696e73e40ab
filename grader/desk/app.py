"""The marking page's addresses."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, TypeVar
from wsgiref.types import WSGIApplication

import flask
import msgspec
from flask import abort, g, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException

from grader.desk import guard
from grader.desk.answers import ClassSnapshot, answer_of
from grader.desk.marking import MAX_COMMENT, RefusedError, SeenAnswer, give_mark
from grader.desk.questions import KeptComments, QuestionRef
from grader.desk.views import View, place_after
from grader.gradebook.records import Mark
from grader.gradebook.store import Gradebook
from grader.records.notes import LANGUAGES, Language
from grader.render.markup.pages import Pages
from grader.render.report import Reports
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError
from grader.support.resources import TEMPLATES

MAX_REQUEST_BYTES = 8 << 20
T = TypeVar("T")


class Settings(Struct, frozen=True):
    folder: Path
    token: str
    author: str
    language: Language
    hide_names: bool = False  # for good; otherwise each tab may choose


class _Marking(Struct, frozen=True):
    seen: Annotated[list[SeenAnswer], Meta(min_length=1)]  # by pseudonym
    score: float | None
    comment: str = ""
    reason: str = ""
    criteria: tuple[int, ...] = ()


class _Reusable(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_COMMENT, pattern=r"\S")]
    keep: bool


def make_app(settings: Settings, on_change: Callable[[], None] = lambda: None) -> WSGIApplication:
    app, desk = flask.Flask(__name__, static_folder=None), _Desk(settings, on_change)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.before_request(desk.open)
    app.after_request(desk.protect)
    app.teardown_request(desk.close)
    app.register_error_handler(InputError, desk.refuse)
    app.register_error_handler(HTTPException, desk.refuse)
    app.get("/")(desk.overview)
    app.get("/desk.js")(desk.script)
    app.get("/students")(desk.students)
    app.get("/students/<pseudonym>")(desk.student)
    app.get("/questions/<exercise>/<question>")(desk.question)
    app.post("/questions/<exercise>/<question>/mark")(desk.mark)
    app.post("/questions/<exercise>/<question>/comments")(desk.comments)
    return guard.guarded(app, settings.token)


class _Desk:
    def __init__(self, settings: Settings, on_change: Callable[[], None]) -> None:
        self._settings, self._on_change, self._lock = settings, on_change, Lock()
        with Gradebook(settings.folder) as book:
            self._snapshot, self._theme = ClassSnapshot(book), book.assignment().theme
        self._pages = cache(lambda language: Pages(language, self._theme))
        self._reports = cache(lambda language: Reports(language, self._theme))
        frame = self._pages(settings.language).render("html/desk.html", policy="", url=None)
        self._policy = guard.content_policy(frame)

    # Around each request

    def open(self) -> None:
        g.book = Gradebook(self._settings.folder)
        with self._lock:
            if not self._snapshot.is_current(g.book):
                self._snapshot = ClassSnapshot(g.book)
            g.view = View(g.book, self._snapshot, self._settings.hide_names or "anonymous" in request.args)

    def close(self, _error: BaseException | None) -> None:
        if book := g.pop("book", None):
            book.close()

    def protect(self, response: flask.Response) -> flask.Response:
        response.headers.update(guard.HEADERS)
        response.headers["Content-Security-Policy"] = f"{self._policy}; frame-ancestors 'none'"
        return response

    def refuse(self, error: Exception) -> ResponseReturnValue:
        say = Catalogue(self._language, self._theme).say
        if isinstance(error, HTTPException):
            status = error.code or 500
            message = say("desk.not_found") if status == 404 else f"{error.name}: {error.description}"
        else:
            status, message = 503, str(error)
        if request.method == "POST":
            return {"message": message, "cause": "other"}, status
        return self._render("desk_error", problem=message), status

    @property
    def _language(self) -> Language:
        return next((each for each in LANGUAGES if each == request.args.get("lang")), self._settings.language)

    @property
    def _view(self) -> View:
        view: View = g.view
        return view

    def _url(self, endpoint: str = "", **values: Any) -> str:
        """Another page, in this one's language and with names as hidden. Without `endpoint`, this page."""
        kept: dict[str, Any] = {name: request.args.get(name) for name in ("lang", "anonymous")}
        if not endpoint:
            names = ("at", "apart", "exercise", "question", "page")
            kept |= {name: request.args.get(name) for name in names} | (request.view_args or {})
            endpoint = request.endpoint or "overview"
        return flask.url_for(endpoint, **(kept | values))

    def _render(self, template: str, **context: Any) -> str:
        return self._pages(self._language).render(
            f"html/{template}.html",
            policy=self._policy,
            url=self._url,
            anonymous="anonymous" in request.args,
            may_show_names=not self._settings.hide_names,
            unfinished="book" in g and g.book.assignment().unfinished,
            **context,
        )

    def _question_ref(self, exercise: str, question: str) -> QuestionRef:
        if QuestionRef(exercise, question) not in self._view.snapshot.questions:
            abort(404)
        return QuestionRef(exercise, question)

    def _student(self, pseudonym: str) -> str:
        return self._view.snapshot.by_pseudonym.get(pseudonym) or abort(404)

    # Pages

    def script(self) -> ResponseReturnValue:
        return flask.Response((TEMPLATES / "html/desk.js").read_bytes(), mimetype="text/javascript")

    def overview(self) -> str:
        return self._render("desk_overview", **self._view.overview())

    def students(self) -> str:
        search, page = request.args.get("search", "")[:200], request.args.get("page", 1, int)
        return self._render("desk_students", **self._view.students(search, page))

    def student(self, pseudonym: str) -> str:
        exercise, question = request.args.get("exercise", ""), request.args.get("question")
        ref = self._question_ref(exercise, question) if question else None
        context = self._view.student(self._student(pseudonym), ref, self._reports(self._language))
        return self._render("desk_student", **context)

    def question(self, exercise: str, question: str) -> ResponseReturnValue:
        view, ref, apart = self._view, self._question_ref(exercise, question), "apart" in request.args
        groups = view.snapshot.groups(view.snapshot.answers(view.book, ref), apart)
        if not groups:
            return flask.redirect(self._url("students"))
        student = view.snapshot.by_pseudonym.get(request.args.get("at", ""))
        place = place_after(groups, student, request.args.get("move", ""))
        if student is None or "move" in request.args:  # so that a reload stays with the answer
            return flask.redirect(self._url(at=view.snapshot.pseudonyms[groups[place][0].student]))
        return self._render("desk_question", apart=apart, **view.question(ref, groups, place))

    # Changes

    def mark(self, exercise: str, question: str) -> ResponseReturnValue:
        view, ref, given = self._view, self._question_ref(exercise, question), _body(_Marking)
        saw = [replace(each, student=self._student(each.student)) for each in given.seen]
        mark = Mark(given.score, given.comment, given.reason, given.criteria)
        asked = view.snapshot.questions[ref]
        try:
            saw = give_mark(view.book, ref, asked, saw, mark, self._settings.author)
        except RefusedError as error:
            reply = self._refusal(error)
            if error.note.variant == "conflict":  # with these, the marker may overwrite knowingly
                now = (answer_of(view.book, each.student, ref, asked.points) for each in saw)
                reply["seen"] = self._public(
                    [replace(a, revision=b.revision) for a, b in zip(saw, now, strict=True)]
                )
            return reply, 409 if error.note.variant in ("conflict", "answer") else 422
        self._on_change()
        return {"seen": self._public(saw)}

    def comments(self, exercise: str, question: str) -> ResponseReturnValue:
        ref, given = self._question_ref(exercise, question), _body(_Reusable)
        text, kept = " ".join(given.text.split()), KeptComments(self._view.book, ref)
        if not given.keep:
            kept.drop(text)
        elif not kept.keep(text):
            return self._refusal(RefusedError("full")), 422
        return {}

    def _refusal(self, error: RefusedError) -> dict[str, Any]:
        return {
            "cause": error.note.variant,
            "message": Catalogue(self._language, self._theme).say(error.note),
        }

    def _public(self, saw: list[SeenAnswer]) -> Any:
        pseudonyms = self._view.snapshot.pseudonyms
        return msgspec.to_builtins([replace(each, student=pseudonyms[each.student]) for each in saw])


def _body(kind: type[T]) -> T:
    if not request.is_json:
        abort(415)
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, str(error))
