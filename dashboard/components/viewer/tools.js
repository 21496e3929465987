// What the pointer does on the stage and the charts: point, measure, select and pin a note.

const REACH = 24; // pixels within which the pointer finds ink

class Tools {
  constructor(viewer) {
    const { stage, charts } = viewer;
    Object.assign(this, { viewer, stage, charts });
    this.rulers = [];
    this.clear();
    const leave = () => viewer.pointAt(null);
    const pixel = followPointer(stage.element, {
      hover: (here) => this.hover(here),
      click: (here) => this.click(here),
      drag: (...pixels) => this.drag(...pixels),
      drop: () => this.drop(),
      leave,
    });
    followPointer(charts.element, {
      hover: ([x]) => viewer.pointAt(0, charts.indexAt(x)),
      click: ([x]) => viewer.seek(charts.at[charts.indexAt(x)]),
      drag: ([from], [to]) => {
        this.stretch = [from, to];
        viewer.pointAt(0, charts.indexAt(to));
      },
      drop: ([from], [to]) =>
        this.chooseStretch(...extent([from, to]).map((x) => charts.indexAt(x))),
      leave,
    });
    // The plain wheel is left to scroll the page.
    stage.element.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      stage.magnify(Math.exp(-clamp(event.deltaY, -40, 40) / 150), pixel(event));
      viewer.redraw([stage]);
    };
  }

  get tool() {
    return this.viewer.settings.tool;
  }
  get questioned() {
    return this.viewer.tracks[0];
  }

  clear() {
    Object.assign(this, { box: null, stretch: null, notePoint: null });
    this.viewer.selection = null;
  }

  hover(here) {
    const { tracks, settings } = this.viewer;
    const { track, index, distance } = this.stage.nearest(here, tracks, settings.air);
    this.viewer.pointAt(distance < REACH ? tracks.indexOf(track) : null, index);
  }

  click(here) {
    const { index, distance } = this.stage.nearest(here, [this.questioned]);
    const { stroke, at } = this.questioned;
    if (this.tool === "measure") this.rulers = [];
    else if (distance > REACH || this.tool === "move") return;
    else if (this.tool === "note") this.notePoint = index;
    else if (this.tool === "point") this.viewer.seek(at[index]);
    else this.select((i) => stroke[i] === stroke[index], !this.viewer.selection?.[index]);
    this.viewer.refresh();
    if (this.tool === "note") this.viewer.find(".remark").focus();
  }

  drag(origin, here, before) {
    const { stage, viewer } = this;
    if (this.tool === "measure") {
      if (before === origin)
        this.rulers = [...this.rulers.slice(-1), { track: stage.nearest(origin).track }];
      const ruler = this.rulers.at(-1);
      ruler.ends = [origin, here].map((pixel) => ruler.track.own(stage.place(pixel)));
    } else if (this.tool === "move") {
      viewer.tracks[1].shift((here[0] - before[0]) / stage.zoom, (before[1] - here[1]) / stage.zoom);
      viewer.redraw([stage]);
    } else if (this.tool === "select") this.box = [origin, here];
    else {
      stage.pan(here[0] - before[0], here[1] - before[1]);
      viewer.redraw([stage]);
    }
    viewer.pointAt(null);
  }

  drop() {
    if (!this.box) return;
    const corners = this.box.map((corner) => this.stage.place(corner));
    const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
      extent(corners.map((c) => c[axis])),
    );
    const { stageX: x, stageY: y } = this.questioned;
    this.select((i) => x[i] >= left && x[i] <= right && y[i] >= bottom && y[i] <= top);
    this.box = null;
    this.viewer.refresh();
  }

  chooseStretch(first, last) {
    this.stretch = null;
    if (this.tool === "select") this.select((i) => i >= first && i <= last);
    else if (last - first > 3) this.charts.show(first, last);
    this.viewer.refresh();
  }

  select(within, chosen = true) {
    const { contact, length } = this.questioned;
    const selection = this.viewer.selection ?? new Uint8Array(length);
    for (let i = 0; i < length; i++) if (contact[i] && within(i)) selection[i] = chosen;
    this.viewer.selection = selection.includes(1) ? selection : null;
  }

  reading({ track, ends: [from, to] }) {
    const [across, up] = [to[0] - from[0], to[1] - from[1]];
    const length = quantity(Math.hypot(across, up), track.unit);
    const angle = (Math.atan2(up, across) * 180) / Math.PI;
    return { angle, text: `${length} at ${angle.toFixed(1)}°` };
  }

  /** What the tool has found, or how to use it. Nothing for plain pointing. */
  describe() {
    const { selection } = this.viewer;
    if (this.tool === "measure") {
      const readings = this.rulers.map((ruler) => this.reading(ruler));
      if (!readings.length)
        return "Drag to measure a distance and its angle to the horizontal. A second line adds the angle between them.";
      const parts = readings.map(({ text }) => text);
      if (readings.length === 2) {
        const turn = Math.abs(readings[0].angle - readings[1].angle);
        parts.push(`${Math.min(turn, 360 - turn).toFixed(1)}° between them`);
      }
      return [...parts, "Click to clear. To keep a length or an angle, draw it on Charts."].join("  ·  ");
    }
    if (this.tool === "select") {
      if (!selection) return "Click strokes, drag a box around a region, or drag along a profile.";
      const strokes = this.questioned.stroke.filter((_, i) => selection[i]);
      const count = new Set(strokes).size;
      return `${strokes.length.toLocaleString("en")} points selected in ${count} stroke${count === 1 ? "" : "s"}`;
    }
    if (this.tool === "move") return "Drag to move the known writing over the questioned.";
    return this.tool === "note" ? "Click the place that the note is about." : "";
  }

  draw(pen) {
    const { theme } = this.viewer;
    for (const ruler of this.rulers) {
      const ends = ruler.ends
        .map((end) => ruler.track.staged(end))
        .map(([x, y]) => [this.stage.screenX(x), this.stage.screenY(y)]);
      drawPath(pen, polyline(...ends), theme.text, 1.2);
      for (const end of ends) drawDot(pen, ...end, 2.5, theme.text, theme.paper);
      drawText(pen, this.reading(ruler).text, ends[1][0], ends[1][1] - 13, theme.text, {
        align: "center",
        halo: theme.paper,
      });
    }
    if (this.box) {
      const [[x, y], [farX, farY]] = this.box;
      drawPath(
        pen,
        polyline([x, y], [farX, y], [farX, farY], [x, farY], [x, y]),
        theme.accent,
        1.5,
        1,
        [5, 4],
      );
    }
  }
}
