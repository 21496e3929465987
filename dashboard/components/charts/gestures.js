// What the pointer does on the sheet. Places are in millimetres of paper.

const HINTS = {
  point: "Point at the writing to read its values.",
  detail: "Drag a box around a letter, a word or any stretch, to see the same in the other samples.",
  crop: "Drag a box around the part to keep.",
  arrow: "Drag from where the number should stand to what the arrow points at.",
  circle: "Drag outwards from the centre.",
  note: "Click the place that the note is about.",
  length: "Drag from one end to the other.",
  angle: "Drag from the corner along one side, then click on the other side.",
  erase: "Click a mark to remove it.",
};
const MARKING = ["arrow", "circle", "note", "length", "angle"];

class Gestures {
  constructor(board) {
    this.board = board;
    this.clear();
    const place = (pixel) => board.place(pixel);
    this.pixel = followPointer(board.scroller, {
      press: (pixel, target) => this.press(place(pixel), target),
      hover: (pixel) => this.hover(place(pixel)),
      drag: (_, pixel, before) => this.drag(place(pixel), pixel, before),
      drop: () => this.drop(),
      click: () => this.click(),
      leave: () => board.pointAt(null),
    });
  }

  clear() {
    Object.assign(this, { frame: null, sketch: null, box: null, stretch: null, grip: null });
    this.awaitsSide = false;
  }

  get tool() {
    return this.board.settings.tool;
  }

  /** The ends of a detail, which can be dragged along the line. */
  handles(frame) {
    const offered = this.tool === "point" && this.board.data.changeable && frame?.isDetail;
    return offered && frame.inked.length ? [frame.inked[0], frame.inked.at(-1)] : [];
  }

  press(place, target) {
    const { board } = this;
    if (this.awaitsSide) return;
    this.clear();
    this.frame = board.frameAt(place);
    this.start = place;
    const { annotation, mark } = target.closest(".mark")?.dataset ?? {};
    if (annotation) {
      const { id, marks } = board.data.annotations[annotation];
      this.frame = board.frames.find(({ cell }) => cell === marks[mark].cell);
      const points = marks[mark].points.map((point) => this.frame.onPaper(point));
      const { shape } = marks[mark];
      const near = points.findIndex((point) => apart(point, place) < board.millimetres(12));
      // An arrow's number is its tail, and a circle is moved by its rim.
      const moved = shape === "circle" ? -1 : shape === "arrow" && near < 0 ? 0 : near;
      this.grip = { id, mark: marks[mark], points, moved };
      return;
    }
    const ends = this.handles(this.frame);
    const end = ends.findIndex((i) => apart(this.frame.at(i), place) < board.millimetres(10));
    if (end >= 0) this.grip = { end, ends };
  }

  hover(place) {
    if (this.awaitsSide) this.sketch.points[2] = this.frame.held(place);
    this.board.pointAt(place);
  }

