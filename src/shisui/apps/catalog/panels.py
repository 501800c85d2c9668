"""Sections that later apps add below a document. Each is a template, rendered with `document` and `request`."""

templates: list[str] = []


def register(template: str, *, first: bool = False) -> None:
    templates.insert(0 if first else len(templates), template)
