"""Fails any test in which a form changes something and is answered by a page: reloading would do it again."""

from tests.access.walking import noting_writes


def middleware(get_response):
    def guarded(request):
        if request.method != "POST":
            return get_response(request)
        with noting_writes() as written:
            response = get_response(request)
        is_page = response.status_code == 200 and getattr(response, "content", b"").startswith(b"<!doctype html>")
        written.discard("serving_receipt")  # only the note that the form was sent
        assert not (is_page and written and not request.htmx), f"{request.path} changed {written}, and must redirect."
        return response

    return guarded
