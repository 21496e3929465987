// Telling pointing, clicking and dragging apart.

const CLICK = 4; // pixels that a click may wander

/** Call `handlers` with the pointer's pixel in `element`, and where its drag began. */
function followPointer(element, handlers) {
  let origin = null;
  let latest = null;
  const pixel = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  element.onpointerdown = (event) => {
    const here = pixel(event);
    const onScrollBar = here[0] > element.clientWidth || here[1] > element.clientHeight;
    if (event.button !== 0 || onScrollBar || event.target.tagName === "BUTTON") return;
    handlers.press?.(here, event.target);
    element.setPointerCapture(event.pointerId);
    [origin, latest] = [here, null];
  };
  element.onpointermove = (event) => {
    const here = pixel(event);
    if (!origin) handlers.hover(here);
    else if (latest || Math.hypot(here[0] - origin[0], here[1] - origin[1]) > CLICK) {
      handlers.drag(origin, here, latest ?? origin);
      latest = here;
    }
  };
  element.onpointerup = (event) => {
    if (origin && latest) handlers.drop(origin, pixel(event));
    else if (origin) handlers.click(origin);
    origin = null;
  };
  element.onpointercancel = () => (origin = null);
  element.onpointerleave = handlers.leave;
  return pixel;
}

function toggleFullScreen(element) {
  if (document.fullscreenElement) document.exitFullscreen();
  else element.requestFullscreen();
}
