"""The marking page's addresses."""

import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, TypeVar
from urllib.parse import quote, unquote
from wsgiref.types import WSGIApplication

import flask
import msgspec
from flask import abort, g, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException

from grader.desk import guard
from grader.desk.answers import ClassSnapshot
from grader.desk.markers import MAX_NAME, Marker, Seats
from grader.desk.marking import MAX_COMMENT, ConflictError, RefusedError, SeenAnswer, give_mark, seen
from grader.desk.questions import KeptComments, QuestionRef
from grader.desk.views import View, place_after
from grader.gradebook import decisions
from grader.gradebook.records import Mark, digest
from grader.gradebook.store import Gradebook
from grader.records.notes import LANGUAGES, Language
from grader.render.markup.pages import Pages
from grader.render.report import Reports
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError
from grader.support.printable import printable
from grader.support.resources import TEMPLATES

MAX_REQUEST_BYTES = 8 << 20
T = TypeVar("T")


class Settings(Struct, frozen=True):
    folder: Path
    token: str
    author: str  # until a marker gives their own name
    language: Language
    hide_names: bool = False  # for good; otherwise each tab may choose

    @property
    def server(self) -> str:
        """Tells this run from others on the same gradebook, and does not give the token away."""
        return digest(self.token.encode())[:8]


class _Marking(Struct, frozen=True):
    seen: Annotated[list[SeenAnswer], Meta(min_length=1)]  # by pseudonym
    score: float | None
    comment: str = ""
    reason: str = ""
    criteria: tuple[int, ...] = ()


class _Reusable(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_COMMENT, pattern=r"\S")]
    keep: bool


class _Name(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]


class _Choice(Struct, frozen=True):
    attempt: int | None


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
    app.post("/students/<pseudonym>/<exercise>/choice")(desk.choose)
    app.post("/name")(desk.name)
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
        name = " ".join(printable(unquote(request.cookies.get("name", ""))).split())[:MAX_NAME]
        g.browser = request.cookies.get("browser", "")[:32] or secrets.token_hex(8)
        g.marker = Marker(self._settings.server, g.browser, name or self._settings.author)
        g.book = Gradebook(self._settings.folder)
        g.seats = Seats(g.book, g.marker)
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
        if "browser" in g and "browser" not in request.cookies:
            _remember(response, "browser", g.browser)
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
            marker=g.marker.name,
            is_name_taken="seats" in g and g.seats.is_name_taken(),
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
        g.seats.leave()
        return self._render("desk_overview", others=g.seats.others(), **self._view.overview())

    def students(self) -> str:
        search, page = request.args.get("search", "")[:200], request.args.get("page", 1, int)
        g.seats.leave()
        return self._render("desk_students", **self._view.students(search, page))

    def student(self, pseudonym: str) -> str:
        exercise, question = request.args.get("exercise", ""), request.args.get("question")
        ref = self._question_ref(exercise, question) if question else None
        student = self._student(pseudonym)
        context = self._view.student(student, ref, self._reports(self._language))
        held_by = g.seats.take(context["form"]["ref"], [student])
        return self._render("desk_student", held_by=held_by, **context)

    def question(self, exercise: str, question: str) -> ResponseReturnValue:
        view, ref, apart = self._view, self._question_ref(exercise, question), "apart" in request.args
        student = view.snapshot.by_pseudonym.get(request.args.get("at", ""))
        with view.book.transaction():  # so that two who move at once see each other
            groups = view.snapshot.groups(view.snapshot.answers(view.book, ref), apart)
            if not groups:
                return flask.redirect(self._url("students"))
            place = place_after(groups, student, request.args.get("move", ""), g.seats.taken(ref))
            if place is None:
                return flask.redirect(self._url("overview"))
            members = [each.student for each in groups[place]]
            held_by = g.seats.take(ref, members)
        if student not in members or "move" in request.args:  # so that a reload stays with the answer
            return flask.redirect(self._url(at=view.snapshot.pseudonyms[members[0]]))
        return self._render(
            "desk_question", apart=apart, held_by=held_by, **view.question(ref, groups, place)
        )

    # Changes

    def name(self) -> ResponseReturnValue:
        return _remember(flask.jsonify({}), "name", quote(_body(_Name).name))

    def mark(self, exercise: str, question: str) -> ResponseReturnValue:
        view, ref, given = self._view, self._question_ref(exercise, question), _body(_Marking)
        saw = [replace(each, student=self._student(each.student)) for each in given.seen]
        mark = Mark(given.score, given.comment, given.reason, given.criteria)
        try:
            saw = give_mark(view.grades, ref, saw, mark, g.marker.name)
        except ConflictError as error:  # with these, the marker may overwrite knowingly
            listed = self._pages(self._language).render(
                "html/desk_replaced.html", **view.replaced(error.changed)
            )
            now = msgspec.to_builtins(view.as_shown(map(seen, error.now)))
            return self._refusal(error) | {"seen": now, "replaced": listed}, 409
        except RefusedError as error:
            return self._refusal(error), 409 if error.note.variant == "answer" else 422
        self._on_change()
        return {"seen": msgspec.to_builtins(view.as_shown(saw))}

    def choose(self, pseudonym: str, exercise: str) -> ResponseReturnValue:
        grade = self._view.grades.of(self._student(pseudonym))
        try:
            decisions.choose(self._view.book, grade, _body(_Choice).attempt, exercise, g.marker.name)
        except InputError:  # its message names the student
            abort(404)
        self._on_change()
        return {}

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


def _remember(response: flask.Response, name: str, value: str) -> flask.Response:
    """Neither cookie grants anything. The path keeps them apart from those of another `grade mark`."""
    response.set_cookie(name, value, path=f"{request.script_root}/", httponly=True, samesite="Strict")
    return response


def _body(kind: type[T]) -> T:
    if not request.is_json:
        abort(415)
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, str(error))
