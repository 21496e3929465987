// The pen's path. Three canvases keep a long page smooth: a frame of the replay adds only its
// new ink, and pointing redraws only the marks.

const PADDING = 36;
const ARROW_SPACING = 60;
const JOINS = 36;

const spans = (a, b, size) => Math.max(a, b) > -PADDING && Math.min(a, b) < size + PADDING;

class Stage {
  constructor(element, viewer) {
    Object.assign(this, { element, viewer });
    [this.ground, this.ink, this.marks] = element.querySelectorAll("canvas");
  }

  arrange() {
    const { tracks, pairs, settings, data } = this.viewer;
    const [questioned, known] = tracks;
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    if (known) {
      known.place(1, 0);
      const fitted = settings.fitted && pairs;
      known.place(...(fitted ? bestFit(questioned, known, pairs) : [data.knownScale, 0]));
      if (settings.layout === "beside") this.separate(questioned, known);
      else if (pairs) {
        const [mine, theirs] = [centroid(questioned, pairs[0]), centroid(known, pairs[1])];
        known.shift(mine[0] - theirs[0], mine[1] - theirs[1]);
      }
    }
  }

  showAll() {
    const { tracks } = this.viewer;
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    const [left, right] = extent(tracks.flatMap(({ box }) => [box.left, box.right]));
    const [bottom, top] = extent(tracks.flatMap(({ box }) => [box.bottom, box.top]));
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    this.zoom = this.fittedZoom = this.zoomToHold(right - left, top - bottom);
  }

  zoomToHold(width, height) {
    const room = (pixels) => Math.max(pixels - 2 * PADDING, 1);
    return 1 / (Math.max(width / room(this.width), height / room(this.height)) || 1);
  }

  /** Set the known writing beneath the questioned or to its right, whichever shows them larger. */
  separate(first, second) {
    const [widths, heights] = [first.width + second.width, first.height + second.height];
    const [widest, tallest] = [
      Math.max(first.width, second.width),
      Math.max(first.height, second.height),
    ];
    const beneath = this.zoomToHold(widest, 1.2 * heights);
    if (beneath >= this.zoomToHold(1.2 * widths, tallest)) {
      second.shift(0, -heights / 2 - Math.max(0.1 * heights, 26 / beneath));
    } else second.shift(0.62 * widths, 0);
  }

  screenX(x) {
    return (x - this.centre[0]) * this.zoom + this.width / 2;
  }
  screenY(y) {
    return (this.centre[1] - y) * this.zoom + this.height / 2;
  }
  screen(track, i) {
    return [this.screenX(track.stageX[i]), this.screenY(track.stageY[i])];
  }

  place([x, y]) {
    const [across, up] = [x - this.width / 2, this.height / 2 - y];
    return [this.centre[0] + across / this.zoom, this.centre[1] + up / this.zoom];
  }

  nearest(pixel, tracks = this.viewer.tracks, includeAir = false) {
    const found = tracks.map((track) => track.nearest(...this.place(pixel), includeAir));
    const best = found.reduce((a, b) => (b.distance < a.distance ? b : a));
    return { ...best, distance: best.distance * this.zoom };
  }

  pan(across, down) {
    this.centre = [this.centre[0] - across / this.zoom, this.centre[1] + down / this.zoom];
  }

  magnify(factor, pixel = [this.width / 2, this.height / 2]) {
    const held = this.place(pixel);
    this.zoom = clamp(this.zoom * factor, this.fittedZoom / 2, this.fittedZoom * 200);
    this.pan(pixel[0] - this.screenX(held[0]), pixel[1] - this.screenY(held[1]));
  }

  /** False where the step to point `i` lies wholly beyond one edge of the stage. */
  mayShow({ stageX, stageY }, i) {
    const before = Math.max(i - 1, 0);
    return (
      spans(this.screenX(stageX[before]), this.screenX(stageX[i]), this.width) &&
      spans(this.screenY(stageY[before]), this.screenY(stageY[i]), this.height)
    );
  }

  /** One path for each level of the ink in `from`..`to`. A level of -1 is not drawn. */
  inkPaths(track, levelOf, from = 0, to = track.length) {
    const paths = [];
    let [lastX, lastY, lastLevel] = [0, 0, -1];
    for (let i = from; i < to; i++) {
      const level = track.contact[i] && this.mayShow(track, i) ? levelOf(i) : -1;
      if (level < 0) {
        lastLevel = -1;
        continue;
      }
      const x = this.screenX(track.stageX[i]);
      const y = this.screenY(track.stageY[i]);
      const joined = track.drawnTo(i);
      if (!joined || lastLevel < 0) {
        [lastX, lastY] = joined ? this.screen(track, i - 1) : [x - 0.01, y];
        lastLevel = -1;
      } else if (
        Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5 &&
        i + 1 < to &&
        track.drawnTo(i + 1)
      ) {
        continue; // too short to see
      }
      const path = (paths[level] ??= new Path2D());
      if (level !== lastLevel) path.moveTo(lastX, lastY);
      path.lineTo(x, y);
      lastX = x;
      lastY = y;
      lastLevel = level;
    }
    return paths;
  }

