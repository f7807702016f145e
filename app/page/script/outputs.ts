import { create } from "./dom";
import { toPdf } from "./pdf";
import { decode, paint, type Recolor } from "./picture";
import type { Output } from "./protocol";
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
    const pages = output.pages.map((page) => decode(page));
    download(output.name, toPdf(pages, output.title));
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
