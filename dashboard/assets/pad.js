// A writing pad that logs pointer events as the browser reports them, without smoothing.

const PEN_TIP = 1;
const MOST_HOVER_EVENTS = 600;

class Pad {
  constructor(root) {
    this.canvas = root.querySelector("canvas");
    this.status = root.querySelector(".status");
    this.buttons = Object.fromEntries([...root.querySelectorAll("button")].map((b) => [b.name, b]));
    this.strokes = []; // each holds the hover that led to it, then its ink
    this.hover = [];
    this.writing = null; // the id of the pointer that is down

    this.canvas.onpointerdown = (event) => this.down(event);
    this.canvas.onpointermove = (event) => this.move(event);
    this.canvas.onpointerup = (event) => this.up(event);
    this.canvas.onpointercancel = (event) => this.cancel(event);
    this.canvas.oncontextmenu = (event) => event.preventDefault();
    this.buttons.undo.onclick = () => this.keep(this.strokes.slice(0, -1));
    this.buttons.clear.onclick = () => this.keep([]);
    this.buttons.save.onclick = () => {
      sessionStorage.removeItem(this.draft);
      this.submit(this.log());
    };
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  get tool() {
    return this.strokes[0]?.[0].pointerType;
  }

  // The page turns to a new sheet only once it has stored the last, so a refusal loses nothing.
  update({ sheet, colour, action, ready }, submit) {
    Object.assign(this, { colour, ready, submit });
    this.buttons.save.textContent = action;
    this.draft = `inktrace-pad ${action}`;
    if (sheet !== this.sheet) this.keep(this.sheet === undefined ? this.restored() : []);
    this.sheet = sheet;
    this.redraw();
  }

  keep(strokes) {
    Object.assign(this, { strokes, hover: [], writing: null });
    this.store();
    this.redraw();
  }

  // Ink that is not yet accepted outlives a reload. It stays in this tab, and ends with it.
  store() {
    sessionStorage.removeItem(this.draft);
    if (!this.strokes.length) return;
    const draft = { origin: performance.timeOrigin, strokes: this.strokes };
    try {
      sessionStorage.setItem(this.draft, JSON.stringify(draft));
    } catch {
      // More ink than the browser will keep is still on the pad, and can be accepted.
    }
  }

  restored() {
    const { origin, strokes } = JSON.parse(sessionStorage.getItem(this.draft)) ?? { strokes: [] };
    // Events count their time from the loading of the page.
    for (const event of strokes.flat()) event.timeStamp += origin - performance.timeOrigin;
    return strokes;
  }

  down(event) {
    // A palm usually lands before the pen does. One sample has one tool.
    if (event.pointerType === "pen" && this.tool === "touch") this.keep([]);
    if (this.writing !== null || !(event.buttons & PEN_TIP)) return;
    if (this.tool && event.pointerType !== this.tool) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.writing = event.pointerId;
    this.strokes.push([...this.hover, this.record(event, "pointerdown")]);
    this.hover = [];
    this.redraw();
  }

  move(event) {
    const merged = event.getCoalescedEvents?.() ?? [];
    const events = (merged.length ? merged : [event]).map((e) => this.record(e, "pointermove", event));
    if (event.pointerId === this.writing) {
      const stroke = this.strokes.at(-1);
      this.draw([stroke.at(-1), ...events]);
      stroke.push(...events);
    } else if (event.pointerType === "pen" && this.tool === "pen" && this.writing === null) {
      const aloft = events.filter((e) => !(e.buttons & PEN_TIP));
      if (this.hover.length < MOST_HOVER_EVENTS) this.hover.push(...aloft);
    }
  }

  up(event) {
    if (event.pointerId !== this.writing) return;
    this.strokes.at(-1).push(this.record(event, "pointerup"));
    this.writing = null;
    this.store();
    this.describe();
  }

  // The browser cancels a contact that it has judged to be a palm.
  cancel(event) {
    if (event.pointerId === this.writing) this.keep(this.strokes.slice(0, -1));
  }

  // Safari leaves the pointer out of coalesced events, so it is taken from their parent.
  record(event, type, { pointerType, pointerId } = event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { timeStamp, pressure, buttons, tiltX, tiltY } = event;
    const [x, y] = [event.clientX - left, event.clientY - top];
    return { type, x, y, timeStamp, pressure, buttons, pointerType, pointerId, tiltX, tiltY };
  }

  log() {
    const events = this.strokes.flat();
    return JSON.stringify({ source: "InkTrace capture pad", devicePixelRatio, events });
  }

  redraw() {
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    this.canvas.getContext("2d").scale(devicePixelRatio, devicePixelRatio);
    for (const stroke of this.strokes) {
      const ink = stroke.filter((e) => e.buttons & PEN_TIP);
      this.draw([ink[0], ...ink]);
    }
    this.describe();
  }

  draw(points) {
    const pen = this.canvas.getContext("2d");
    Object.assign(pen, { strokeStyle: this.colour, lineCap: "round" });
    points.slice(1).forEach((to, index) => {
      pen.lineWidth = 1 + 2.4 * to.pressure;
      pen.beginPath();
      pen.moveTo(points[index].x, points[index].y);
      pen.lineTo(to.x + 0.01, to.y); // a line of no length would leave no dot
      pen.stroke();
    });
  }

  describe() {
    const count = this.strokes.length;
    this.buttons.undo.disabled = this.buttons.clear.disabled = !count;
    this.buttons.save.disabled = !count || !this.ready;
    if (!count) {
      this.status.textContent = "Write with a pen, a finger or the mouse.";
      return;
    }
    const ink = this.strokes.flat().filter((e) => e.buttons & PEN_TIP);
    const varies = (name) => ink.some((e) => e[name] !== ink[0][name]);
    this.status.textContent = [
      { pen: "Pen", touch: "Finger", mouse: "Mouse" }[this.tool] ?? "Pointer",
      count === 1 ? "1 stroke" : `${count} strokes`,
      `${((ink.at(-1).timeStamp - ink[0].timeStamp) / 1000).toFixed(1)} s`,
      varies("pressure") ? "pressure" : "no pressure",
      varies("tiltX") || varies("tiltY") ? "tilt" : "no tilt",
    ].join(" · ");
  }
}

export default mounting(".pad", Pad);
