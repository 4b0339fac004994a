"""A hand on a page's socket to the daemon, to stop a conversation at a chosen moment."""

TAP = """{
  const Socket = WebSocket;
  const wire = globalThis.wire = { hold: null, held: null, dialled: [] };
  globalThis.WebSocket = class extends Socket {
    #deaf = false;
    constructor(url) {
      super(url);
      if (url.includes(location.host)) return;
      wire.socket = this;
      wire.dialled.push(performance.now());
      this.addEventListener("message", (event) => {
        if (!this.#deaf) return;
        event.stopImmediatePropagation();
        wire.held = "answer";
      });
    }
    send(text) {
      const { intent } = JSON.parse(text);
      const hold = intent && !["view", "overlay"].includes(intent.type) && wire.hold;
      if (hold) wire.hold = null;
      if (hold === "request") return void (wire.held = hold);
      this.#deaf ||= hold === "answer";
      super.send(text);
    }
  };
}"""


class Wire:
    def __init__(self, seat):
        self._page = seat.page
        self._page.add_init_script(TAP)
        seat.load()

    def hold(self, what):
        """Lose the next "request" that is not for a window or the map, or let it through and lose the "answer"."""
        self._page.evaluate("what => Object.assign(wire, { hold: what, held: null }) && 0", what)

    def wait(self):
        self._page.wait_for_function("wire.held")

    def cut(self):
        self._page.evaluate("""() => new Promise((closed) => {
          wire.socket.addEventListener("close", () => closed());
          wire.socket.close();
        })""")

    def dialled(self):
        """When the page has tried to connect, in milliseconds."""
        return self._page.evaluate("wire.dialled")
