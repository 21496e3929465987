// The viewer's settings and controls, which tie the stage, the charts and the replay together.

const SERIES = ["values", "known", "low", "high", "outside"];

class Viewer {
  constructor(root) {
    this.root = root;
    this.outdated = new Set();
    this.find = (selector) => root.querySelector(selector);
    this.stage = new Stage(this.find(".stage"), this);
    this.charts = new Charts(this.find(".charts"), this);
    this.replay = new Replay(this);
    this.tools = new Tools(this);
    root.onclick = ({ target }) => target.tagName === "BUTTON" && this.press(target);
    root.oninput = () => this.showControls();
    root.onkeydown = (event) => {
      if (event.target.type !== "text") return;
      event.stopPropagation(); // Streamlit would take typed letters for its own short cuts
      if (event.key === "Enter") event.target.nextElementSibling.click();
    };
    new ResizeObserver(() => root.isConnected && this.tracks && this.fit()).observe(this.stage.element);
  }

  /** Streamlit calls again at every rerun; the view stays as it is while the ink is the same. */
  update(data, send) {
    const isNew = data.identity !== this.data?.identity;
    Object.assign(this, { data, send, theme: readTheme(this.root) });
    this.used = data.tracks.map(({ used }) => used && floats(used));
    this.evidence = data.evidence && floats(data.evidence);
    this.profiles = data.profiles.map((profile) => {
      const decoded = SERIES.filter((name) => profile[name]).map((name) => [
        name,
        floats(profile[name]),
      ]);
      return { ...profile, ...Object.fromEntries(decoded) };
    });
    if (isNew) this.load(data);
    if (!this.offers(this.settings.tool)) this.settings.tool = "point";
    this.refresh();
  }

  load(data) {
    this.tracks = data.tracks.map((track) => new Track(track));
    this.pairs = data.pairs?.map(floats);
    const [first, known] = this.tracks;
    this.settings ??= {
      colourBy: this.evidence ? "evidence" : "ink",
      layout: "beside",
      tool: "point",
      numbers: !known && !this.evidence && first.starts.length <= 30,
      speed: true,
      pressure: true,
    };
    if (!this.offers(this.settings.colourBy)) this.settings.colourBy = "ink";
    Object.assign(this, { head: null, pointed: null });
    this.replay.playing = false;
    this.tools.clear();
    this.tools.rulers = [];
    this.find("[value=order]").textContent = first.timed ? "Time" : "Order";
    this.root.classList.toggle("compact", Boolean(known || this.evidence));
    this.root.classList.toggle("bare", !this.profiles.length);
    this.root.classList.toggle("wide", !known && first.width > 7 * first.height);
    this.find(".profiles").replaceChildren(
      ...this.profiles.map(({ name, label }) => {
        const button = Object.assign(document.createElement("button"), { textContent: label });
        button.dataset.switch = name;
        return button;
      }),
    );
    this.rearrange();
  }

  offers(control) {
    const single = this.tracks.length === 1;
    const special = {
      layout: !single,
      move: !single,
      evidence: this.evidence,
      order: this.tints("order"),
      air: this.tracks.some((track) => track.hasAir),
      joins: this.pairs,
      fitted: this.pairs,
      inStep: this.pairs,
      select: this.data.editable,
      note: this.data.editable,
      speed: this.tints("speed"),
      pressure: this.tints("pressure"),
    };
    return !(control in special) || Boolean(special[control]);
  }

  profile(name) {
    return this.profiles.find((profile) => profile.name === name);
  }

  /** What colours each track, if every one has it. */
  tints(name) {
    const along = ({ at, atUnit }) => ({ values: at, unit: atUnit });
    const found = this.tracks.map((track) =>
      name === "order" ? along(track) : (track.tints?.[name] ?? (!track.tints && this.profile(name))),
    );
    return found.every((each) => each && each.unit === found[0].unit) ? found : null;
  }

  press(button) {
    const { switch: name, action } = button.dataset;
    const { choice } = button.parentElement.dataset;
    if (action) this.act(action);
    else if (choice) this.settings[choice] = button.value;
    else this.settings[name] = !this.settings[name];
    if (choice === "tool") this.tools.clear();
    if (button.value === "move" && this.settings.layout !== "overlaid") {
      this.settings.layout = "overlaid";
      this.rearrange();
    } else if (choice === "layout" || name === "fitted") this.rearrange();
    this.refresh();
  }

