// One sample's points, and where they stand on the stage.

class Track {
  constructor(data) {
    Object.assign(this, data);
    for (const name of ["x", "y", "stroke", "contact", "at"]) this[name] = floats(data[name]);
    this.length = this.x.length;
    this.starts = [];
    for (let i = 0; i < this.length; i++) {
      if (this.contact[i] && !this.drawnTo(i)) this.starts.push(i);
    }
    this.hasAir = this.contact.includes(0);
    for (const [name, { values, unit }] of Object.entries(data.tints ?? {}))
      this.tints = { ...this.tints, [name]: { values: floats(values), unit } };
    this.reasons = Object.entries(data.reasons).map(([why, at]) => [why, new Set(floats(at))]);
    // Writing without time is replayed at an even pace.
    this.unitsPerSecond = this.timed ? 1 : this.at.at(-1) / (2 + 0.3 * this.starts.length) || 1;
    this.place(1, 0);
  }

  /** Whether the pen drew the step that ends at point `i`. */
  drawnTo(i) {
    return i > 0 && this.contact[i] && this.contact[i - 1] && this.stroke[i] === this.stroke[i - 1];
  }

  /** Scale and turn the points into the stage's units, with the ink centred on the origin. */
  place(scale, turn) {
    const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
    Object.assign(this, { scale, turn, offset: [0, 0] });
    this.stageX = this.x.map((x, i) => cos * x - sin * this.y[i]);
    this.stageY = this.x.map((x, i) => sin * x + cos * this.y[i]);
    const inked = (values) => extent(values.filter((_, i) => this.contact[i]));
    const [[left, right], [bottom, top]] = [inked(this.stageX), inked(this.stageY)];
    this.box = { left, right, bottom, top };
    [this.width, this.height] = [right - left, top - bottom];
    this.shift(-(left + right) / 2, -(bottom + top) / 2);
  }

  shift(across, up) {
    for (let i = 0; i < this.length; i++) {
      this.stageX[i] += across;
      this.stageY[i] += up;
    }
    this.offset = [this.offset[0] + across, this.offset[1] + up];
    const { left, right, bottom, top } = this.box;
    this.box = { left: left + across, right: right + across, bottom: bottom + up, top: top + up };
  }

  /** A place on the stage in the track's own coordinates, and back. */
  own([x, y]) {
    return turned([x - this.offset[0], y - this.offset[1]], 1 / this.scale, -this.turn);
  }
  staged(point) {
    return turned(point, this.scale, this.turn).map((value, axis) => value + this.offset[axis]);
  }

  /** The point nearest to a place on the stage, and its distance. */
  nearest(x, y, includeAir) {
    let index = 0;
    let least = Infinity;
    for (let i = 0; i < this.length; i++) {
      const squared = (this.stageX[i] - x) ** 2 + (this.stageY[i] - y) ** 2;
      if (squared < least && (includeAir || this.contact[i])) [index, least] = [i, squared];
    }
    return { track: this, index, distance: Math.sqrt(least) };
  }
}

function turned([x, y], scale, turn) {
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
  return [cos * x - sin * y, sin * x + cos * y];
}

/** The mean place on the stage of the points at these indices. */
function centroid(track, indices) {
  const mean = (values) => indices.reduce((sum, i) => sum + values[i], 0) / indices.length;
  return [mean(track.stageX), mean(track.stageY)];
}

/** The scale and turn that lay the known points best over the questioned (Procrustes). */
function bestFit(questioned, known, [mine, theirs]) {
  const [[qx, qy], [kx, ky]] = [centroid(questioned, mine), centroid(known, theirs)];
  let [along, across, ownSpread, spread] = [0, 0, 0, 0];
  mine.forEach((i, step) => {
    const [a, b] = [questioned.stageX[i] - qx, questioned.stageY[i] - qy];
    const [c, d] = [known.stageX[theirs[step]] - kx, known.stageY[theirs[step]] - ky];
    along += a * c + b * d;
    across += b * c - a * d;
    ownSpread += a * a + b * b;
    spread += c * c + d * d;
  });
  return [Math.sqrt(ownSpread / spread) || 1, Math.atan2(across, along)];
}
