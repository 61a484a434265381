import re

from alignui.help import DOCS


def test_every_link_and_picture_in_the_help_leads_somewhere(client_of, viewer):
    client = client_of(viewer)
    assert 'href="/help/"' in client.get("/").text
    pages = {url: client.get(url).text for url in (f"/help/{file.stem}/" for file in DOCS.glob("*.md"))}
    broken = []
    for url, text in pages.items():
        for path, place in re.findall(r'(?:href|src)="(/help/[^"#]*|(?=#))#?([^"]*)"', text):
            if not (f'id="{place}"' in pages.get(path or url, "") if place else client.get(path).status_code == 200):
                broken.append(f"{url} → {path}#{place}")
    assert not broken and "<img" in pages["/help/guide/"]
    assert client.get("/help/nothing/").status_code == 404