  act(action) {
    if (action === "play") this.replay.toggle();
    else if (action === "fit") this.fit();
    else if (action === "expand") toggleFullScreen(this.root);
    else if (action === "export") this.askForExport();
    else if (action.startsWith("zoom")) this.stage.magnify(action === "zoomIn" ? 1.6 : 1 / 1.6);
    else {
      const field = this.find(action === "pin" ? ".remark" : ".reason");
      const point = this.tools.notePoint;
      const ranges = action === "pin" ? [[point, point + 1]] : runs(this.selection ?? []);
      if (action !== "clear")
        this.send({ action, ranges, text: field.value.trim(), identity: this.data.identity });
      field.value = "";
      this.tools.clear();
    }
  }

  /** The server draws the file, as the view stands. */
  askForExport() {
    const [first, known] = this.tracks;
    const { colourBy, dots, air, layout } = this.settings;
    const shift = known?.offset.map((value, axis) => value - first.offset[axis]);
    const overlay = known && layout === "overlaid" ? [known.scale, known.turn, ...shift] : null;
    const profiles = this.shownProfiles.map(({ name }) => name);
    if (document.fullscreenElement) document.exitFullscreen();
    this.send({ action: "export", colourBy, dots, air, overlay, profiles });
  }

  /** Place the known writing afresh. Rulers follow the writing that they lie on. */
  rearrange() {
    this.stage.arrange();
    this.fit();
  }

  fit() {
    this.stage.showAll();
    this.charts.showAll();
    this.redraw();
  }

  /** The tracks whose own clocks run. One held in step follows the questioned writing. */
  get running() {
    return this.pairs && this.settings.inStep ? [this.tracks[0]] : this.tracks;
  }
  get duration() {
    return Math.max(...this.running.map((track) => track.at.at(-1) / track.unitsPerSecond));
  }
  get timed() {
    return this.tracks.every((track) => track.timed);
  }

  /** Where each pen is; null while the whole writing is shown. */
  get pens() {
    if (this.head === null) return null;
    const indices = this.running.map(({ at, unitsPerSecond }) => indexAt(at, this.head * unitsPerSecond));
    return indices.length < this.tracks.length ? this.counterparts(0, indices[0]) : indices;
  }

  replayMoved(begunOrEnded) {
    this.redraw(begunOrEnded ? [this.stage] : []);
  }

  seek(at) {
    this.replay.seek(at / this.tracks[0].unitsPerSecond);
  }

  /** Point `index` of one track, with the point that corresponds to it in the other. */
  counterparts(track, index) {
    const cursor = [];
    const matched = this.pairs && (!this.used[track] || this.used[track][index] || this.head !== null);
    if (matched) cursor[1 - track] = this.pairs[1 - track][indexAt(this.pairs[track], index)];
    cursor[track] = index;
    return cursor;
  }

  pointAt(track, index) {
    this.pointedTrack = track;
    this.pointed = track === null ? null : this.counterparts(track, index);
    this.redraw([]);
  }

  /** After a change of settings or data. */
  refresh() {
    this.shownProfiles = this.profiles.filter(({ name }) => this.settings[name]);
    this.banded = this.shownProfiles.find(({ outside }) => outside);
    this.colouring = this.chooseColours();
    this.showControls();
    this.redraw();
  }

