from collections import defaultdict

from ninja.openapi.schema import OpenAPISchema

from shisui.site.api import api


def test_no_two_types_share_a_name_in_the_schema(monkeypatch):
    """Ninja would silently describe both as the later one."""
    meanings, add = defaultdict(list), OpenAPISchema.add_schema_definitions

    def noting(self, definitions):
        for name, definition in definitions.items():
            if definition not in meanings[name]:
                meanings[name].append(definition)
        add(self, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", noting)
    api.get_openapi_schema()
    assert len(meanings) > 20
    assert [name for name, found in meanings.items() if found[1:]] == []