  drawFlagged(pen, track, flagged, colour, width, opacity) {
    const [path] = this.inkPaths(track, (i) => (flagged(i) ? 0 : -1));
    if (path) drawPath(pen, path, colour, width, opacity);
  }

  /** Small writing needs a finer pen. */
  penWidth(track) {
    const area = track.width * track.height * this.zoom ** 2;
    return clamp(Math.sqrt(area / track.starts.length) / 22, 1, 2.2) || 2.2;
  }

  drawGround() {
    const { tracks, settings, theme, selection, banded, data, head } = this.viewer;
    const pen = blank(this.ground, theme);
    if (settings.joins && this.viewer.pairs) this.drawJoins(pen);
    if (banded)
      this.drawFlagged(pen, tracks[0], (i) => banded.outside[i], data.colours.caution, 9, 0.38);
    if (selection) this.drawFlagged(pen, tracks[0], (i) => selection[i], theme.accent, 10, 0.32);
    for (const track of tracks) {
      if (head !== null) this.drawFlagged(pen, track, () => true, GREY, this.penWidth(track), 0.22);
      if (tracks.length > 1) this.drawName(pen, track);
      this.ringSpecks(pen, track);
    }
    this.drawScaleBars(pen);
    this.drawnUpTo = null;
  }

  /** A tap or a rest that was left out is too small to be seen as grey, so it gets a ring. */
  ringSpecks(pen, track) {
    const rings = new Path2D();
    for (const [, points] of track.reasons) {
      for (const [from, to] of runs(track.contact.map((inked, i) => inked && points.has(i)))) {
        const sides = [track.stageX, track.stageY].map((values) => extent(values, from, to));
        if (sides.some(([low, high]) => (high - low) * this.zoom > 8)) continue;
        const [x, y] = this.screen(track, from);
        rings.moveTo(x + 7, y);
        rings.arc(x, y, 7, 0, 2 * Math.PI);
      }
    }
    drawPath(pen, rings, GREY, 1, 1, [2, 2]);
  }

  drawName(pen, track) {
    const { tracks, settings, theme } = this.viewer;
    const corner = [this.screenX(track.box.left), this.screenY(track.box.top) - 13];
    const listed = [12, 16 + 16 * tracks.indexOf(track)];
    const [x, y] = settings.layout === "beside" ? corner : listed;
    drawDot(pen, x + 4, y, 3.5, track.colour, theme.paper);
    drawText(pen, track.label, x + 13, y, theme.text, { opacity: 0.8 });
  }

  drawJoins(pen) {
    const {
      tracks: [questioned, known],
      pairs: [mine, theirs],
    } = this.viewer;
    const path = new Path2D();
    for (let join = 0; join <= JOINS; join++) {
      const step = Math.round((join / JOINS) * (mine.length - 1));
      path.addPath(polyline(this.screen(questioned, mine[step]), this.screen(known, theirs[step])));
    }
    drawPath(pen, path, GREY, 1, 0.4);
  }

  drawScaleBars(pen) {
    const { tracks, theme } = this.viewer;
    const oneScale = tracks.every(({ scale }) => scale === 1);
    let left = 14;
    for (const track of oneScale ? [tracks[0]] : tracks) {
      const length = roundStep(110 / this.zoom / track.scale);
      const [right, y] = [left + length * this.zoom * track.scale, this.height - 14];
      const colour = oneScale ? theme.text : track.colour;
      const label = quantity(length, track.unit);
      drawPath(pen, polyline([left, y - 4], [left, y], [right, y], [right, y - 4]), colour, 1, 0.7);
      drawText(pen, label, right + 6, y - 2, colour, { opacity: 0.75 });
      left = right + pen.measureText(label).width + 24;
    }
  }

