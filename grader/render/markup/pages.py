"""Jinja2 for one format, language and course, with the functions by which templates set words."""

import base64
import hashlib
import marshal
import pickle
import sys
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Any, Literal

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape
from msgspec import Struct

from grader.course.cache import cached
from grader.kinds.registry import KINDS
from grader.records.notes import Language, Note, Param, Text
from grader.records.theme import Theme
from grader.render.markup import cells, document, prose, to_html, to_notebook, to_typst
from grader.render.markup.document import Node, Nodes
from grader.render.markup.maths_typst import literal
from grader.render.markup.plot import lay_out
from grader.render.words.messages import Catalogue, languages_of, short
from grader.render.words.spans import plain_markdown
from grader.render.words.summary import ground_rules, how_to_start, instructions
from grader.support.errors import InputError
from grader.support.printable import printable
from grader.support.resources import TEMPLATES

Format = Literal["html", "output", "pdf", "notebook"]  # "output" is HTML under a notebook's cell
_WRITERS: dict[Format, Callable[[Nodes], str]] = {
    "html": to_html.write,
    "output": partial(to_html.write, stand_ins=True),
    "pdf": to_typst.write,
    "notebook": to_notebook.write,
}
_MEDIA_TYPES = {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml", "woff2": "font/woff2"}


_KEPT_PARTS = 1024


class _Sandbox(ImmutableSandboxedEnvironment):
    form: Format

    def compile(self, source: Any, name: Any = None, filename: Any = None, *rest: Any, **options: Any) -> Any:
        """A built-in template is compiled once for all runs, as that takes longer than writing ten pages."""
        make = partial(super().compile, source, name, filename, *rest, **options)
        if filename is None:
            return make()
        identity, version = (
            ("template", self.form, name, filename),
            f"{sys.version} {jinja2.__version__} {source}",
        )
        return marshal.loads(cached(identity, lambda _: marshal.dumps(make()), version))

    def make_globals(self, d: Any) -> dict[str, Any]:
        return {**self.globals, **(d or {})}  # Jinja2's own ChainMap is slow to copy for each drawing

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, Struct) and attr in obj.__struct_fields__:
            return True  # most look-ups, spared the slow general test
        # An array, and even one number out of it, has methods that write files and reach memory.
        return not type(obj).__module__.startswith("numpy") and super().is_safe_attribute(obj, attr, value)


