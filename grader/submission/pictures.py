"""The pictures in a Markdown cell. In an answer each stands as `[image ID]`, and the id is its digest."""

import hashlib
import re
from urllib.parse import unquote

from grader.records.homework import Cell

NAMED = re.compile(r"\[image ([0-9a-f]{16})\]")
# Jupyter attaches a picture to the cell. Colab pastes it into the text.
_PICTURE = (
    r"!\[[^\[\]\n]*\]\(\s*<?((?:attachment|data):(?:[^()<>\"!]|\([^()]*\))*+)>?\s*(?:\"[^\"\n]*\"\s*)?\)"
    r"|<img\b[^<>]{0,500}?\bsrc\s*=\s*[\"']((?:attachment|data):[^\"'<>]*+)[\"'][^<>]{0,1000}+>"
)


def picture_id(encoded: str) -> str:
    """Of a picture in base64, however its lines are broken."""
    return hashlib.sha256("".join(encoded.split()).encode(errors="replace")).hexdigest()[:16]


def joined(stored: object) -> str:
    """A notebook keeps a text whole, or as a list of lines."""
    parts = stored if isinstance(stored, list) else [stored]
    return "".join(part for part in parts if isinstance(part, str))


def attached(attachments: object) -> dict[str, str]:
    """A cell's attachments in base64, by name."""
    bundles = attachments.items() if isinstance(attachments, dict) else ()
    return {
        name: joined(next(iter(each.values()))) for name, each in bundles if each and isinstance(each, dict)
    }


def pasted(source: str) -> list[str]:
    """In base64."""
    addresses = (found[1] or found[2] for found in re.finditer(_PICTURE, source))
    return [address.partition(",")[2] for address in addresses if address.startswith("data:")]


def with_named_pictures(text: str, cell: Cell) -> str:
    """`text` is a part of `cell`. An attachment that is not there stays as it was typed."""
    ids = dict(cell.attachments)

    def named(found: re.Match[str]) -> str:
        scheme, _, rest = (found[1] or found[2]).strip().partition(":")
        known = (
            picture_id(rest.partition(",")[2]) if scheme == "data" else ids.get(rest, ids.get(unquote(rest)))
        )
        return f"[image {known}]" if known else found[0]

    return re.sub(_PICTURE, named, text)