  drag(place, pixel, before) {
    const { board, frame, grip, start, tool } = this;
    const here = frame?.held(place);
    if (this.awaitsSide) this.sketch.points[2] = here;
    else if (grip?.ends) {
      grip.ends[grip.end] = frame.nearest(here, grip.ends[grip.end]).index;
      this.stretch = extent(grip.ends);
    } else if (grip && tool === "point") {
      const shifted = ([x, y]) => [x + here[0] - start[0], y + here[1] - start[1]];
      const points = grip.points.map((p, n) => (grip.moved < 0 || grip.moved === n ? shifted(p) : p));
      this.sketch = { shape: grip.mark.shape, points };
    } else if (frame && (tool === "detail" || tool === "crop")) {
      const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent([start[axis], here[axis]]));
      this.box = [left, top, right, bottom];
      this.stretch = frame.stretchIn(this.box);
    } else if (frame && MARKING.includes(tool)) {
      const points = { note: [here], angle: [here, start] }[tool] ?? [start, here];
      this.sketch = { shape: tool, points };
    } else board.scroller.scrollBy(before[0] - pixel[0], before[1] - pixel[1]);
    board.pointAt(null);
  }

  drop() {
    const { board, frame, grip, sketch, box, stretch } = this;
    const cell = frame?.cell;
    const points = sketch?.points.map((point) => frame.own(point));
    if (sketch?.shape === "angle" && sketch.points.length < 3) {
      this.awaitsSide = true;
      return;
    }
    if (sketch && grip) board.send({ action: "move", annotation: grip.id, mark: grip.mark, points });
    else if (sketch) {
      const annotation = Number(board.find(".number").value) || null;
      const mark = { cell, shape: sketch.shape, points };
      board.send({ action: "mark", mark, annotation, finding: board.settings.finding });
    } else if (box && !frame.length) {
      const corners = [...frame.own([box[0], box[3]]), ...frame.own([box[2], box[1]])];
      board.send({ action: "crop", cell, box: corners });
    } else if (stretch && stretch[1] > stretch[0]) {
      const action = frame.isDetail ? "correct" : "detail";
      board.send({ action, cell, stretch: frame.run(stretch) });
    }
    this.clear();
    board.redraw();
  }

  click() {
    const { board, frame, grip, start, tool } = this;
    if (tool === "erase" && grip?.mark)
      board.send({ action: "erase", annotation: grip.id, mark: grip.mark });
    else if (tool === "point" && board.pointed?.index >= 0)
      board.replay.seek(board.pointed.frame.time[board.pointed.index]);
    else if (frame && !this.awaitsSide) {
      const beside = [start[0] + 3, start[1] - 3];
      const points = { note: [start], arrow: [beside, start], circle: [start, beside] }[tool];
      this.sketch = points && { shape: tool, points };
    }
    this.drop();
  }

  /** What the mark being drawn measures, or how to use the tool. */
  describe() {
    const { shape, points } = this.sketch ?? {};
    const heading = (from, to) => (Math.atan2(from[1] - to[1], to[0] - from[0]) * 180) / Math.PI;
    if (shape === "length") {
      const { scale, unitLength, unit } = this.frame;
      const length = quantity((apart(...points) / scale[0]) * unitLength, unit);
      return `${length} at ${heading(...points).toFixed(1)}°`;
    }
    if (shape === "angle" && points.length === 3) {
      const turn = Math.abs(heading(points[1], points[0]) - heading(points[1], points[2]));
      return `${Math.min(turn, 360 - turn).toFixed(0)}°. Click to keep it, or press Escape.`;
    }
    const correcting = this.board.data.changeable && this.board.frames.some((f) => f.isDetail);
    if (correcting && this.tool === "point")
      return `${HINTS.point} Drag either end of a detail along the line to correct it.`;
    if (correcting && this.tool === "detail") return "Drag a box within a detail to cut it anew.";
    return HINTS[this.tool];
  }

  draw(pen) {
    const { board, frame, sketch, box, stretch } = this;
    const { accent } = board.theme;
    const thin = board.millimetres(1.5);
    if (stretch) {
      const line = new Path2D();
      frame.paths(...stretch).forEach((path) => line.addPath(path));
      drawPath(pen, line, accent, 5 * thin, 0.35);
    }
    if (box) {
      const outline = new Path2D();
      outline.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
      drawPath(pen, outline, accent, thin, 1, [3 * thin, 3 * thin]);
    }
    if (sketch) {
      const { shape, points } = sketch;
      const round = shape === "circle" || shape === "note";
      const outline = round ? new Path2D() : polyline(...points);
      if (round) outline.arc(...points[0], apart(points[0], points.at(-1)) || 0.6, 0, 2 * Math.PI);
      drawPath(pen, outline, accent, thin);
    }
    const near = board.pointed?.frame;
    for (const i of this.handles(near)) board.dot(pen, near.at(i), 5, accent);
  }
}
