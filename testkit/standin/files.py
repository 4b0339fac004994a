"""What the server answers over plain HTTP: the page, the module's folder and placeholder icons."""

import re
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Response

PAGE = Path(__file__).parent / "page"
PACKAGES = {file.stem for file in (PAGE / "packages").iterdir()}
TYPES = {".mjs": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><text x="16" y="22" fill="#fff" font-size="16" '
    'font-family="sans-serif" font-weight="bold" text-anchor="middle">{}</text></svg>'
)


def respond(status: int, body: bytes = b"", suffix: str = "") -> Response:
    headers = {"Content-Type": TYPES.get(suffix, "text/plain"), "Content-Length": str(len(body)), "Connection": "close"}
    return Response(status, "OK" if status == 200 else "Not Found", Headers(headers), body)


def serve_file(path: str, folders: dict[str, Path]) -> Response:
    """Answer for a path. `folders` are those served besides the page's, by the start of their paths."""
    if icon := re.fullmatch(r"/icons/svg/([a-z-]+)\.svg", path):
        return respond(200, ICON.format(icon[1][:2].title()).encode(), ".svg")
    path = "/page/game.html" if path in {"/", "/game"} else unquote(path)
    for prefix, folder in ({"/page/": PAGE} | folders).items():
        file = (folder / path.removeprefix(prefix)).resolve()
        if path.startswith(prefix) and file.is_relative_to(folder.resolve()) and file.is_file():
            return respond(200, file.read_bytes(), file.suffix)
    return respond(404)
