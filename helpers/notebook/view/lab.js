// The view of any lab. `ask(request)` is the transport: it resolves to Python's reply.

function decodePalettes(tables) {
  const decode = ([name, table]) => [name, new Uint32Array(bytesOf(table).buffer)];
  return Object.fromEntries(Object.entries(tables).map(decode));
}

// Repaints the panels when their width or the theme changes.
function keepPainted(node, panels) {
  const repaint = () => node.isConnected && requestAnimationFrame(() => panels().forEach((p) => p.repaint()));
  new ResizeObserver(repaint).observe(node);
  const themes = new MutationObserver(repaint);
  for (const root of [document.documentElement, document.body]) {
    themes.observe(root, { attributeFilter: ["data-theme", "data-jp-theme-light"] });
  }
}

class LabView {
  constructor(root, ask, description, { values = {}, hidden = [], onValues = () => {} } = {}) {
    this.spec = { ...description, palettes: decodePalettes(description.palettes) };
    Object.assign(this, { root, ask, values, onValues, waiting: [], panels: [], frames: 0 });
    this.build(hidden);
    keepPainted(this.node, () => this.panels);
  }

  build(hidden) {
    const button = (action, label, onclick) =>
      element("button", { type: "button", "data-action": action, onclick }, label);
    const pausing = (event) => () => {
      this.playing = false;
      this.change(event);
    };
    this.play = button("play", "Play", () => {
      this.playing = !this.playing;
      this.work();
    });
    const transport = this.spec.plays ? [this.play, button("step", "Step", pausing("step"))] : [];
    this.reset = button("reset", "Reset", () => {
      // A lab that plays goes back to its start; any other goes back to its defaults.
      if (!this.spec.plays || this.failed) this.values = {};
      this.waiting = [];
      pausing("reset")();
    });
    this.controls = new ControlsView(this, hidden);
    this.grid = element("div", { className: "wnn-panels" });
    this.readout = element("p", { className: "wnn-readout", role: "status" });
    this.notice = element("p", { className: "wnn-notice", role: "alert" });
    this.node = element(
      "div",
      { className: "wnn-lab", role: "group", "aria-label": this.spec.title },
      element("div", { className: "wnn-title" }, this.spec.title),
      this.controls.main,
      this.controls.folded,
      element("div", { className: "wnn-tools" }, ...transport, this.reset),
      this.readout,
      this.notice,
      this.grid,
      element("p", { className: "wnn-note" }, this.spec.note),
    );
    this.node.dataset.lmSuppressShortcuts = true; // keeps arrow keys from JupyterLab
    this.root.append(this.node);
  }

  latest(name) {
    const change = this.waiting.findLast((entry) => entry.event === name) ?? this.sent;
    return change?.event === name ? change.value : this.values[name];
  }

  tell(message) {
    this.notice.textContent = message;
  }

  // A dragged slider replaces its own waiting change, so that Python never falls behind.
  change(event, value) {
    if (this.waiting.at(-1)?.event === event && event !== "step") this.waiting.pop();
    this.waiting.push({ event, value });
    this.tell("");
    return this.work();
  }

  async work() {
    this.showState();
    if (this.working) return;
    this.working = true;
    while (this.waiting.length || ((this.playing || this.busy) && this.root.isConnected)) {
      const started = performance.now(), automatic = !this.waiting.length;
      await this.send(this.waiting.shift() ?? { event: this.playing ? "play" : "step" });
      const interval = automatic ? Math.max(16, 1000 * this.spec.secondsPerFrame) : 0;
      const resting = () => document.hidden || performance.now() - started < interval;
      while (automatic && resting() && !this.waiting.length) {
        await new Promise((resume) => setTimeout(resume, 4));
      }
    }
    this.working = false;
    this.showState();
  }

  async send(change) {
    const { event, value } = (this.sent = change), before = this.values;
    const values = value === undefined ? before : { ...before, [event]: value };
    const answered = this.ask({ event, values });
    this.showState();
    this.draw(); // the last frame is painted while Python works on the next
    const reply = await answered.catch((error) => ({ error: error.message, values }));
    this.sent = null;
    if (this.values === before) this.values = reply.values;
    this.failed = Boolean(reply.error);
    this.busy = Boolean(reply.busy);
    if (reply.error || reply.pause) this.playing = false;
    if (reply.error) this.tell(`The lab stopped. ${reply.error} Change a setting or press Reset.`);
    else if (reply.notice) this.tell(reply.notice);
    if (reply.panels) this.undrawn = reply;
    this.controls.show((name) => this.latest(name));
    if (event !== "play") this.onValues(this.values);
    if (!this.playing || this.spec.secondsPerFrame) this.draw();
  }

  draw() {
    if (!this.undrawn) return;
    const { panels, text } = this.undrawn;
    this.undrawn = null;
    for (const extra of this.panels.splice(panels.length)) extra.node.remove();
    while (this.panels.length < panels.length) {
      this.panels.push(new PanelView(this));
      this.grid.append(this.panels.at(-1).node);
    }
    panels.forEach((panel, n) => this.panels[n].show(panel));
    this.readout.textContent = text;
    // It grows but never shrinks, so that the panels below do not jump about.
    this.readout.style.minHeight = `${this.readout.offsetHeight}px`;
    this.root.dataset.frames = ++this.frames;
  }

  showState() {
    if (!this.working) this.draw();
    const running = this.playing || this.busy, idle = this.frames ? "ready" : "loading";
    this.root.dataset.state = this.failed ? "error" : running ? "running" : idle;
    this.node.setAttribute("aria-busy", Boolean(this.working));
    this.play.textContent = this.playing ? "Pause" : "Play";
    this.readout.setAttribute("aria-live", running ? "off" : "polite");
  }
}