  chooseColours() {
    const { colourBy } = this.settings;
    const legend = this.find(".legend");
    const label = (low, high, colours) => {
      legend.querySelector(".low").textContent = low;
      legend.querySelector(".high").textContent = high;
      legend.querySelector("i").style.background = `linear-gradient(to right, ${colours})`;
    };
    legend.hidden = colourBy === "ink" && !this.banded;
    legend.classList.toggle("key", colourBy === "ink");
    if (this.banded) {
      const { caution } = this.data.colours;
      label("", `${this.banded.label} outside the band`, [caution, caution]);
    }
    if (colourBy === "ink") return this.tracks.map(({ colour }) => plainInk(colour));
    const isEvidence = colourBy === "evidence";
    const tints = isEvidence ? [{ values: this.evidence }] : this.tints(colourBy);
    const pooled = Float32Array.from(tints.flatMap(({ values }) => [...values]), Math.abs);
    const high = percentile(pooled, colourBy === "order" ? 1 : 0.98) || 1;
    const low = isEvidence ? -high : 0;
    const stops = isEvidence
      ? [this.data.colours.against, "#b4b4b4", this.data.colours.for]
      : this.theme.scale;
    if (isEvidence) label("Against the writer", "For the writer", stops);
    else label("0", quantity(high, tints[0].unit), stops);
    const colours = ramp(stops);
    return tints.map(({ values }) => {
      const share = (i) => clamp(((values[i] || 0) - low) / (high - low), 0, 1);
      return { colours, levelOf: (i) => Math.round(share(i) * (colours.length - 1)) };
    });
  }

  showControls() {
    for (const group of this.root.querySelectorAll("[data-choice]"))
      group.hidden = !this.offers(group.dataset.choice);
    for (const button of this.root.querySelectorAll("[data-choice] button, [data-switch]")) {
      const name = button.dataset.switch ?? button.value;
      const { choice } = button.parentElement.dataset;
      button.hidden = !button.closest(".profiles") && !this.offers(name);
      button.title ||= this.data.explanations[name] ?? "";
      button.setAttribute(
        "aria-pressed",
        choice ? this.settings[choice] === name : Boolean(this.settings[name]),
      );
    }
    this.root.classList.toggle("drawing", this.settings.tool !== "point");
    this.find(".selection").hidden = !this.selection;
    this.find(".noting").hidden = this.tools.notePoint === null;
    for (const field of this.root.querySelectorAll(".edit input"))
      field.nextElementSibling.disabled = !field.value.trim();
  }

  /** Draw what moves at the next frame, and the ground of those panes that need it. */
  redraw(panes = [this.stage, this.charts]) {
    for (const pane of panes) this.outdated.add(pane);
    this.frame ??= requestAnimationFrame((now) => {
      this.frame = null;
      if (!this.root.isConnected) return;
      if (this.replay.playing) this.replay.advance(now);
      this.draw();
    });
  }

  draw() {
    for (const pane of this.outdated) pane.drawGround();
    this.outdated.clear();
    const { pens } = this;
    const pointing = this.pointed && !this.replay.playing;
    const cursor = pointing ? this.pointed : pens;
    this.corresponding = pointing || this.settings.inStep;
    const stops = this.tracks.map((track, t) => (pens ? pens[t] + 1 : track.length));
    if (String(stops) !== String(this.stage.drawnUpTo)) this.stage.drawInk(stops);
    this.stage.drawMarks(cursor, this.tools);
    this.charts.drawMarks(cursor, this.tools.stretch);
    this.replay.show();
    this.find(".readout").value = this.tools.describe() || this.whyLeftOut(pointing) || this.describe(cursor?.[0]);
  }

  /** Of the point that is pointed at, if it was left out of the comparison. */
  whyLeftOut(pointing) {
    if (!pointing) return "";
    const t = this.pointedTrack;
    const [track, i] = [this.tracks[t], this.pointed[t]];
    const [why] = track.reasons.find(([, points]) => points.has(i)) ?? [];
    return why ? `Stroke ${track.stroke[i] + 1}  ·  Not compared  ·  ${why}` : "";
  }

  describe(i) {
    if (i === undefined) return this.data.hint;
    const [track] = this.tracks;
    const where = track.contact[i] ? `stroke ${track.stroke[i] + 1}` : "in the air";
    const readings = this.shownProfiles
      .filter(({ values }) => !Number.isNaN(values[i]))
      .map(({ label, unit, values, low, high }) => {
        const range =
          low && !Number.isNaN(low[i]) ? ` (band ${figure(low[i])} to ${figure(high[i])})` : "";
        return `${label.toLowerCase()} ${quantity(values[i], unit)}${range}`;
      });
    const at = track.timed ? `${track.at[i].toFixed(2)} s` : quantity(track.at[i], track.atUnit);
    return [at, where, ...readings].join("  ·  ");
  }
}

export default mounting(".viewer", Viewer);
