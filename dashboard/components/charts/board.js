// Shows the very SVG that is exported, with a canvas above it for all that moves.

const PAPER = "#fff";
const LEGIBLE = 4.6; // pixels a millimetre, at which the lettering can be read

class Board {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    [this.scroller, this.paper, this.canvas] = [".scroller", ".paper", "canvas"].map(this.find);
    this.settings = { tool: "point", finding: "similarity" };
    Object.assign(this, { zoom: 1, head: null, pointed: null, unanswered: [] });
    this.gestures = new Gestures(this);
    this.replay = new Replay(this);
    root.onclick = ({ target }) => target.tagName === "BUTTON" && this.press(target);
    root.onchange = () => this.showControls();
    root.onkeydown = ({ key }) => key === "Escape" && (this.gestures.clear(), this.redraw());
    this.scroller.onscroll = () => this.redraw();
    // The plain wheel is left to scroll.
    this.scroller.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.magnify(Math.exp(-clamp(event.deltaY, -40, 40) / 150), this.gestures.pixel(event));
    };
    new ResizeObserver(() => root.isConnected && this.data && this.resize()).observe(root);
  }

  /** Streamlit calls again at every rerun; the view stays as it is while the drawing does. */
  update(data, post) {
    const before = this.data;
    Object.assign(this, { data, post, theme: readTheme(this.root) });
    this.unanswered = this.unanswered.filter(({ stamp }) => stamp > data.answered);
    if (data.view !== before?.view) {
      this.zoom = 1;
      this.scroller.scrollTo(0, 0);
      this.accepted = new Set(data.accepted);
      if (["detail", "crop"].includes(this.settings.tool)) this.settings.tool = "point";
    }
    if (!data.tools.includes(this.settings.tool)) [this.settings.tool] = data.tools;
    if (data.svg !== before?.svg || data.view !== before?.view) this.load(data);
    const numbers = data.annotations.map(({ id }, n) => [id, `Number ${n + 1} again`]);
    fillOptions(this.find(".number"), [["", "New number"], ...numbers]);
    fillOptions(this.find(".target"), [["", "In a new chart"], ...data.targets]);
    this.addButtons();
    this.showControls();
    this.resize();
  }

  load(data) {
    const { documentElement } = new DOMParser().parseFromString(data.svg, "image/svg+xml");
    this.find(".drawing").replaceChildren(documentElement);
    this.frames = data.frames.map((frame) => new Frame(frame));
    Object.assign(this, { head: null, pointed: null });
    this.replay.playing = false;
    this.gestures.clear();
  }

  /** In the corner of each frame: to accept what is proposed, or to take it out of a chart. */
  addButtons() {
    const { accepted, changeable, width, height } = this.data;
    const action = accepted ? "accept" : changeable && this.frames.length > 1 && "remove";
    const buttons = (action ? this.frames : []).map((frame) => {
      const button = Object.assign(document.createElement("button"), { textContent: "×" });
      Object.assign(button.dataset, { action, cell: frame.cell });
      button.title = action === "accept" ? `Accept ${frame.label}` : `Take ${frame.label} out`;
      button.setAttribute("aria-label", button.title);
      button.style.left = `${(100 * frame.box[2]) / width}%`;
      button.style.top = `${(100 * (frame.box[1] - 5)) / height}%`;
      return button;
    });
    this.find(".buttons").replaceChildren(...buttons);
  }

  /** Edits are sent until they are answered, since Streamlit drops a run for a newer one. */
  send(edit) {
    this.stamp = Math.max(Date.now(), (this.stamp ?? 0) + 1, this.data.answered + 1);
    this.unanswered.push({ ...edit, view: this.data.view, stamp: this.stamp });
    this.post([...this.unanswered]);
  }

  press(button) {
    const { action, cell } = button.dataset;
    const { choice } = button.parentElement.dataset;
    if (choice) this.settings[choice] = button.value;
    if (choice === "tool") this.gestures.clear();
    if (action === "play") this.replay.toggle();
    else if (action === "fit") this.magnify(0);
    else if (action === "zoomIn" || action === "zoomOut") this.magnify(action === "zoomIn" ? 1.5 : 2 / 3);
    else if (action === "expand") toggleFullScreen(this.root);
    else if (action === "accept") this.accepted.delete(Number(cell)) || this.accepted.add(Number(cell));
    else if (action === "acceptAll") this.accepted = new Set(this.frames.map((frame) => frame.cell));
    else if (action === "keep") {
      const chart = Number(this.find(".target").value) || null;
      this.send({ action, cells: [...this.accepted], chart });
    } else if (action) this.send({ action, cell: Number(cell) });
    this.showControls();
    this.redraw();
  }

  showControls() {
    const { root, settings, data, accepted } = this;
    root.dataset.tool = settings.tool;
    root.classList.toggle("editable", data.changeable);
    for (const button of root.querySelectorAll("[data-choice] button")) {
      const { choice } = button.parentElement.dataset;
      button.hidden = choice === "tool" && !data.tools.includes(button.value);
      button.title = HINTS[button.value] ?? "";
      button.setAttribute("aria-pressed", settings[choice] === button.value);
    }
    for (const button of root.querySelectorAll("[data-action=accept]")) {
      const chosen = accepted.has(Number(button.dataset.cell));
      button.setAttribute("aria-pressed", chosen);
      button.textContent = chosen ? "✓" : "Accept";
    }
    this.find("[data-choice=tool]").hidden = data.tools.length < 2;
    this.find(".marking").hidden = !MARKING.includes(settings.tool);
    this.find(".number").hidden = !data.annotations.length;
    this.find("[data-choice=finding]").hidden = Boolean(this.find(".number").value);
    this.find(".proposing").hidden = !data.accepted;
    this.find(".target").hidden = !data.targets.length;
    this.find(".transport").hidden = !this.frames.some((frame) => frame.length);
    const keep = this.find("[data-action=keep]");
    Object.assign(keep, { textContent: `Keep ${accepted.size}`, disabled: !accepted.size });
  }

  resize() {
    // As large as the width allows, but smaller if more of the writing is then in view.
    const across = (this.scroller.clientWidth - 24) / this.data.width;
    const lowest = Math.max(...this.frames.map(({ box }) => box[3])) + 8;
    const down = (parseFloat(getComputedStyle(this.scroller).maxHeight) - 24) / lowest;
    this.pixelsAMillimetre = this.zoom * Math.min(across, Math.max(down, LEGIBLE));
    this.paper.style.width = `${this.data.width * this.pixelsAMillimetre}px`;
    this.redraw();
  }

  magnify(factor, pixel = [this.scroller.clientWidth / 2, this.scroller.clientHeight / 2]) {
    const held = this.place(pixel);
    this.zoom = factor ? clamp(this.zoom * factor, 0.4, 8) : 1;
    this.resize();
    const now = this.place(pixel);
    this.scroller.scrollBy(...[0, 1].map((n) => (held[n] - now[n]) * this.pixelsAMillimetre));
  }

  millimetres(pixels) {
    return pixels / this.pixelsAMillimetre;
  }

  /** The place on the paper of a pixel of the window. */
  place([x, y]) {
    const [paper, window] = [this.paper, this.scroller].map((e) => e.getBoundingClientRect());
    return [this.millimetres(x + window.left - paper.left), this.millimetres(y + window.top - paper.top)];
  }

  frameAt(place) {
    return this.frames.find(({ box }) => within(box, place)) ?? null;
  }

  /** On a plot, the curve that passes nearest is the one pointed at. */
  pointAt(place) {
    const frame = place && this.frames.find(({ box }) => within(box.with(1, box[1] - 5), place));
    const plot = place && this.data.plots.find(({ box }) => within(box, place));
    this.pointed = null;
    if (frame) {
      const { index, distance } = frame.nearest(place);
      this.pointed = { frame, index: distance < this.millimetres(24) ? index : -1 };
    } else if (plot) {
      const time = (place[0] - plot.origin[0]) / plot.scale[0];
      let least = this.millimetres(24);
      for (const each of this.frames.filter(({ cell }) => plot.cells.includes(cell))) {
        const index = each.pointAt(time);
        const distance = apart(this.onPlot(plot, each, index), place);
        if (distance < least) [this.pointed, least] = [{ frame: each, index }, distance];
      }
    }
    for (const button of this.find(".buttons").children)
      button.classList.toggle("near", Number(button.dataset.cell) === frame?.cell);
    this.redraw();
  }

  onPlot({ name, origin, scale }, frame, i) {
    return [origin[0] + scale[0] * frame.time[i], origin[1] + scale[1] * frame.profiles[name].numbers[i]];
  }

  get duration() {
    return Math.max(0, ...this.frames.map((frame) => frame.inkedTimes.at(-1) ?? 0));
  }
  get timed() {
    return this.frames.every((frame) => frame.timed || !frame.length);
  }

  replayMoved() {
    this.redraw();
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (!this.root.isConnected) return;
      if (this.replay.playing) this.replay.advance(now);
      this.draw();
    });
  }

  draw() {
    const pen = blank(this.canvas, this.theme);
    const [left, top] = this.place([0, 0]);
    pen.scale(this.pixelsAMillimetre, this.pixelsAMillimetre);
    pen.translate(-left, -top);
    const bottom = top + this.millimetres(this.canvas.clientHeight);
    const inView = ({ box }) => box[3] > top && box[1] < bottom;
    this.paper.classList.toggle("replaying", this.head !== null);
    if (this.head !== null) this.drawReplay(pen, this.frames.filter(inView));
    if (this.pointed) this.drawPointed(pen, this.data.plots.filter(inView));
    this.gestures.draw(pen);
    this.replay.show();
    const { frame, index } = this.pointed ?? {};
    const reading = index >= 0 && this.settings.tool === "point";
    this.find(".readout").value = reading ? frame.describe(index) : this.data.hint || this.gestures.describe();
  }

  drawReplay(pen, frames) {
    for (const frame of frames.filter(({ inked }) => inked.length)) {
      const last = frame.pointAt(this.head);
      frame
        .paths(frame.inked[0], last, (i) => frame.shown[i])
        .forEach((path, level) => drawPath(pen, path, frame.colours[level], frame.pen));
      if (last < frame.inked.at(-1)) this.dot(pen, frame.at(last), 3.5, frame.colour);
    }
    for (const { box, origin, scale } of this.data.plots) {
      const x = Math.min(origin[0] + scale[0] * this.head, box[2]);
      drawPath(pen, polyline([x, box[1]], [x, box[3]]), GREY, this.millimetres(1));
    }
  }

  /** The sample's curves stand out in the plots, and the same instant is marked in all. */
  drawPointed(pen, plots) {
    const { frame, index } = this.pointed;
    for (const plot of plots.filter(({ cells }) => cells.includes(frame.cell))) {
      const curve = new Path2D();
      for (const i of frame.inked)
        curve[frame.joined[i] ? "lineTo" : "moveTo"](...this.onPlot(plot, frame, i));
      drawPath(pen, curve, PAPER, this.millimetres(4));
      drawPath(pen, curve, "#1b2430", this.millimetres(1.6));
      if (index >= 0 && frame.shown[index]) this.dot(pen, this.onPlot(plot, frame, index), 4, frame.colour);
    }
    if (index >= 0 && this.settings.tool === "point") this.dot(pen, frame.at(index), 4, frame.colour);
  }

  dot(pen, place, pixels, colour) {
    drawDot(pen, ...place, this.millimetres(pixels), colour, PAPER, this.millimetres(3));
  }
}

/** Keeps the choice where it is still offered. */
function fillOptions(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, words]) => new Option(words, value)));
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
}

export default mounting(".board", Board);