class Pages:
    """Keep one for many pages: it holds the compiled templates, and the texts that are already set.

    Templates run in Jinja2's sandbox, as a pack may bring its own. Each value that they print is escaped
    for the format.
    """

    def __init__(self, lang: str, theme: Theme | None = None, form: Format = "html") -> None:
        self.lang, self.theme = lang, theme or Theme()
        self._catalogues = {language: Catalogue(language, theme) for language in languages_of(lang)}
        self._form, self._write = form, _WRITERS[form]
        built_in = jinja2.FileSystemLoader(TEMPLATES)
        own = jinja2.DictLoader(self.theme.overrides)
        self._loader = jinja2.ChoiceLoader([own, built_in, jinja2.PrefixLoader({"default": built_in})])
        self.environment = _Sandbox(
            loader=self._loader,
            autoescape=True,
            finalize=self._escaped,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.form = form
        self._parts: dict[tuple[object, bytes], Markup] = {}
        self._drawing = self if form in ("html", "output") else Pages(lang, theme)
        kept = lru_cache(maxsize=2048, typed=True)
        self.environment.filters.update(
            markdown=kept(self._markdown), short=short, data_uri=_data_uri, csp_hash=csp_hash
        )
        self.environment.filters.update(literal=lambda text: Markup(literal(str(text))))
        self.environment.globals.update(
            kinds=KINDS,
            lang=lang,
            languages=tuple(self._catalogues),
            direction="rtl" if lang == "he" else "ltr",
            course=self.theme.name,
            logo=self.theme.logo,
            logo_type=self.theme.logo_type,
            say=kept(self._say),
            once=self._once,
            plain=kept(self._plain),
            message=partial(self._once, self._message),
            text=kept(self._text),
            inline=kept(self._inline),
            prose=self._prose,
            markdown_of=self._cell,
            option=kept(self._option),
            code=self._code,
            formula=self._formula,
            ground_rules=ground_rules,
            how_to_start=how_to_start,
            instructions=instructions,
            lay_out=lay_out,
            svg=self._svg,
            drawing=partial(self._once, self._inline_svg),
            mark=kept(lambda status: self._svg("mark", status=status)),
            source=kept(self._source),
            font=_font,
        )

    def render(self, template: str, /, **context: Any) -> str:
        try:
            return self.environment.get_template(template).render(context)
        except jinja2.TemplateSyntaxError as error:
            if error.name not in self.theme.overrides:
                raise
            raise InputError(f"templates/{error.name}, line {error.lineno}: {error.message}") from error
        except InputError:
            raise
        except Exception as error:
            import traceback

            # Jinja2 gives this name to the frames of a template that came from no file: the course's.
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == "<template>"]
            if not frames:
                raise
            where = f"a template of the course, used by {template}, fails at line {frames[-1].lineno}"
            raise InputError(f"{where}: {error}") from error

    def _once(self, write: Callable[..., Markup], /, *values: object, **named: object) -> Markup:
        """What a macro gives for these values. Most parts of a page are the same for many students."""
        key = write, pickle.dumps((values, named))
        if (part := self._parts.get(key)) is None:
            if len(self._parts) >= _KEPT_PARTS:
                self._parts.clear()
            part = self._parts[key] = write(*values, **named)
        return part

    def _set(self, *nodes: Node) -> Markup:
        return Markup(self._write(nodes))

    def _escaped(self, value: object) -> Markup:
        if isinstance(value, Markup):
            return value
        if self._drawing is self:  # the same result, for a drawing's many numbers
            return escape(printable(str(value)))
        return self._set(Node("text", printable(str(value))))

    def _versions(self, text: Text) -> dict[Language, str]:
        """A text that lacks a language shows in the other one, and in that one's direction."""
        written = {
            language: getattr(text, language) for language in self._catalogues if getattr(text, language)
        }
        if not written:
            return {"he": text.he} if text.he else {"en": text.en}
        return {"en": text.en} if len(written) == 2 and text.en == text.he else written

    def _blocks(self, contents: Mapping[Language, Nodes]) -> Markup:
        if not any(contents.values()):
            return Markup()
        return self._set(*(document.paired if len(contents) > 1 else document.versions)(contents))

    def _phrases(self, contents: Mapping[Language, Nodes]) -> Markup:
        phrases = tuple(
            Node("phrase", children=nodes, detail=language) for language, nodes in contents.items()
        )
        if len(phrases) > 1:
            return self._set(Node("phrases", children=phrases))
        # A notebook's writer learns only from the phrase which way its contents run.
        is_plain = phrases[0].detail == self.lang and (self.lang == "en" or self._form != "notebook")
        return self._set(*(phrases[0].children if is_plain else phrases))

    def _messages(self, what: Note | str, params: Mapping[str, Param]) -> dict[Language, Nodes]:
        return {
            language: document.from_spans(catalogue.spans(what, **params))
            for language, catalogue in self._catalogues.items()
        }

    def _say(self, key: str, /, **params: Param) -> Markup:
        """A catalogue's message within a line."""
        return self._phrases(self._messages(key, params))

    def _message(self, what: Note | str, /, **params: Param) -> Markup:
        """A catalogue's message as a paragraph, without a note's hint."""
        contents = self._messages(what, params).items()
        return self._blocks({lang: (Node("p", children=nodes),) if nodes else () for lang, nodes in contents})

    def _plain(self, what: Text | str, language: Language | None = None, /, **params: Param) -> str:
        """A text or a message without markup, for a title or an attribute."""
        if isinstance(what, Text):
            return " · ".join(plain_markdown(text, each) for each, text in self._versions(what).items())
        chosen = [language] if language else self._catalogues
        return " · ".join(self._catalogues[each].say(what, **params) for each in chosen)

    def _text(self, text: Text) -> Markup:
        if _is_wordless(text):
            return self._markdown(text.get("en"))
        return self._blocks({each: document.parse(source) for each, source in self._versions(text).items()})

    def _inline(self, text: Text) -> Markup:
        if _is_wordless(text):
            nodes = document.parse_inline(text.get("en"))
            return self._phrases({"en": nodes}) if nodes and self._form == "notebook" else self._set(*nodes)
        versions = self._versions(text).items()
        return self._phrases({each: document.parse_inline(source) for each, source in versions})

    def _option(self, label: str, text: Text) -> Markup:
        """A choice with its label, which each language's side repeats."""

        def labelled(source: str) -> Nodes:
            return (Node("option", printable(label), document.parse(source)),)

        if _is_wordless(text) and self.lang != "both":
            return self._set(*labelled(text.get("en")))
        sides = (
            dict.fromkeys(self._catalogues, text.get("en")) if _is_wordless(text) else self._versions(text)
        )
        return self._blocks({each: labelled(source) for each, source in sides.items()})

    def _markdown(self, markdown: str) -> Markup:
        return self._set(*document.parse(markdown))

    def _prose(self, text: str) -> Markup:
        """What a student or a marker wrote, in whichever language."""
        return self._set(*prose.parse(text))

    def _cell(self, source: str) -> Markup:
        """A Markdown cell of an instructor's notebook."""
        if versions := cells.by_language(source):
            return self._blocks({language: versions[language] for language in self._catalogues})
        # On paper, a heading stays with its text only outside a version.
        own = self._form == "pdf" and ("he" if self.lang == "he" else "en")
        blocks = (each.children[0] if each.detail == own else each for each in cells.parse(source))
        return self._set(*blocks)

    def _code(self, source: str, language: str = "python", marked_row: int = 0) -> Markup:
        return self._set(Node("pre", printable(source).strip("\n"), detail=language, marked_row=marked_row))

    def _formula(self, latex: str) -> Markup:
        return self._set(Node("display", printable(latex)))

    def _svg(self, name: str, /, **context: Any) -> Markup:
        """A drawing is the same XML in every format. The others quote it with `literal` or `data_uri`."""
        return Markup(self._drawing.render(f"svg/{name}.svg", **context))

    def _inline_svg(self, name: str, /, **context: Any) -> Markup:
        svg = self._svg(name, **context)
        if self._form != "output":
            return svg
        return Markup(to_html.with_stand_in(svg, f'<img src="{_data_uri(svg, "svg")}" alt="">'))

    def _source(self, name: str) -> Markup:
        """A style sheet, which is not read as a template."""
        return Markup(self._loader.get_source(self.environment, name)[0])


def _is_wordless(text: Text) -> bool:
    return text.get("en") == text.get("he") and not document.has_words(text.get("en"))


def csp_hash(source: str) -> str:
    """How a page's content policy names one inline script or style sheet that it allows."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


def _data_uri(content: bytes | str, kind: str) -> Markup:
    encoded = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return Markup(f"data:{_MEDIA_TYPES[kind]};base64,{encoded}")


@cache
def _fonts() -> dict[str, Markup]:
    return {
        path.stem: _data_uri(path.read_bytes(), "woff2") for path in (TEMPLATES / "fonts").glob("*.woff2")
    }


def _font(name: str) -> Markup:
    return _fonts()[name]
