import subprocess
import sys

from playwright.sync_api import expect

from tests.support.uploads import logger_file

PASSWORD = "a sample password"
SET_UP = f"""
from shisui.cli.installation import open_installation
open_installation()
from tests.support.people import person
from tests.support.sensors import point
farmer = person("enterprise")
farmer.set_password({PASSWORD!r})
farmer.save()
point()
"""


def send(page, url, name, text):
    page.goto(f"{url}/sensors/upload/")
    page.get_by_label("文件").set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode("gbk")})
    page.get_by_role("button", name="上传并继续").click()


def test_a_farmer_maps_a_loggers_file_and_the_next_is_recognised(new_phone, shisui):
    subprocess.run([sys.executable, "-c", SET_UP], env=shisui.environment, check=True)
    with shisui.serving() as server:
        page = new_phone()
        page.set_default_timeout(60_000)  # the first upload loads the file readers
        page.goto(f"{server.url}/login/")
        page.locator("[name=username]").fill("sample-enterprise")
        page.locator("[name=password]").fill(PASSWORD)
        page.get_by_role("main").get_by_role("button", name="登录", exact=True).click()
        send(page, server.url, "五月.csv", logger_file(rows=("770,60", "680,61")))
        page.get_by_label("采集点").select_option(label="1号鸡舍 · 1号测点")
        page.get_by_role("button", name="预览", exact=True).click()

        column = page.get_by_role("group", name="温度(℃)")
        expect(column).to_contain_text("有 2 个超出量程")
        column.get_by_label("公式").fill("x/10")
        column.get_by_label("单位").fill("℉")
        page.keyboard.press("Enter")
        expect(column).to_contain_text("25.0")
        expect(column).not_to_contain_text("超出量程")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("button", name="导入并保存对应关系").click()
        expect(page.get_by_text("新增 4")).to_be_visible()

        times = (
            f"2024-06-{day:02} {hour:02}:{minute:02}" for day in (1, 2) for hour in range(24) for minute in range(60)
        )
        large = logger_file(rows=()).strip() + "".join(f"\n{time}:00,860,60" for time in times)
        send(page, server.url, "六月.csv", large)
        page.get_by_role("button", name="导入到 1号鸡舍 · 1号测点").click()
        expect(page.get_by_role("link", name="对应关系和导入记录")).to_be_visible(timeout=60_000)
        expect(page.get_by_text("新增 5")).to_contain_text("760")
        page.goto(f"{server.url}/sensors/")
        expect(page.get_by_role("main")).to_contain_text("30.0")

    exported = shisui("sensors", "mapping", "export", "--point", "110108020001000001").stdout
    assert 'unit = "℉"\nformula = "x/10"' in exported
