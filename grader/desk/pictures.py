"""Students' pictures as addresses for `<img>`, in which a browser runs and loads nothing."""

import base64
import io
import warnings

from PIL import Image

MAX_PICTURE_BYTES, MAX_PAGE_BYTES = 10_000_000, 40_000_000
MAX_PICTURE_PIXELS, MAX_PAGE_PIXELS = 50_000_000, 250_000_000
MAX_SVG_BYTES = 1_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


class PageOfPictures:
    """Counts what one page holds."""

    def __init__(self) -> None:
        self._bytes_left, self._pixels_left = MAX_PAGE_BYTES, MAX_PAGE_PIXELS

    def address(self, stored: str) -> str:
        """Empty for one that is too large, or is no picture. Its content says what it is, and not its label."""
        if len(stored) * 3 // 4 > min(MAX_PICTURE_BYTES, self._bytes_left):
            return ""
        try:
            content = stored.encode() if stored.lstrip().startswith("<") else base64.b64decode(stored)
            kind, pixels = _kind_and_pixels(content)
        except (ValueError, OSError, Image.DecompressionBombError):
            return ""
        if pixels > min(MAX_PICTURE_PIXELS, self._pixels_left):
            return ""
        self._bytes_left -= len(content)
        self._pixels_left -= pixels
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _kind_and_pixels(content: bytes) -> tuple[str, int]:
    if content.lstrip().startswith(b"<") and b"<svg" in content and len(content) <= MAX_SVG_BYTES:
        return "svg+xml", 1_000_000  # about what it covers of a screen
    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as image:
        # A phone's JPEG often has a second frame, for which Pillow has another name.
        return str(image.format).lower().replace("mpo", "jpeg"), image.width * image.height
