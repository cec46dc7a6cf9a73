"""An HTML mail as text: nothing loads, nothing is styled away, and links show their address."""

import re
from contextlib import suppress
from html.parser import HTMLParser

_BLOCKS = re.compile("p|div|br|hr|li|tr|table|ul|ol|blockquote|h[1-6]")


def html_as_text(html: str) -> str:
    reader = _Reader()
    # The parser asserts on some malformed declarations.
    with suppress(AssertionError):
        reader.feed(html)
        reader.close()
        return re.sub(r" *\n\s*\n *", "\n\n", "".join(reader.parts)).strip()
    return html


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._in_style = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_style = tag == "style"
        if _BLOCKS.fullmatch(tag):
            self.parts.append("\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")
        for name, value in attrs:
            if value and name in ("href", "src", "action"):
                self.parts.append(f"[{'link to' if tag == 'a' else tag} {value}] ")

    def handle_endtag(self, tag: str) -> None:
        self._in_style = False
        if tag != "br" and _BLOCKS.fullmatch(tag):
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._in_style:
            self.parts.append(re.sub(r"[ \t\r\n]+", " ", data))
