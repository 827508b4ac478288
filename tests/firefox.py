"""A stock Firefox, driven through WebDriver BiDi. Playwright sends a command that the ESR release does not know."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

# Remote control turns off updates and telemetry by itself. These keep all else off the network.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Fewer processes start sooner.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "ui.prefersReducedMotion": 1,
}
_KEYS = {"Control": "\ue009", "Meta": "\ue03d", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}
# A hung browser fails its test after this many seconds.
_PATIENCE = 120


@contextmanager
def firefox_tab(path, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None, open_timeout=_PATIENCE) as socket:
                yield Tab(socket)
        finally:
            process.kill()


class Tab:
    """As much of Playwright's `Page` as the tests of both browsers use."""

    def __init__(self, socket):
        self._socket, self._ids, self._listeners = socket, count(), {}
        self.keyboard = self
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(_PATIENCE)))["type"] == "event":
            if listener := self._listeners.get("pageerror"):
                listener(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def on(self, event, listener):
        """All that the page logs comes as a "pageerror"."""
        self._listeners[event] = listener

    def remove_listener(self, event, _):
        del self._listeners[event]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def set_viewport_size(self, viewport):
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def evaluate(self, function, argument=None):
        script = f"Promise.resolve(({function})({json.dumps(argument)})).then(value => JSON.stringify(value ?? null))"
        reply = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, selector):
        script = """selector => {
            const element = document.querySelector(selector);
            element.scrollIntoView({block: 'nearest'});
            const box = element.getBoundingClientRect();
            return {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
        }"""
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [{"type": "pointerMove", **self.evaluate(script, selector)}, *presses])

    def press(self, keys):
        values = [_KEYS.get(key, key) for key in keys.split("+")]
        self._act("key", [{"type": kind, "value": value} for kind in ("keyDown", "keyUp") for value in values])

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
