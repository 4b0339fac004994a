"""The allow-list that chat content passes through on the server."""

import re
from html import escape
from html.parser import HTMLParser

TAGS = (
    "a|abbr|article|aside|b|blockquote|br|button|caption|code|col|colgroup|dd|details|div|dl|dt|em|fieldset|figcaption"
    "|figure|footer|form|h[1-6]|header|hr|i|img|input|label|legend|li|mark|meter|nav|ol|optgroup|option|p|pre|progress"
    "|s|section|select|small|span|strong|sub|summary|sup|table|tbody|td|textarea|tfoot|th|thead|time|tr|u|ul"
)
ATTRIBUTES = (
    r"data-[\w-]+|aria-[\w-]+|alt|autofocus|checked|class|colspan|disabled|for|height|href|id|label|max|min|name|open"
    "|placeholder|required|role|rowspan|rows|scope|selected|src|step|style|title|type|value|width"
)


class Sanitiser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.kept: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if re.fullmatch(TAGS, tag):
            allowed = (
                f' {name}="{escape(value or "")}"'
                for name, value in attrs
                if re.fullmatch(ATTRIBUTES, name) and not re.match(r"\s*javascript:", value or "", re.IGNORECASE)
            )
            self.kept.append(f"<{tag}{''.join(allowed)}>")

    def handle_endtag(self, tag: str) -> None:
        if re.fullmatch(TAGS, tag) and tag not in {"br", "col", "hr", "img", "input"}:
            self.kept.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in {"script", "style"}:
            self.kept.append(escape(data, quote=False))


def sanitise(html: str) -> str:
    sanitiser = Sanitiser()
    sanitiser.feed(html)
    sanitiser.close()
    return "".join(sanitiser.kept)
