// The page's painter. Like the other painters, it knows shapes and nothing of balls.
import { contextOf, create } from "./dom";
import type { EncodedPicture, Path, Picture, Shape } from "./protocol";

export const fontFamily = "system-ui, sans-serif";

/** Lengths in shapes are tenths of a pixel. */
export const unitsPerPixel = 10;

export type Recolor = (color: string) => string;

/** As many as app/page/page_host.hpp counts on. */
const heldPhotos = 8;
export const photos = new Map<string, HTMLCanvasElement>();

export function keepPhoto(key: string, pixels: ImageData): void {
  const canvas = create("canvas", { width: pixels.width, height: pixels.height });
  contextOf(canvas).putImageData(pixels, 0, 0);
  photos.delete(key);
  photos.set(key, canvas);
}

/** A report may need more at once, so this waits until a reply has been dealt with. */
export function dropOldPhotos(): void {
  for (const old of [...photos.keys()].slice(0, -heldPhotos)) photos.delete(old);
}

/** `known` holds the shapes of earlier pictures that this one may refer to, and gains its new ones. */
export function decode(picture: EncodedPicture, known: Shape[] = []): Picture {
  const shapes = picture.shapes.flatMap((entry) => {
    const shape = known[typeof entry === "number" ? entry : known.push(entry) - 1];
    return shape ? [shape] : [];
  });
  return { ...picture, shapes };
}

export function pointsOf(path: Path): [number, number][] {
  const points: [number, number][] = [];
  for (let i = 0, x = 0, y = 0; i < path.length; i += 2) {
    x += path[i] ?? 0;
    y += path[i + 1] ?? 0;
    points.push([x, y]);
  }
  return points;
}

export function diamond(x: number, y: number, radius: number): [number, number][] {
  return [
    [x + radius, y],
    [x, y + radius],
    [x - radius, y],
    [x, y - radius],
  ];
}

/** The widths in ems of the letters that figures use most, so that the core lays text out exactly. */
export function measureLetters(): [letter: number, ems: number][] {
  const size = 14;
  const pen = contextOf(create("canvas"));
  pen.font = `${String(size)}px ${fontFamily}`;
  const ascii = Array.from({ length: 95 }, (_, i) => 32 + i);
  const others = Array.from("°·±−…“”⁻⁰¹²³⁴⁵⁶⁷⁸⁹", (letter) => letter.charCodeAt(0));
  return [...ascii, ...others].map((letter) => [
    letter,
    pen.measureText(String.fromCharCode(letter)).width / size,
  ]);
}

function paintShape(pen: CanvasRenderingContext2D, shape: Shape): void {
  const addPath = (points: [number, number][]): void => {
    points.forEach(([x, y], i) => {
      if (i === 0) pen.moveTo(x, y);
      else pen.lineTo(x, y);
    });
  };
  pen.beginPath();
  switch (shape[0]) {
    case "discs":
    case "diamonds":
      for (const [x, y] of pointsOf(shape[3])) {
        pen.beginPath();
        if (shape[0] === "discs") pen.arc(x, y, shape[2], 0, 2 * Math.PI);
        else addPath(diamond(x, y, shape[2]));
        pen.fill();
      }
      break;
    case "ring":
      pen.lineWidth = shape[2];
      for (const [x, y] of pointsOf(shape[4])) pen.arc(x, y, shape[3], 0, 2 * Math.PI);
      pen.stroke();
      break;
    case "lines":
      pen.lineWidth = shape[2];
      shape[3].map(pointsOf).forEach(addPath);
      pen.stroke();
      break;
    case "polygon":
      addPath(pointsOf(shape[2]));
      pen.fill();
      break;
    case "photo": {
      const [x = 0, y = 0, width = 0, height = 0] = shape[2];
      const photo = photos.get(shape[3]);
      if (photo) pen.drawImage(photo, x, y, width, height);
      break;
    }
    case "text": {
      // In whole pixels, since a font's shapes and spacing may depend on its size.
      const [, , size, width, [x = 0, y = 0], words] = shape;
      pen.save();
      pen.scale(unitsPerPixel, unitsPerPixel);
      pen.font = `${String(size / unitsPerPixel)}px ${fontFamily}`;
      pen.fillText(words, x / unitsPerPixel, y / unitsPerPixel, width / unitsPerPixel + 1);
      pen.restore();
      break;
    }
    case "clip": {
      const [x = 0, y = 0, width = 0, height = 0] = shape[2];
      pen.restore();
      pen.save();
      pen.rect(x, y, width, height);
      pen.clip();
    }
  }
}

/** `density` is the canvas's pixels for each of the picture's. */
export function paint(
  canvas: HTMLCanvasElement,
  picture: Picture,
  density: number,
  recolor: Recolor,
): void {
  const width = Math.round(picture.width * density);
  const height = Math.round(picture.height * density);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = contextOf(canvas);
  pen.resetTransform();
  pen.fillStyle = recolor(picture.background);
  pen.fillRect(0, 0, width, height);
  pen.scale(density / unitsPerPixel, density / unitsPerPixel);
  pen.lineJoin = "round";
  pen.save();
  for (const shape of picture.shapes) {
    pen.fillStyle = pen.strokeStyle = recolor(shape[1]);
    paintShape(pen, shape);
  }
  pen.restore();
}
