import { diamond, fontFamily, photos, pointsOf, unitsPerPixel, type Recolor } from "./picture";
import type { Picture, Shape } from "./protocol";

type Attributes = Record<string, string | number>;

/** Built as elements, so that the serialiser escapes the user's text. */
function add(parent: Element, tag: string, attributes: Attributes = {}, text = ""): Element {
  const made = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** SVG 1.1 takes the opacity apart from the colour. */
function ink(part: "fill" | "stroke", color: string): Attributes {
  return {
    fill: "none",
    [part]: color.slice(0, 7),
    opacity: (parseInt(color.slice(7), 16) / 255).toFixed(3),
  };
}

function addShape(
  layer: Element,
  shape: Exclude<Shape, ["clip", ...unknown[]]>,
  color: string,
): void {
  const fill = ink("fill", color);
  const stroke = ink("stroke", color);
  switch (shape[0]) {
    case "discs":
      for (const [cx, cy] of pointsOf(shape[3]))
        add(layer, "circle", { cx, cy, r: shape[2], ...fill });
      break;
    case "diamonds":
      for (const [x, y] of pointsOf(shape[3]))
        add(layer, "polygon", { points: diamond(x, y, shape[2]).join(" "), ...fill });
      break;
    case "ring":
      for (const [cx, cy] of pointsOf(shape[4]))
        add(layer, "circle", { cx, cy, r: shape[3], "stroke-width": shape[2], ...stroke });
      break;
    case "lines":
      add(layer, "path", {
        d: shape[3].map((path) => "M" + pointsOf(path).join(" ")).join(""),
        "stroke-width": shape[2],
        ...stroke,
      });
      break;
    case "polygon":
      add(layer, "polygon", { points: pointsOf(shape[2]).join(" "), ...fill });
      break;
    case "photo": {
      const [x = 0, y = 0, width = 0, height = 0] = shape[2];
      const href = photos.get(shape[3])?.toDataURL("image/jpeg") ?? "";
      add(layer, "image", { x, y, width, height, href, preserveAspectRatio: "none" });
      break;
    }
    case "text": {
      const [, , size, textLength, [x = 0, y = 0], words] = shape;
      add(
        layer,
        "text",
        { x, y, textLength, lengthAdjust: "spacingAndGlyphs", "font-size": size, ...fill },
        words,
      );
    }
  }
}

export function toSvg(picture: Picture, recolor: Recolor, title: string, settings: string): string {
  const { width, height } = picture;
  const viewBox = [0, 0, width * unitsPerPixel, height * unitsPerPixel].join(" ");
  const root = add(document.createElementNS("http://www.w3.org/2000/svg", "g"), "svg", {
    width,
    height,
    viewBox,
    "font-family": fontFamily,
    "stroke-linejoin": "round",
    style: "white-space: pre",
  });
  add(root, "title", {}, title || "locus");
  add(root, "desc", {}, settings);
  add(root, "rect", { width: "100%", height: "100%", ...ink("fill", recolor(picture.background)) });
  let layer = root;
  picture.shapes.forEach((shape, i) => {
    if (shape[0] !== "clip") {
      addShape(layer, shape, recolor(shape[1]));
      return;
    }
    const [x = 0, y = 0, across = 0, down = 0] = shape[2];
    const id = `layer${String(i)}`;
    add(add(root, "clipPath", { id }), "rect", { x, y, width: across, height: down });
    layer = add(root, "g", { "clip-path": `url(#${id})` });
  });
  return new XMLSerializer().serializeToString(root);
}
