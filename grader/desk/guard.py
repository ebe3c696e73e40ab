"""Who may ask for the marking page, and what a browser may do with it."""

import hmac
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from grader.render.markup.pages import csp_hash

_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d{1,5})?")  # any port, as a tunnel has its own
_STYLE = re.compile("<style>(.*?)</style>", re.DOTALL)
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guarded(app: WSGIApplication, token: str) -> WSGIApplication:
    """Serves `app` under /TOKEN/. A cookie would go to every other server on this machine too."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, _, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if refusal := _refusal(environ, hmac.compare_digest(given.encode(), token.encode())):
            start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8"), *HEADERS.items()])
            return [f"{refusal} Paste the address that `grade mark` printed.\n".encode()]
        return app(environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": f"/{rest}"}, start_response)

    return serve


def _refusal(environ: WSGIEnvironment, has_token: bool) -> str:
    host, origin = environ.get("HTTP_HOST", ""), environ.get("HTTP_ORIGIN")
    if not _LOOPBACK.fullmatch(host):
        return "This page answers to 127.0.0.1 and localhost only."
    is_own = origin == f"http://{host}" or (origin is None and environ["REQUEST_METHOD"] in ("GET", "HEAD"))
    if not is_own or environ.get("HTTP_SEC_FETCH_SITE", "none") not in ("none", "same-origin"):
        return "This page takes no requests from other sites."
    return "" if has_token else "The token is missing, or is that of an earlier run."


def content_policy(empty_page: str) -> str:
    """Allows the desk's own script, and the style sheets of a page that holds nothing of a student's."""
    styles = " ".join(f"'{csp_hash(style)}'" for style in _STYLE.findall(empty_page))
    # MathML aligns its tables through attributes.
    return (
        f"default-src 'none'; script-src 'self'; connect-src 'self'; style-src {styles}; "
        "style-src-attr 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'self'"
    )
