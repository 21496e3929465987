// Canvas and number work that the stage and the charts share.

const VIRIDIS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];
const GREY = "#8c8c8c";

function floats(base64) {
  const bytes = atob(base64);
  const buffer = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) buffer[i] = bytes.charCodeAt(i);
  return new Float32Array(buffer.buffer);
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function figure(value) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const options = size >= 1e5 ? { notation: "compact" } : {};
  const digits = size >= 100 && size < 1e5 ? 5 : 3;
  const rounded = digits === 5 ? Math.round(value) : value;
  return rounded.toLocaleString("en", { ...options, maximumSignificantDigits: digits });
}

const quantity = (value, unit) => figure(value) + (unit === "°" ? "" : " ") + unit;

/** The largest of 1, 2 or 5 times a power of ten that does not exceed `most`. */
function roundStep(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * [5, 2, 1].find((step) => step * power <= most * 1.0001);
}

function extent(values, from = 0, to = values.length) {
  let low = Infinity;
  let high = -Infinity;
  for (let i = from; i < to; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

function percentile(values, share) {
  const sorted = values.filter(Number.isFinite).sort();
  return sorted[Math.round(share * (sorted.length - 1))];
}

/** The last index of rising `values` that is at or below `value`, or 0. */
function indexAt(values, value) {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Each run of set flags, as its first index and the one after its last. */
function runs(flags) {
  const found = [];
  for (let i = 0; i < flags.length; i++) {
    if (!flags[i]) continue;
    if (i > 0 && flags[i - 1]) found.at(-1)[1] = i + 1;
    else found.push([i, i + 1]);
  }
  return found;
}

function ramp(stops, count = 25) {
  const parts = stops.map((hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)));
  return Array.from({ length: count }, (_, level) => {
    const place = (level / (count - 1)) * (stops.length - 1);
    const left = Math.min(Math.floor(place), stops.length - 2);
    const mixed = parts[left].map((c, i) => c + (parts[left + 1][i] - c) * (place - left));
    return `rgb(${mixed.map(Math.round)})`;
  });
}

function readTheme(element) {
  const style = getComputedStyle(element);
  const dark = Number(style.color.match(/\d+/)[0]) > 128;
  return {
    text: style.color,
    paper: style.backgroundColor,
    line: style.borderTopColor,
    accent: style.getPropertyValue("--st-primary-color"),
    font: `12px ${style.fontFamily}`,
    // The end of the scale that would vanish on this background is left off.
    scale: dark ? ["#5a5fb0", ...VIRIDIS.slice(2)] : VIRIDIS.slice(0, -1),
  };
}

/** A cleared context that draws in CSS pixels, sharp on any screen. */
function blank(canvas, theme) {
  const ratio = window.devicePixelRatio;
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width / ratio, height / ratio);
  return Object.assign(pen, { font: theme.font, lineCap: "round", lineJoin: "round" });
}

function drawPath(pen, path, colour, width, opacity = 1, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

function polyline(...points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

function drawDot(pen, x, y, radius, colour, rim, rimWidth = 3) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  drawPath(pen, path, rim, rimWidth);
  pen.fillStyle = colour;
  pen.fill(path);
}

function drawText(pen, text, x, y, colour, { align = "left", halo, opacity = 1 } = {}) {
  Object.assign(pen, { textAlign: align, textBaseline: "middle", fillStyle: colour });
  if (halo) {
    Object.assign(pen, { strokeStyle: halo, lineWidth: 4 });
    pen.strokeText(text, x, y);
  }
  pen.globalAlpha = opacity;
  pen.fillText(text, x, y);
  pen.globalAlpha = 1;
}
