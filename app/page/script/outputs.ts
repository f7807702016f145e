import { create } from "./dom";
import { decode, paint, type Recolor } from "./picture";
import type { Output, Picture } from "./protocol";
import { toSvg } from "./svg";

/** Milliseconds. Some browsers read a download only after the reader has chosen a folder. */
const downloadLifetime = 600_000;

function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  create("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, downloadLifetime);
}

/** A page that prints each picture on a sheet of its own, with a pixel of the picture as a point. */
function toPrintable(pictures: Picture[], title: string): string {
  const page = document.implementation.createHTMLDocument(title);
  const size = [pictures[0]?.width, pictures[0]?.height].map((side) => `${String(side)}pt`);
  page.head.prepend(create("meta"));
  page.head.firstElementChild?.setAttribute("charset", "utf-8");
  page.head.append(
    create(
      "style",
      {},
      // Older browsers ignore the page's size, so each picture breaks the page itself.
      `@page { size: ${size.join(" ")}; margin: 0 } body { margin: 0 }` +
        `img { display: block; width: ${size[0] ?? ""}; break-inside: avoid }` +
        "img + img { break-before: page } p { font: 16px sans-serif; margin: 1em }" +
        "@media print { p { display: none } img { max-width: 100%; max-height: 100vh; object-fit: contain } }",
    ),
  );
  page.body.append(
    create(
      "p",
      {},
      "Print this at 100%, with no margins. If the browser shrinks it, the angles stay true, and the scale bar shrinks with the lengths.",
    ),
  );
  for (const picture of pictures) {
    const svg = toSvg(picture, (color) => color, title, "");
    page.body.append(
      create("img", { alt: title, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
    );
  }
  return `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}

export async function toggleFullScreen(): Promise<void> {
  try {
    await (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen());
  } catch {
    throw new Error("the browser does not allow full screen here");
  }
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Error("the browser did not allow copying, so select the command and copy it by hand");
  }
}

/** Saves or copies what the core handed over. It rejects with a message for the reader. */
export async function deliver(output: Output, recolor: Recolor): Promise<void> {
  if (output.kind === "copy") {
    await copy(output.text);
  } else if (output.kind === "pages") {
    const html = toPrintable(
      output.pages.map((page) => decode(page)),
      output.title,
    );
    download(output.name, new Blob([html], { type: "text/html" }));
  } else if (output.kind === "text") {
    download(output.name, new Blob([output.text], { type: "application/octet-stream" }));
  } else if (output.kind === "svg") {
    const svg = toSvg(decode(output.picture), recolor, output.title, output.settings);
    download(output.name, new Blob([svg], { type: "image/svg+xml" }));
  } else {
    const canvas = create("canvas");
    paint(canvas, decode(output.picture), 1, recolor);
    const png = await new Promise<Blob | null>((resolve) => {
      canvas.toBlob(resolve);
    });
    if (!png)
      throw new Error("the browser cannot make a picture this large; choose a smaller size");
    download(output.name, png);
  }
}
