// One panel of the sheet: its points on the paper, in millimetres, and what was recorded at each.

const within = ([left, top, right, bottom], [x, y]) =>
  x >= left && x <= right && y >= top && y <= bottom;
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

class Frame {
  constructor(data) {
    Object.assign(this, data);
    for (const name of ["index", "x", "y", "time", "stroke", "contact", "joined", "shown", "level"])
      this[name] = floats(data[name] ?? "");
    for (const profile of Object.values(this.profiles)) profile.numbers = floats(profile.values);
    this.length = this.x.length;
    this.inked = [...this.index.keys()].filter((i) => this.contact[i] && this.shown[i]);
    this.inkedTimes = this.inked.map((i) => this.time[i]);
  }

  at(i) {
    return [this.x[i], this.y[i]];
  }
  /** A place on the paper in the writing's own coordinates, and back. */
  own([x, y]) {
    return [(x - this.origin[0]) / this.scale[0], (y - this.origin[1]) / this.scale[1]];
  }
  onPaper([x, y]) {
    return [this.origin[0] + x * this.scale[0], this.origin[1] + y * this.scale[1]];
  }
  held([x, y]) {
    return [clamp(x, this.box[0], this.box[2]), clamp(y, this.box[1], this.box[3])];
  }

  /** The nearest point in contact. Where lines cross, the one nearer in order to `from` wins. */
  nearest([x, y], from = null) {
    let [index, least] = [-1, Infinity];
    for (let i = 0; i < this.length; i++) {
      if (!this.contact[i]) continue;
      const detour = from === null ? 0 : Math.min(Math.abs(i - from) / 20, 2);
      const distance = Math.hypot(this.x[i] - x, this.y[i] - y) + detour;
      if (distance < least) [index, least] = [i, distance];
    }
    return { index, distance: least };
  }

  /** Where the pen was at this time, or had last been. */
  pointAt(time) {
    return this.inked[indexAt(this.inkedTimes, time)];
  }

  /** The unbroken stretch that has the most line inside a box, less its line outside. */
  stretchIn(box) {
    let [best, most, first, sum] = [null, 0, 0, 0];
    for (let i = 0; i < this.length; i++) {
      if (!this.contact[i]) continue;
      const line = this.joined[i] ? apart(this.at(i), this.at(i - 1)) : 0.05;
      if (sum <= 0) [first, sum] = [i, 0];
      sum += within(box, this.at(i)) ? line + 1e-6 : -line - 1e-6;
      if (sum > most) [best, most] = [[first, i], sum];
    }
    return best && best[1] > best[0] ? best : null;
  }

  /** The sample's own indices for a stretch of these points. */
  run([first, last]) {
    return [this.index[first], this.index[last] + 1];
  }

  /** One path for each level of colour, of the points from `first` to `last` that are wanted. */
  paths(first, last, wanted = () => true) {
    const paths = [];
    for (let i = first; i <= last; i++) {
      if (!this.contact[i] || !wanted(i)) continue;
      const path = (paths[this.level[i]] ??= new Path2D());
      const from = this.joined[i] && i > first && wanted(i - 1) ? i - 1 : i;
      const goesOn = from < i && this.level[from] === this.level[i];
      if (!goesOn) path.moveTo(this.x[from] + 0.001, this.y[from]);
      path.lineTo(this.x[i], this.y[i]);
    }
    return paths;
  }

  describe(i) {
    const readings = ["speed", "pressure"]
      .filter((name) => Number.isFinite(this.profiles[name]?.numbers[i]))
      .map((name) => `${name} ${quantity(this.profiles[name].numbers[i], this.profiles[name].unit)}`);
    const when = this.timed ? [`${this.time[i].toFixed(2)} s`] : [];
    return [this.title, ...when, `stroke ${this.stroke[i] + 1}`, ...readings].join("  ·  ");
  }
}
