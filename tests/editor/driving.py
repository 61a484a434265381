"""The editor in a real browser, driven as a person would."""

from tests.editor.helpers import picture

SHOWN = """() => [...document.querySelectorAll(".link")].map((row) => [...row.querySelectorAll(".side")]
    .map((side) => [...side.querySelectorAll(".label")].map((label) => label.textContent).join())
    .join(":")).join(" ")"""
PRESS = """(events) => events.map((event) => !document.body.dispatchEvent(
    new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...event })))"""
SETTLED = """() => !document.querySelector("[data-waiting], #saving:is([data-state=saving], [data-state=silent])")"""
HAD_A_LOOK = """() => !(performance.now() - document.querySelector("[aria-selected]")?.appearedAt < 400)"""


class Editor:
    def __init__(self, page, user, layer, query, switches):
        self.page, self.layer, self.last_key = page, layer, None
        cookie = {"name": f"alignui_editor_{user.pk}", "value": switches, "domain": "localhost", "path": "/"}
        page.context.add_cookies([cookie])
        self.focus = page.locator(".link[aria-selected]")
        self.saving = page.locator("#saving")
        self.said = page.locator("#said")
        self.visit(layer.get_absolute_url() + query)

    def visit(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("body[data-ready]")

    def press(self, keys):
        """Each key after a look at what the last one did."""
        for key in keys.split():
            self.page.wait_for_function(HAD_A_LOOK)
            if key == self.last_key == "Enter":  # any sooner, it would be taken for a double press
                self.page.wait_for_timeout(400)
            self.page.keyboard.press(key)
            self.last_key = key
            self.settle()
        return self

    def takes(self, *events):
        """Key events in one instant, as no driver can type them. Says of each whether the editor took it."""
        return self.page.evaluate(PRESS, events)

    def click(self, name):
        """A control by its visible name, opening its menu if it is in one."""
        control = self.page.locator("button, a").filter(has_text=name).filter(visible=True)
        if not control.count():
            self.page.locator("details.menu", has_text=name).locator("summary").click()
        self.page.wait_for_function(HAD_A_LOOK)
        control.first.click()
        return self.settle()

    def sentence(self, side, label):
        cells = self.page.locator(f".side:{('first', 'last')[side]}-child")
        return cells.locator(f".sentence:has(> .label:text-is('{label}'))")

    def settle(self):
        self.page.wait_for_function(SETTLED)
        return self

    def picture(self):
        """The rows, which must be the same in the page and in the database."""
        self.settle()
        stored = picture(self.layer)
        self.page.wait_for_function(f"(stored) => ({SHOWN})() === stored", arg=stored)
        return stored
