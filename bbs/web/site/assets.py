"""Scripts, styles and the font, kept packed in memory under an address that names their version."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from aiohttp import web

from bbs.web.http.context import Context

FOLDER = Path(__file__).parents[1] / "static"

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TYPES |= {".woff": "font/woff"}
FOR_GOOD = "public, max-age=31536000, immutable"


@cache
def _packed() -> dict[str, bytes]:
    paths = (path for path in sorted(FOLDER.rglob("*")) if path.suffix in _TYPES)
    return {
        path.relative_to(FOLDER).as_posix(): gzip.compress(path.read_bytes(), mtime=0)
        for path in paths
    }


@cache
def _stamp() -> str:
    return hashlib.sha256(b"".join(_packed().values())).hexdigest()[:10]


def static_url(name: str) -> str:
    """A static file's address, which changes with each version of the files."""
    return f"/static/{_stamp()}/{name}"


def takes_gzip(context: Context) -> bool:
    """Whether the browser accepts gzip."""
    return "gzip" in context.request.headers.get("Accept-Encoding", "")


async def static(context: Context) -> web.Response:
    """A static file. It is cached for good only under the present version's address."""
    name, stamp = (context.request.match_info[part] for part in ("name", "stamp"))
    if not (body := _packed().get(name)):
        raise web.HTTPNotFound(text="The board has no such file.")
    headers = {
        "Cache-Control": FOR_GOOD if stamp == _stamp() else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if takes_gzip(context):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return web.Response(body=body, content_type=_TYPES[Path(name).suffix], headers=headers)


async def robots(context: Context) -> web.Response:
    """A crawler that runs scripts would take a node."""
    paths = "/call", "/*?door=", "/login", "/signup", "/watch/", "/*/frames"
    return web.Response(text="User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in paths))
