"""Read YAML from its event stream into located nodes.

PyYAML's own loaders read `3:2` as 182, `1.10` as 1.1 and `no` as false, and let a repeated key win
in silence. Here every scalar stays the text that was written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, count, islice
from typing import Any

import yaml

from ..engine.cache import Latest
from ..problems import Place, Problems, Text, TooManyProblems, quote
from .nodes import Broken, Empty, Map, Node, Seq, copy_of
from .source import Mark, Source

DEEPEST = 50

_MOST_MENDS = 500
_TOO_DEEP = f"Lists and maps nest more than {DEEPEST} deep here."
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CURLY = re.compile(r"“[^“”]*”|‘[^‘]*’")


class _Unreadable(Exception):
    """The rest of the file can't be read. The reason has been reported."""


_faultless = Latest[Node | None](16)
"""Recent files. A parent is read again with each of its children, and a draft several times an edit."""


def read_yaml(source: Source, problems: Problems) -> Node | None:
    """The file's values, which the caller may change."""
    found = _faultless.get((source.name, source.text), lambda: _read_if_faultless(source))
    return _read(source, problems) if found is None else copy_of(found)


def _read_if_faultless(source: Source) -> Node | None:
    try:
        return _read(source, Problems(limit=1))
    except TooManyProblems:
        return None


def _read(source: Source, problems: Problems) -> Node | None:
    if control := _CONTROL.search(source.text):
        message = f"This is not a text file, or has a stray control character (U+{ord(control[0]):04X})."
        problems.add("yaml-syntax", message, source.place(source.mark_at(control.start())))
        return None
    try:
        return _Reader(source, problems).document()
    except yaml.MarkedYAMLError as error:
        problems.add("yaml-syntax", *_in_our_words(error, source))
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        problems.add("yaml-syntax", f"This is not valid YAML: {error}.", source.place((0, 0)))
    except _Unreadable:
        pass
    return None


def events_of(source: Source) -> Iterator[Any]:
    """The events of libyaml, which comes with PyYAML and is many times quicker than its parser in Python.

    Where it refuses what people write, it is given the text again, mended. The places that it reports are
    moved back to where they are in the file.
    """
    lines, done = list(source.lines), 0
    spaces: list[Mark] = []

    def in_file(mark: Any) -> Any:
        added = sum(line == mark.line and column < mark.column for line, column in spaces)
        return yaml.Mark(source.name, 0, mark.line, mark.column - added, None, 0)

    for attempt in count():
        try:
            for event in islice(yaml.parse("\n".join(lines), yaml.CBaseLoader), done, None):
                if spaces:
                    event.start_mark, event.end_mark = in_file(event.start_mark), in_file(event.end_mark)
                done += 1
                yield event
            return
        except yaml.MarkedYAMLError as error:
            line, column = _mark(error.problem_mark)
            problem = (error.problem or "") if attempt < _MOST_MENDS else ""
            if problem == "found unexpected ':'":
                # A colon touches a bracket, as in {main:{step: 5}}.
                lines[line] = f"{lines[line][:column]}: {lines[line][column + 1 :]}"
                spaces.append((line, column + 1))
            elif "tab character where" in problem and _starts_a_paragraph(lines[line - 1], column):
                lines[line] = lines[line].replace("\t", "\N{NO-BREAK SPACE}", 1)
            elif "depth" in problem:
                # It looks far ahead. With the rest cut off, the reader finds where its own limit is passed.
                lines[line:] = [lines[line][: column - 1]]
            else:
                error.problem_mark = in_file(error.problem_mark)
                error.context_mark = error.context_mark and in_file(error.context_mark)
                raise


def _starts_a_paragraph(line_above: str, column: int) -> bool:
    """Whether a tab in this column of a `>` or `|` text comes after its indentation."""
    return column > len(line_above) - len(line_above.lstrip(" -"))


