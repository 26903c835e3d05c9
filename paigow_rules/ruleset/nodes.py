"""A YAML document whose every value knows where it was written. Scalars stay text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..problems import Place, Text


@dataclass(frozen=True)
class Empty:
    """A key with no value."""

    place: Place


@dataclass(frozen=True)
class Broken:
    """A value whose fault has been reported. Later checks pass over it."""

    place: Place


@dataclass
class Seq:
    place: Place
    items: list[Node] = field(default_factory=list)


@dataclass
class Map:
    """`place` is that of the key that holds this map, or else of its own first line."""

    place: Place
    values: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Text] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def put(self, key: Text, value: Node) -> None:
        self.keys[key.value], self.values[key.value] = key, value

    def entries(self) -> Iterator[tuple[Text, Node]]:
        return ((self.keys[name], value) for name, value in self.values.items())

    def without(self, *names: str) -> Map:
        dropped = set(names)
        values = {name: value for name, value in self.values.items() if name not in dropped}
        return Map(self.place, values, dict(self.keys))

    def text(self, key: str) -> Text | None:
        value = self.values.get(key)
        return value if isinstance(value, Text) else None

    def word(self, key: str) -> str | None:
        text = self.text(key)
        return text.value if text else None

    def map(self, key: str) -> Map:
        """The map at `key`; an empty one if there is none."""
        value = self.values.get(key)
        return value if isinstance(value, Map) else Map(self.place)

    def items(self, key: str) -> list[Node]:
        value = self.values.get(key)
        return value.items if isinstance(value, Seq) else []

    def maps(self, key: str) -> list[Map]:
        return [item for item in self.items(key) if isinstance(item, Map)]

    def texts(self, key: str) -> list[Text]:
        return [item for item in self.items(key) if isinstance(item, Text)]


Node = Text | Empty | Broken | Seq | Map
Plain = str | list["Plain"] | dict[str, "Plain"] | None


def copy_of(node: Node) -> Node:
    """New maps and lists, which share what can't be changed."""
    if isinstance(node, Map):
        return Map(node.place, {name: copy_of(value) for name, value in node.values.items()}, dict(node.keys))
    if isinstance(node, Seq):
        return Seq(node.place, [copy_of(item) for item in node.items])
    return node


def plain(node: Node) -> Plain:
    if isinstance(node, Map):
        return {name: plain(value) for name, value in node.values.items()}
    if isinstance(node, Seq):
        return [plain(item) for item in node.items]
    return node.value if isinstance(node, Text) else None
