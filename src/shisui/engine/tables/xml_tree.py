"""XML as the objects and lists that JSON would have."""

from typing import Any
from xml.parsers import expat

from shisui.engine.errors import InputError
from shisui.engine.tables.json_rows import MAX_DEPTH
from shisui.engine.tables.limits import check_cells


def xml_tree(text: str, listed: str = "") -> dict[str, Any]:
    """Names lose their prefixes, and attributes begin with @.

    An element is a list wherever its path is repeated anywhere, or is the `listed` path, such as `data/row`.
    """
    check_cells(text.count("<") // 2)
    tree = _Tree({tuple(listed.strip("/").split("/"))})
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = tree.enter, tree.leave
    parser.CharacterDataHandler, parser.EntityDeclHandler = tree.add_text, _refuse_entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise InputError("The XML is damaged at line {number}.", number=error.lineno) from error
    return tree.settled(tree.open[0][0], ())


def _refuse_entity(*_: object) -> None:
    raise InputError("The XML declares entities, which are not read.")


class _Tree:
    def __init__(self, repeated: set[tuple[str, ...]]) -> None:
        self.open: list[tuple[dict[str, Any], list[str], tuple[str, ...]]] = [({}, [], ())]
        self._repeated = repeated

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise InputError("The file's tags nest more than {limit} deep.", limit=MAX_DEPTH)
        fields = {f"@{key.rpartition(':')[2]}": text for key, text in attributes.items() if not key.startswith("xmlns")}
        self.open.append((fields, [], (*self.open[-1][2], tag.rpartition(":")[2])))

    def add_text(self, text: str) -> None:
        self.open[-1][1].append(text)

    def leave(self, _: str) -> None:
        fields, pieces, path = self.open.pop()
        text = "".join(pieces).strip()
        if fields and text:
            fields[""] = text
        siblings = self.open[-1][0].setdefault(path[-1], [])
        siblings.append(fields or text)
        if len(siblings) == 2:
            self._repeated.add(path)

    def settled(self, fields: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
        settled: dict[str, Any] = {}
        for name, value in fields.items():
            if isinstance(value, str):
                settled[name or path[-1]] = value
            elif (inner := (*path, name)) in self._repeated:
                settled[name] = [self.settled(item, inner) if isinstance(item, dict) else item for item in value]
            elif isinstance(only := value[0], str):
                settled[name] = only
            else:  # an element's text keeps its name whether or not it has attributes
                if "" in only:
                    settled[name] = only.pop("")
                    settled |= {f"{name}.{key}": item for key, item in self.settled(only, inner).items()}
                else:
                    settled[name] = self.settled(only, inner)
        return settled