class _Reader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.events: Iterator[Any] = events_of(source)

    def document(self) -> Node:
        found: Node = Empty(self.source.place((0, 0)))
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1, None)
                if isinstance(found, Empty):
                    found = node
                elif not isinstance(node, Empty):
                    message = "A second document starts here; a file holds one ruleset. Remove the '---'."
                    self.problems.add("yaml-documents", message, node.place)
                    break
        return found

    def _node(self, event: Any, depth: int, key: Place | None) -> Node:
        place = self.source.place(_mark(event.start_mark))
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, key or place)
        elif isinstance(event, yaml.AliasEvent):
            node = Broken(place)
        elif depth > DEEPEST:
            self.problems.add("too-deep", _TOO_DEEP, place)
            raise _Unreadable
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Seq(key or place, [self._node(item, depth + 1, None) for item in self._members()])
        else:
            node = self._map(key or place, depth)
        if event.anchor:
            message = "YAML anchors and aliases (& and *) are not allowed. Use 'terms' or 'extends'."
            self.problems.add("yaml-alias", message, place)
        elif event.tag:
            message = "A value can't start with '!', which YAML reads as a tag. Write 'not', or use quotes."
            self.problems.add("yaml-tag", message, place)
            return Broken(place)
        return node

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _map(self, place: Place, depth: int) -> Map:
        found = Map(place)
        for event in self._members():
            key = self._node(event, depth + 1, None)
            value = self._node(next(self.events), depth + 1, key.place)
            if not isinstance(key, Text):
                if not isinstance(key, Broken):
                    self.problems.add("yaml-syntax", "A key must be a name, before its colon.", key.place)
            elif key.value in found:
                first = found.keys[key.value].place.line
                message = f"{quote(key.value)} is given twice; it is also on line {first}."
                self.problems.add("duplicate-key", message, key.place)
            else:
                found.put(key, value)
        return found

    def _scalar(self, event: Any, owner: Place) -> Node:
        value, style = event.value.strip(), event.style or ""
        if not style and value in ("", "~", "null", "Null", "NULL"):
            return Empty(owner)
        curly = not style and _CURLY.fullmatch(value) is not None
        value = value[1:-1].strip() if curly else value
        where = _Scalar(self.source, value, _mark(event.start_mark), _mark(event.end_mark), style, curly)
        text = Text(value, where.locate)
        if _CONTROL.search(value):
            message = "A backslash here makes a control character. Write \\\\, or use single quotes."
            self.problems.add("yaml-syntax", message, text.place)
            return Broken(text.place)
        return text


class _Scalar:
    """Finds slices of one scalar's value in the file, whether it is plain, quoted or folded."""

    def __init__(self, source: Source, value: str, start: Mark, end: Mark, style: str, curly: bool) -> None:
        self.source, self.value, self.start, self.end = source, value, start, end
        self.style = "“" if curly else style

    @cached_property
    def _letters(self) -> tuple[list[Mark], list[int]]:
        before = accumulate((not letter.isspace() for letter in self.value), initial=0)
        return list(self.source.letters(self.start, self.end, self.style)), list(before)

    def locate(self, start: int, end: int) -> Place:
        if not self.style and self.start[0] == self.end[0]:
            return self.source.place((self.start[0], self.start[1] + start), end - start)
        marks, before = self._letters
        chosen = marks[before[start] : before[end]]
        if not chosen:
            return self.source.place(self.start)
        last = max(column for line, column in chosen if line == chosen[0][0])
        return self.source.place(chosen[0], last - chosen[0][1] + 1)


def _mark(mark: Any) -> Mark:
    return mark.line, mark.column


def _in_our_words(error: yaml.MarkedYAMLError, source: Source) -> tuple[str, Place]:
    problem, context = error.problem or "", error.context or ""
    opened = error.context_mark and any(word in context for word in ("quoted", "flow", "simple key"))
    place = source.place(_mark(error.context_mark if opened else error.problem_mark))
    found_at = source.place(_mark(error.problem_mark))
    if re.match(r" *\t", found_at.excerpt):
        return "This line is indented with a tab. YAML needs spaces.", found_at
    if "escape" in problem or "hex" in problem:
        cause = "A backslash in double quotes starts an escape. Use single quotes."
    elif "quoted" in context:
        cause = "This quote is never closed."
    elif "flow" in context:
        cause = f"This bracket is not closed, or a comma is missing, by line {found_at.line}."
    elif "simple key" in context:
        cause = "This line needs a colon and a space after its key."
    elif "mapping values" in problem:
        cause = (
            "This colon can't stand here. Put straight quotes around text that contains ': ', "
            "or check the indentation and the colon of the line above."
        )
    elif "alias" in context or "anchor" in context or "tag" in context or "any token" in problem:
        cause = "Text that starts with this character needs quotes around it."
    elif "block scalar" in context:
        cause = "Text that starts with '>' or '|' needs quotes around it."
    else:
        cause = "This does not line up with the lines above. Check its indentation, and any quotes."
    return f"This is not valid YAML. {cause}", place
