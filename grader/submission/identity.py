"""Who a submission says it is from."""

import re

from grader.submission.records import Submission

_DECLARATION = re.compile(
    r"^student([12]?)_id[ \t]*(?::[ \t]*\w+[ \t]*)?=[ \t]*([^#;\r\n]{1,80})", re.MULTILINE
)
_ID = re.compile(r"(?!0+$)[^\W_][\w.@-]{0,63}")


def declared_ids(submission: Submission) -> tuple[str, str]:
    """`student_id` or `student1_id`, and `student2_id`. Read as text, since `012345678` is not even Python."""
    found = {"": "", "1": "", "2": ""}
    for cell in submission.cells:
        for number, written in _DECLARATION.findall(cell.source):
            value = written.strip().strip("\"'").strip(" \u200e\u200f")
            found[number] = value if _ID.fullmatch(value) and value != "None" else ""
    return found[""] or found["1"], found["2"]
