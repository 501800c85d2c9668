"""Drives the upload and mapping pages as a browser would."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from shisui.apps.sensors.mapping.column_fields import mark_of
from shisui.apps.sensors.models import Channel
from shisui.apps.sensors.storage.queries import readings


def logger_file(day=1, header="时间,温度(℃),湿度(%)", rows=("25.5,60", "26.5,61"), title="示例记录仪导出\n"):
    lines = [f"2024-05-{day:02} {8 + hour:02}:00:00,{row}" for hour, row in enumerate(rows)]
    return f"{title}{header}\n" + "\n".join(lines) + "\n"


def upload(client, text, at=None, name="示例.csv"):
    data = {
        "file": SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode("gbk")),
        "point": at.pk if at else "",
    }
    return client.post(reverse("sensor-upload"), data, follow=True)


def submit(client, page, /, columns=None, **changes):
    """Sends the page's fields as they are shown, but for the changes. `columns` is {key: {field: value}}."""
    fields = _Fields()
    fields.feed(page.text.partition("<main")[2].partition("</main>")[0])
    for key, typed in (columns or {}).items():
        changes |= {f"{field}-{mark_of(key)}": value for field, value in typed.items()}
    return client.post(page.wsgi_request.get_full_path(), fields.values | changes, follow=True)


def imported(client, text, at):
    return submit(client, upload(client, text, at), confirm="")


def stored(name, at=None):
    channel = (at.channels if at else Channel.objects).get(name=name)
    return [round(reading.value, 2) for reading in readings(channel.pk, 0, 1 << 60)]


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.values.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag in ("select", "datalist"):
            self.select = given.get("name")
        elif tag == "option" and self.select and (self.select not in self.values or "selected" in given):
            self.values[self.select] = [given["value"]]
