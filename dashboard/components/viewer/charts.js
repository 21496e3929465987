// Profiles against the questioned writing's time, one above the other.

const GUTTER = { left: 50, right: 14, bottom: 34, title: 22 };

class Charts {
  constructor(element, viewer) {
    Object.assign(this, { element, viewer });
    [this.ground, this.marks] = element.querySelectorAll("canvas");
  }

  get at() {
    return this.viewer.tracks[0].at;
  }
  get plotWidth() {
    return this.element.clientWidth - GUTTER.left - GUTTER.right;
  }
  get floor() {
    return this.element.clientHeight - GUTTER.bottom;
  }

  showAll() {
    const { starts, contact } = this.viewer.tracks[0];
    this.show(starts[0], contact.lastIndexOf(1));
  }

  show(first, last) {
    Object.assign(this, { first, last, start: this.at[first] });
    this.span = this.at[last] - this.start || 1;
  }

  indexAt(pixel) {
    const at = this.start + ((pixel - GUTTER.left) / this.plotWidth) * this.span;
    return clamp(indexAt(this.at, at), this.first, this.last);
  }

  screenX(i) {
    return GUTTER.left + (this.at[i] - this.start) * this.pixelsPerUnit;
  }

  drawGround() {
    const { theme, shownProfiles } = this.viewer;
    const pen = blank(this.ground, theme);
    this.pixelsPerUnit = this.plotWidth / this.span;
    const height = this.floor / shownProfiles.length;
    this.rows = shownProfiles.map((profile, row) => {
      const series = [profile.values, profile.known, profile.low, profile.high].filter(Boolean);
      let [low, high] = extent(
        series
          .flatMap((values) => extent(values, this.first, this.last + 1))
          .filter(Number.isFinite),
      );
      if (!profile.isAngle) low = Math.min(low, 0);
      if (!(high > low)) [low, high] = Number.isFinite(low) ? [low, low + 1] : [0, 1];
      const [top, bottom] = [row * height + GUTTER.title, (row + 1) * height];
      const screenY = (value) => bottom - ((value - low) / (high - low)) * (bottom - top);
      return { profile, low, high, top, bottom, screenY };
    });
    for (const row of this.rows) this.drawRow(pen, row);
    if (this.rows.length) this.drawAxis(pen);
  }

  drawRow(pen, { profile, low, high, top, bottom, screenY }) {
    const { theme, tracks, data, selection } = this.viewer;
    const right = GUTTER.left + this.plotWidth;
    const step = roundStep((high - low) / clamp((bottom - top) / 50, 1, 3));
    for (let n = Math.ceil(low / step); n * step <= high; n++) {
      const y = screenY(n * step);
      drawPath(pen, polyline([GUTTER.left, y], [right, y]), theme.line, 1, 0.7);
      drawText(pen, figure(n * step + 0), GUTTER.left - 6, y, theme.text, {
        align: "right",
        opacity: 0.65,
      });
    }
    drawText(pen, `${profile.label} (${profile.unit})`, GUTTER.left, top - 9, theme.text);
    if (profile.outside)
      this.shade(pen, profile.outside, bottom - 4, bottom, data.colours.caution, 0.6);
    if (selection) this.shade(pen, selection, top, bottom, theme.accent, 0.2);
    if (profile.low) this.drawBand(pen, profile, screenY);
    if (profile.known) drawPath(pen, this.curve(profile.known, screenY), tracks[1].colour, 1.2);
    drawPath(pen, this.curve(profile.values, screenY), tracks[0].colour, 1.5);
  }

  shade(pen, flags, top, bottom, colour, opacity) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
    for (const [from, to] of runs(flags)) {
      if (to <= this.first || from > this.last) continue;
      const left = this.screenX(Math.max(from, this.first));
      pen.fillRect(left, top, this.screenX(Math.min(to - 1, this.last)) - left + 1, bottom - top);
    }
    pen.globalAlpha = 1;
  }

  /** Where many points share a column of pixels, its least and greatest value stand for them. */
  curve(values, screenY) {
    const track = this.viewer.tracks[0];
    const crowded = this.last - this.first > 4 * this.plotWidth;
    const path = new Path2D();
    for (let i = this.first; i <= this.last; i++) {
      const x = this.screenX(i);
      if (crowded) {
        const from = i;
        while (i < this.last && this.screenX(i + 1) < x + 1) i++;
        const [low, high] = extent(values, from, i + 1);
        if (low <= high) path.addPath(polyline([x, screenY(low)], [x, screenY(high)]));
      } else if (!Number.isNaN(values[i])) {
        const joined = i > this.first && track.drawnTo(i) && !Number.isNaN(values[i - 1]);
        path[joined ? "lineTo" : "moveTo"](x, screenY(values[i]));
      }
    }
    return path;
  }

  drawBand(pen, { low, high }, screenY) {
    const { tracks } = this.viewer;
    const measured = (i) => i >= this.first && i <= this.last && !Number.isNaN(low[i]);
    const spanned = low.map((_, i) => tracks[0].drawnTo(i) && measured(i) && measured(i - 1));
    const band = new Path2D();
    for (const [from, to] of runs(spanned)) {
      band.moveTo(this.screenX(from - 1), screenY(low[from - 1]));
      for (let i = from; i < to; i++) band.lineTo(this.screenX(i), screenY(low[i]));
      for (let i = to - 1; i >= from - 1; i--) band.lineTo(this.screenX(i), screenY(high[i]));
    }
    Object.assign(pen, { fillStyle: tracks[1].colour, globalAlpha: 0.2 });
    pen.fill(band);
    pen.globalAlpha = 1;
  }

  drawAxis(pen) {
    const {
      theme,
      tracks: [track],
    } = this.viewer;
    const quiet = { align: "center", opacity: 0.65 };
    const step = roundStep(this.span / 4);
    for (let n = Math.ceil(this.start / step); n * step <= this.start + this.span; n++) {
      const x = GUTTER.left + (n * step - this.start) * this.pixelsPerUnit;
      drawPath(pen, polyline([x, this.floor], [x, this.floor + 3]), theme.text, 1, 0.4);
      const label = (n * step + 0).toLocaleString("en", { maximumFractionDigits: 3 });
      drawText(pen, label, x, this.floor + 11, theme.text, quiet);
    }
    const title = `${track.atLabel} (${track.atUnit})`;
    drawText(pen, title, GUTTER.left + this.plotWidth / 2, this.floor + 25, theme.text, quiet);
  }

  drawMarks(cursor, dragged) {
    const { theme, tracks } = this.viewer;
    const pen = blank(this.marks, theme);
    if (dragged) {
      Object.assign(pen, { fillStyle: theme.accent, globalAlpha: 0.15 });
      pen.fillRect(dragged[0], 0, dragged[1] - dragged[0], this.floor);
      pen.globalAlpha = 1;
    }
    const i = cursor?.[0];
    if (!(i >= this.first && i <= this.last && this.rows.length)) return;
    const x = this.screenX(i);
    drawPath(pen, polyline([x, GUTTER.title], [x, this.floor]), theme.text, 1, 0.5);
    for (const { profile, screenY } of this.rows) {
      if (profile.known)
        drawDot(pen, x, screenY(profile.known[i]), 3, tracks[1].colour, theme.paper);
      drawDot(pen, x, screenY(profile.values[i]), 3.5, tracks[0].colour, theme.paper);
    }
  }
}
