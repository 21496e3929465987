// The replay's clock. It runs in the browser alone.

class Replay {
  constructor(viewer) {
    this.viewer = viewer;
    this.playing = false;
    [this.button, this.pace, this.scrubber, this.clock] = [
      ".play",
      ".pace",
      ".scrubber",
      ".clock",
    ].map(viewer.find);
    this.scrubber.oninput = () => this.seek(this.scrubber.value * this.end);
  }

  /** The tracks whose own clocks run. One held in step follows the questioned writing. */
  get running() {
    const { tracks, settings, pairs } = this.viewer;
    return pairs && settings.inStep ? [tracks[0]] : tracks;
  }

  get end() {
    return (
      Math.max(...this.running.map((track) => track.at.at(-1) / this.unitsPerSecond(track))) || 1
    );
  }

  /** Writing without time is replayed at an even pace. */
  unitsPerSecond({ timed, at, starts }) {
    return timed ? 1 : at.at(-1) / (2 + 0.3 * starts.length) || 1;
  }

  /** Where each pen is; null while the whole writing is shown. */
  get cursor() {
    const { head } = this.viewer;
    if (head === null) return null;
    const indices = this.running.map((track) =>
      indexAt(track.at, head * this.unitsPerSecond(track)),
    );
    return indices.length < this.viewer.tracks.length
      ? this.viewer.counterparts(0, indices[0])
      : indices;
  }

  toggle() {
    this.playing = !this.playing;
    this.lastFrame = null;
    this.moveTo(this.viewer.head ?? 0);
  }

  seek(seconds) {
    this.playing = false;
    this.moveTo(seconds);
  }

  advance(now) {
    const elapsed = (now - (this.lastFrame ?? now)) / 1000;
    this.lastFrame = now;
    this.moveTo(this.viewer.head + elapsed * this.pace.value);
  }

  moveTo(seconds) {
    const { viewer, end } = this;
    const wasWhole = viewer.head === null;
    viewer.head = seconds < end ? seconds : null;
    this.playing &&= viewer.head !== null;
    viewer.redraw(wasWhole === (viewer.head === null) ? [] : [viewer.stage]);
  }

  show() {
    const { head, tracks } = this.viewer;
    const timed = tracks.every((track) => track.timed);
    this.button.textContent = this.playing ? "Pause" : head === null ? "Replay" : "Resume";
    this.scrubber.value = (head ?? this.end) / this.end;
    this.pace.options[1].textContent = timed ? "Real time" : "Even pace";
    this.clock.value = timed
      ? `${(head ?? this.end).toFixed(2)} / ${this.end.toFixed(2)} s`
      : "No time recorded";
  }
}
