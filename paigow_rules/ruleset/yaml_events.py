"""YAML's events, the same however PyYAML was built.

PyYAML has two parsers, and an install may lack the quick one, libyaml. They accept slightly different
files. The parser in Python is taught here to accept all that libyaml does, and has the last word:
libyaml is only a short cut, for the files that it reads without complaint.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

QUICK_PARSER: Any = getattr(yaml, "CBaseLoader", None)

_BLANKS = re.compile(r"[ \t\n]*")


def yaml_events(text: str) -> Iterator[Any]:
    if QUICK_PARSER is not None:
        try:
            return iter(list(yaml.parse(text, QUICK_PARSER)))
        except (yaml.YAMLError, ValueError):
            pass
    return yaml.parse(text, _Parser)


class _Parser(yaml.BaseLoader):
    """Each method hides a character that PyYAML's own would refuse there, and libyaml takes."""

    _read_as: dict[str, str] = {}  # noqa: RUF012 (never changed in place)

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[self.pointer + index]
        return self._read_as.get(character, character)

    def _scan(self, method: Any, read_as: dict[str, str], *arguments: Any) -> Any:
        outer, self._read_as = self._read_as, read_as
        try:
            return method(*arguments)
        finally:
            self._read_as = outer

    def scan_plain(self) -> Any:
        """A question mark inside brackets is text."""
        return self._scan(super().scan_plain, {"?": "x"})

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        """A tab may follow the indentation of a text's later line."""
        following = _BLANKS.match(self.buffer, self.pointer)
        fits = following and all(
            line.find("\t") not in range(indent) for line in following[0].split("\n")[1:]
        )
        return self._scan(super().scan_plain_spaces, {"\t": " "} if fits else {}, indent, start_mark)

    def scan_to_next_token(self) -> None:
        """Inside brackets, a tab is a space."""
        self._scan(super().scan_to_next_token, {"\t": " "} if self.flow_level else {})

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        """A comment may follow `>` or `|` with no space."""
        return self._scan(super().scan_block_scalar_indicators, {"#": " "}, start_mark)

    def scan_directive(self) -> Any:
        """And so it may follow a directive."""
        return self._scan(super().scan_directive, {"#": "\n"} if self.prefix(5) == "%YAML" else {})
