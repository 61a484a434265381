from urllib.parse import urlsplit

from django.contrib.auth.models import User

from tests.access.walking import crawl

# The outermost parts that reach past the window, if the page scrolls sideways.
TOO_WIDE = """() => {
    const sticksOut = (part) => part.getBoundingClientRect().right > innerWidth;
    if (document.documentElement.scrollWidth <= innerWidth) return null;
    const parts = [...document.querySelectorAll("body *")].filter(sticksOut);
    return parts.filter((part) => !sticksOut(part.parentElement)).map((part) => `${part.localName}.${part.className}`);
}"""
MENUS_CUT_OFF = """() => [...document.querySelectorAll("details.menu:not(.table *)")].filter((menu) => {
    menu.open = true;
    const { left, right } = menu.querySelector(".menu-items").getBoundingClientRect();
    menu.open = false;
    return left < 0 || right > innerWidth;
}).map((menu) => menu.firstElementChild.textContent)"""


def test_every_page_fits_a_phone(page_of, cast, scene, owner):
    User.objects.filter(pk=owner.pk).update(is_superuser=True)
    answers = crawl(cast["owner"], scene, "రాము")
    pages = {urlsplit(url).path: url for url, answer in answers.items() if answer.text.startswith("<!doctype html>")}
    assert len(pages) > 40
    page, faults = page_of(owner), {}
    page.set_viewport_size({"width": 390, "height": 800})
    for url in pages.values():
        page.goto(url)
        if (parts := page.evaluate(TOO_WIDE)) is not None:
            faults[url] = parts
        elif menus := page.evaluate(MENUS_CUT_OFF):
            faults[url] = menus
    assert not faults
