"""L: adding to a link, and giving it other partners."""

import pytest
from playwright.sync_api import expect

from tests.editor.helpers import rows

ADDED, REPLACED = "1:1 2:2,3 3: 4:4 5:5 6:", "1:1 :2 2:3 3: 4:4 5:5 6:"


@pytest.mark.parametrize(
    ("clicks", "keys", "picture"),
    [
        ([(1, 3)], "Enter", ADDED),
        ([(0, 3)], "Enter", "1:1 2,3:2 :3 4:4 5:5 6:"),
        ([(1, 3)], "Shift+Enter", REPLACED),
        ([(1, 3), (1, 2)], "Enter", REPLACED),
        ([(1, 2), (1, 3)], "Enter", REPLACED),
        ([], "j Enter", REPLACED),
        ([], "j Shift+Enter", ADDED),
        ([], "Space j Space Enter", ADDED),
    ],
)
def test_a_click_adds_to_the_link_and_the_arrows_choose_another_partner(clicks, keys, picture, editor):
    editor.press("j l")
    for side, label in clicks:
        editor.sentence(side, label).click()
    assert editor.press(keys).picture() == picture
    assert all(row.confidence is None and row.doubtful for row in rows(editor.layer)[1:4] if not all(row.sides))


def test_the_ticks_and_the_buttons_say_what_will_be_linked(editor):
    ticks, bar = editor.page.locator(".picked > .label"), editor.page.locator("#mode")
    editor.press("m l")
    expect(ticks).to_have_text(["1", "2", "1", "2"])
    editor.sentence(1, 3).click()
    expect(ticks).to_have_count(5)
    expect(bar).to_contain_text("Link 1, 2 ↔ 1, 2, 3")
    assert editor.click("Only 1 ↔ 3").picture() == "1:3 2:1,2 3: 4:4 5:5 6:"
    expect(ticks).to_have_count(0)
