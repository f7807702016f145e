// The mouse, fingers and keys on the main figure.
import { element } from "./dom";
import type { Send } from "./widgets";

type Point = [x: number, y: number];

/** The zoom for each pixel that a wheel scrolls: a fifth for one click of a usual wheel. */
const zoomPerPixel = 1.0018;
const pixelsPerLine = 33;

/** In pixels. The core snaps to a dot from farther than this, so no dot can be stepped over. */
const crosshairStep = 8;

const arrows: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function followPointers(canvas: HTMLElement, send: Send): void {
  const down = new Map<number, Point>();
  const pinch = (): { middle: Point; spread: number } => {
    const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = [...down.values()];
    return {
      middle: [(ax + bx) / 2, (ay + by) / 2],
      spread: Math.max(1, Math.hypot(ax - bx, ay - by)),
    };
  };
  canvas.onpointerdown = ({ button, pointerId, pointerType, offsetX, offsetY }) => {
    if (button !== 0) return;
    // This ends any typing first, so that the value goes to the ball selected before this press.
    canvas.focus({ preventScroll: true });
    canvas.classList.add("pointed");
    canvas.setPointerCapture(pointerId);
    down.set(pointerId, [offsetX, offsetY]);
    if (down.size === 1)
      send(["press", offsetX, offsetY, pointerType === "touch" ? "finger" : "mouse"]);
    else send(["cancel"]);
  };
  canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => {
    if (!down.has(pointerId)) return;
    const before = pinch();
    down.set(pointerId, [offsetX, offsetY]);
    send(
      down.size === 1
        ? ["drag", offsetX, offsetY]
        : ["zoom", ...before.middle, pinch().spread / before.spread],
    );
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId, type }) => {
    if (down.delete(pointerId)) send(type === "pointerup" ? ["release"] : ["cancel"]);
  };
}

function followWheel(canvas: HTMLElement, send: Send): void {
  const zoom = (event: WheelEvent): void => {
    // In a frame, the wheel scrolls the course page until the reader has clicked on the figure.
    if (event.deltaY === 0 || (window !== parent && document.activeElement !== canvas)) return;
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    send(["zoom", event.offsetX, event.offsetY, zoomPerPixel ** -pixels]);
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

function followKeys(canvas: HTMLElement, send: Send): void {
  const crosshair = element("crosshair");
  let at: Point | undefined;
  canvas.onblur = () => {
    crosshair.hidden = true;
    canvas.classList.remove("pointed");
  };
  canvas.onkeydown = (event) => {
    const { key, code } = event;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const step = event.shiftKey ? arrows[key] : undefined;
    if (step) {
      const [x, y] = at ?? [canvas.clientWidth / 2, canvas.clientHeight / 2];
      const within = (value: number, most: number): number => Math.min(Math.max(value, 0), most);
      at = [
        within(x + step[0] * crosshairStep, canvas.clientWidth),
        within(y + step[1] * crosshairStep, canvas.clientHeight),
      ];
      Object.assign(crosshair.style, { left: `${String(at[0])}px`, top: `${String(at[1])}px` });
      crosshair.hidden = false;
    } else if (key === "Enter" && at) {
      send(["press", ...at, "mouse"]);
      send(["release"]);
    } else if (key.length === 1 || key === "Home" || key in arrows) {
      // On a layout with no Latin letters, the key's place decides.
      const latin = /^\p{L}$/u.test(key) && !/[a-z]/i.test(key) ? code.replace("Key", "") : key;
      if (!event.repeat || !/^[a-z ]$/i.test(latin)) send(["key", latin]);
    } else {
      return;
    }
    event.preventDefault();
  };
}

export function followInput(
  canvas: HTMLElement,
  send: Send,
  takesFingerAt: (x: number, y: number) => boolean,
): void {
  // Any other touch is left to the browser, which scrolls the page.
  const keep = (event: TouchEvent): void => {
    const { left, top } = canvas.getBoundingClientRect();
    const [first, second] = Array.from(event.touches);
    if (second ?? (first && takesFingerAt(first.clientX - left, first.clientY - top)))
      event.preventDefault();
  };
  canvas.addEventListener("touchstart", keep, { passive: false });
  followPointers(canvas, send);
  followWheel(canvas, send);
  followKeys(canvas, send);
}
