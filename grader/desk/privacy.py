"""Pseudonyms, and students' work with their names taken out."""

import base64
import hmac
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.gradebook.records import Student
from grader.records.notes import Note
from grader.records.results import QuestionResult, Result
from grader.submission import Submission

HIDDEN = "•••"
SIGNATURE = re.compile(r"^(student[12]?_(?:id|name)\w*[ \t]*(?::[ \t]*\w+[ \t]*)?=[ \t]*).*", re.MULTILINE)
_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|edu|il)\b"  # `A@B.T` is a product
_WORD = re.compile(r"[^\W_]+")
_PERSONAL_PARAMS = ("file", "files", "student", "students", "declared", "used")


def pseudonym(salt: bytes, student: str) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return "S-" + base64.b32encode(hmac.digest(salt, student.encode(errors="replace"), "sha256")[:5]).decode()


class Mask:
    """Hides what the gradebook knows of some students, wherever they wrote it. Without students, hides nothing."""

    def __init__(self, students: Iterable[Student] = ()) -> None:
        known = [text for each in students for text in (each.id, each.name, *each.aliases) if text]
        words = {word for text in known for word in (text, *_WORD.findall(text))}
        words |= {word.lstrip("0") for word in words}
        # Shorter ones are far more often the student's variables and numbers.
        words = {word for word in words if len(word) >= (4 if word.isdigit() else 3 if word.isascii() else 2)}
        choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
        # A student called Max must not cost the marker `np.max` and `max(a, b)`.
        pattern = rf"{_EMAIL}|(?<![^\W_])(?<!np\.)[ובלשה]?(?:{choices})(?![^\W_]|\()"
        self._pattern = re.compile(pattern, re.IGNORECASE) if known else None

    def text(self, text: str) -> str:
        return self._pattern.sub(HIDDEN, SIGNATURE.sub(rf"\1{HIDDEN}", text)) if self._pattern else text

    def file_name(self, name: str) -> str:
        """Any part of a file's name may give its author away, so all of it goes."""
        if not (self._pattern and name):
            return name
        suffix = PurePosixPath(name).suffix
        return HIDDEN + suffix * (suffix in (".py", ".ipynb"))

    def note(self, note: Note) -> Note:
        if not self._pattern:
            return note
        params = {name: self.text(v) if isinstance(v, str) else v for name, v in note.params.items()}
        params |= {name: HIDDEN for name in _PERSONAL_PARAMS if name in params}
        blocks = tuple(replace(block, text=self.text(block.text)) for block in note.blocks)
        return replace(note, params=params, blocks=blocks)

    def question(self, result: QuestionResult) -> QuestionResult:
        return replace(
            result, answer=self.text(result.answer), feedback=tuple(map(self.note, result.feedback))
        )

    def result(self, result: Result) -> Result:
        return replace(
            result,
            questions=tuple(map(self.question, result.questions)),
            submission=self.file_name(result.submission),
            notes=tuple(map(self.note, result.notes)),
            output=self.text(result.output),
        )

    def submission(self, submission: Submission) -> Submission:
        return replace(
            submission,
            name=self.file_name(submission.name),
            cells=tuple(replace(cell, source=self.text(cell.source)) for cell in submission.cells),
            modules={
                f"{HIDDEN} {place}" if self._pattern else name: self.text(source)
                for place, (name, source) in enumerate(submission.modules.items(), 1)
            },
        )
