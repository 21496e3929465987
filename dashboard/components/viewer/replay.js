// The replay's clock. It runs in the browser alone, for a view that has a `duration`, says whether
// it is `timed`, and keeps the clock's `head`: null while the whole writing is shown.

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

  get end() {
    return this.viewer.duration || 1;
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
    viewer.replayMoved(wasWhole !== (viewer.head === null));
  }

  show() {
    const { head, timed } = this.viewer;
    this.button.textContent = this.playing ? "Pause" : head === null ? "Replay" : "Resume";
    this.scrubber.value = (head ?? this.end) / this.end;
    this.pace.options[1].textContent = timed ? "Real time" : "Even pace";
    this.clock.value = timed
      ? `${(head ?? this.end).toFixed(2)} / ${this.end.toFixed(2)} s`
      : "No time recorded";
  }
}
