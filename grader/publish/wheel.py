"""The running grader as a wheel, since no package index has it."""

import base64
import hashlib
import importlib.metadata
import io
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from grader import __version__
from grader.support.errors import InputError
from grader.support.resources import PACKAGE, TEMPLATES

WHEEL = f"grader-{__version__}-py3-none-any.whl"
_INFO = f"grader-{__version__}.dist-info"
_TAGS = b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
# Colab has these, so students import them without a thought.
_USUAL_LIBRARIES = {
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}


def make_wheel(pack: bytes = b"") -> bytes:
    """`pack` becomes its bundled course. It holds no other course, and the same grader gives the same bytes."""
    files = _files(PACKAGE, "*.py", "grader") | _files(PACKAGE, "*.json", "grader")
    files |= _files(TEMPLATES, "*", "grader/templates")
    if pack:
        files["grader/bundled/course.gradepack"] = pack
    for name in ("METADATA", "entry_points.txt"):
        files[f"{_INFO}/{name}"] = _metadata(name)
    files[f"{_INFO}/WHEEL"] = _TAGS
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    return zipped(files)


def requirements(grader: str, libraries: Iterable[str] = ()) -> bytes:
    """For pip: the grader, and what student code may import. `libraries` are modules."""
    if "\n" in grader or grader.strip().partition("[")[0].lower() == "grader":
        raise InputError(
            f"--install takes one URL or path of this package, not {grader!r}: "
            "the name alone would install another project."
        )
    modules = {library.partition(".")[0] for library in libraries} - _USUAL_LIBRARIES.keys()
    known = importlib.metadata.packages_distributions() if modules else {}
    others = sorted({package for module in modules for package in known.get(module, ())})
    return "".join(f"{line}\n" for line in (grader, *_USUAL_LIBRARIES.values(), *others)).encode()


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode means nothing
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files(folder: Path, pattern: str, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob(f"[!.]{pattern}") if path.is_file())
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def _metadata(name: str) -> bytes:
    found = next(iter(importlib.metadata.distributions(name="grader")), None)
    if found is None or found.version != __version__:
        raise InputError(f"grader {__version__} is running but is not installed. Install it with pip first.")
    return (found.read_text(name) or "").encode()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