  /** The ink up to each track's stop, added to what is there if the replay only moved on. */
  drawInk(stops) {
    const { tracks, settings, theme, used } = this.viewer;
    const adding = this.drawnUpTo?.every((stop, t) => stop <= stops[t]);
    const pen = adding ? this.ink.getContext("2d") : blank(this.ink, theme);
    for (const [t, track] of [...tracks.entries()].reverse()) {
      const [from, to] = [adding ? this.drawnUpTo[t] : 0, stops[t]];
      const { colours, levelOf } = this.viewer.colouring[t];
      const leftOut = colours.length;
      const width = this.penWidth(track) * (settings.dots ? 0.4 : colours.length > 1 ? 1.35 : 1);
      // On one colour scale, only its paleness tells the overlaid writing from the other.
      const opacity = t && colours.length > 1 && settings.layout === "overlaid" ? 0.45 : 1;
      const level = (i) => (!used[t] || used[t][i] ? levelOf(i) : leftOut);
      if (settings.air) this.drawAir(pen, track, from, to);
      this.inkPaths(track, level, from, to).forEach((path, n) =>
        n === leftOut ? drawPath(pen, path, GREY, 1, 0.7) : drawPath(pen, path, colours[n], width, opacity),
      );
      if (settings.dots) this.drawDots(pen, track, (i) => colours[level(i)] ?? GREY, from, to);
      if (settings.arrows) this.drawArrows(pen, track, from, to);
      if (settings.numbers) this.drawNumbers(pen, track, from, to);
    }
    this.drawnUpTo = stops;
  }

  drawAir(pen, track, from, to) {
    this.drawDots(pen, track, () => GREY, from, to, 0);
  }

  /** The recorded points in contact, or those in the air. */
  drawDots(pen, track, colourOf, from, to, contact = 1) {
    const radius = contact ? 0.85 * this.penWidth(track) : 0.7;
    const paths = {};
    for (let i = from; i < to; i++) {
      if (track.contact[i] !== contact || !this.mayShow(track, i)) continue;
      const [x, y] = this.screen(track, i);
      const path = (paths[colourOf(i)] ??= new Path2D());
      path.moveTo(x, y);
      path.lineTo(x + 0.01, y);
    }
    for (const [colour, path] of Object.entries(paths)) drawPath(pen, path, colour, 2 * radius);
  }

  drawArrows(pen, track, from, to) {
    const path = new Path2D();
    let travelled = 0;
    for (let i = 1; i < to; i++) {
      if (!track.drawnTo(i)) {
        travelled = 0.75 * ARROW_SPACING;
        continue;
      }
      const across = (track.stageX[i] - track.stageX[i - 1]) * this.zoom;
      const down = (track.stageY[i - 1] - track.stageY[i]) * this.zoom;
      travelled += Math.hypot(across, down);
      if (travelled < ARROW_SPACING) continue;
      travelled = 0;
      if (i < from) continue;
      const [x, y] = this.screen(track, i);
      const heading = Math.atan2(down, across);
      const barb = (side) => [x - 7 * Math.cos(heading + side), y - 7 * Math.sin(heading + side)];
      path.addPath(polyline(barb(0.5), [x, y], barb(-0.5)));
    }
    drawPath(pen, path, this.viewer.theme.text, 1.2, 0.8);
  }

  /** Numbers that would cover an earlier one wait until the view is enlarged. */
  drawNumbers(pen, track, from, to) {
    const { text, paper } = this.viewer.theme;
    const cell = track.starts.length > 60 ? 44 : 10;
    const taken = new Set();
    for (const i of track.starts) {
      if (i >= to) break;
      const [x, y] = this.screen(track, i);
      const square = `${Math.round(x / cell)} ${Math.round(y / cell)}`;
      const onStage = x > 0 && y > 0 && x < this.width && y < this.height;
      if (taken.has(square) || !onStage) continue;
      taken.add(square);
      if (i < from) continue;
      drawDot(pen, x, y, 2.2, text, paper);
      drawText(pen, track.stroke[i] + 1, x - 5, y - 8, text, { align: "right", halo: paper });
    }
  }

  drawMarks(cursor, tools) {
    const { tracks, theme, data } = this.viewer;
    const pen = blank(this.marks, theme);
    data.pins.forEach((point, n) => this.drawPin(pen, point, n + 1));
    if (tools.notePoint !== null) this.drawPin(pen, tools.notePoint, "+");
    tools.draw(pen);
    const tips = tracks.map(
      (track, t) => cursor?.[t] !== undefined && this.screen(track, cursor[t]),
    );
    if (tips[0] && tips[1] && this.viewer.corresponding)
      drawPath(pen, polyline(...tips), theme.text, 1, 0.6);
    tracks.forEach((track, t) => {
      if (!tips[t]) return;
      const colours = track.contact[cursor[t]] ? [track.colour, theme.paper] : [theme.paper, GREY];
      drawDot(pen, ...tips[t], 5, ...colours);
    });
  }

  drawPin(pen, point, label) {
    const { tracks, theme } = this.viewer;
    const [x, y] = this.screen(tracks[0], point);
    drawPath(pen, polyline([x, y], [x + 8, y - 16]), theme.accent, 1.5);
    drawDot(pen, x + 10, y - 21, 8, theme.accent, theme.paper);
    drawText(pen, label, x + 10, y - 20.5, "#fff", { align: "center" });
  }
}

const plainInk = (colour) => ({ colours: [colour], levelOf: () => 0 });
