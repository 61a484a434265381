"""A server that comes and goes, as one browser meets it."""

import re
from contextlib import suppress

from playwright.sync_api import Error

OUTAGES = ("stopped", "hung", "losing answers")

# Lets `skip(milliseconds)` hurry one page's timers. Playwright's clock replays all its jumps in each new page.
SKIPPING = """(() => {
    const [now, set, clear] = [performance.now.bind(performance), setTimeout, clearTimeout];
    const timers = new Map();
    let ahead = 0;
    performance.now = () => now() + ahead;
    window.clearTimeout = (id) => timers.delete(id) && clear(id);
    window.setTimeout = (action, delay = 0, ...values) => {
        const fire = () => timers.has(id) && (clearTimeout(id), action(...values));
        const id = set(fire, delay);
        timers.set(id, { due: performance.now() + delay, fire });
        return id;
    };
    window.skip = (milliseconds) => {
        ahead += milliseconds;
        for (const { due, fire } of [...timers.values()]) if (due <= performance.now()) fire();
    };
})()"""


class Server:
    """Pages and their files still load, as if the server were back for just that moment."""

    def __init__(self, context):
        self.context, self.state, self.held = context, "up", []
        context.route(re.compile(r"^(?!.*/static/)"), self._answer)

    def _answer(self, route):
        request = route.request
        with suppress(Error):  # the page gave up on it, or was closed
            if self.state == "up" or request.is_navigation_request():
                route.continue_()
            elif self.state == "stopped":
                route.abort()
            elif self.state == "hung":
                self.held.append(route)
            elif request.url.endswith("/changes/"):
                self._handle(request)
                route.abort()
            else:
                route.continue_()

    def _handle(self, request):
        options = {"method": request.method, "headers": request.headers, "data": request.post_data_buffer}
        return self.context.request.fetch(request.url, **options)

    def go(self, state):
        assert state in OUTAGES
        self.state = state

    def come_back(self):
        """A server that wakes handles what it was sent, even if nobody waits for the answer any more."""
        self.state = "up"
        while self.held:
            route = self.held.pop(0)
            response = self._handle(route.request)
            with suppress(Error):
                route.fulfill(response=response)
