from shisui.apps.sensors.mapping import source_forms
from tests.support.sensors import point


def test_with_too_many_points_to_list_one_is_named_by_its_code(client_as, monkeypatch):
    monkeypatch.setattr(source_forms, "MOST_LISTED", 1)
    client, _, wanted = client_as("administrator"), point(), point(name="2号测点")
    assert "<option" not in client.get("/sensors/sources/").text
    assert client.get("/sensors/sources/", {"point": wanted.code}).url == f"/sensors/sources/add/{wanted.pk}/"
    assert f'value="{wanted.code}"' in client.get("/sensors/upload/", {"point": wanted.pk}).text
