"""A person with a phone, who taps what it shows."""

from playwright.sync_api import expect

from tests.support.people import photo

PASSWORD = "a long enough phrase"
CREDIT_CODE = "910000000AMPLE000M"  # sample: its region does not exist


class Phone:
    """Checks after every step that the page fits."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def open(self, path):
        assert self.page.goto(self.site + path).ok, path
        return self._fitting()

    def follow(self, text):
        return self._tap(self.page.locator("main").get_by_role("link", name=text))

    def go(self, path):
        """By a link on this page, so that a page which nothing leads to fails."""
        return self._tap(self.page.locator(f'a[href="{path}"]:visible'))

    def send(self, button="button", **fields):
        for name, value in fields.items():
            self._fill(self.page.locator(f"main [name={name}]"), value)
        self._tap(self.page.locator(f"main form {button}"))
        assert not self.page.locator(".errorlist, [role=alert]").all_inner_texts(), self.page.url
        return self

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text)
        return self

    def does_not_see(self, text):
        assert text not in self.page.content(), self.page.url
        return self

    def _fill(self, field, value):
        match field.first.evaluate("field => field.type"):
            case "file":
                field.set_input_files({"name": value.name, "mimeType": "image/jpeg", "buffer": value.read()})
            case "select-one":
                field.select_option(value)
            case "checkbox":
                field.check()
            case "radio":
                field.and_(self.page.locator(f'[value="{value}"]')).check()
            case _:
                field.fill(str(value))

    def _tap(self, target):
        with self.page.expect_navigation() as arrival:
            target.first.click()
        assert arrival.value.ok, self.page.url
        return self._fitting()

    def _fitting(self):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360, self.page.url
        return self


def join(phone, administrator, role, **details):
    phone.open("/").go("/register/").send(username=f"sample-{role}", password1=PASSWORD, password2=PASSWORD)
    phone.go("/apply/").go(f"/apply/{role}/")
    phone.send(real_name=f"示例{role}", region="山东寿光", identity=photo(), consent=True, **details)
    administrator.open("/desk/").go("/applications/").follow(f"示例{role}").send("[value=approve]")
    return phone.open("/desk/")
