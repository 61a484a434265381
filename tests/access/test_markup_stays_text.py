import lxml.html

from tests.access.walking import MARKUP, crawl


def test_on_every_page(cast, scene):
    showing = 0
    for level in ("owner", "administrator", "stranger"):
        for url, answer in crawl(cast[level], scene, MARKUP).items():
            assert answer.status < 500, url
            assert answer.headers["X-Content-Type-Options"] == "nosniff", url
            kind = answer.headers.get("Content-Type", "")
            if "attachment" in answer.headers.get("Content-Disposition", "") or not answer.text.strip():
                continue
            if "html" in kind or "svg" in kind:
                policy = answer.headers["Content-Security-Policy"]
                assert "default-src 'self'" in policy and "unsafe" not in policy, url
                page = lxml.html.fromstring(answer.text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
                assert not page.xpath("//injected | //*[@injected]"), url
                # The policy would block these, so they could only be mistakes.
                assert not page.xpath("//script[not(@src or @type='application/json')] | //style | //@style"), url
                showing += MARKUP in page.text_content()
    assert showing > 30
