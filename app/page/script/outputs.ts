import { create } from "./dom";
import { translatable } from "./language";
import { toPdf } from "./pdf";
import { decode, paint, type Recolor } from "./picture";
import type { EncodedPicture, Output } from "./protocol";
import { toSvg } from "./svg";
import type { Send } from "./widgets";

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
    throw new Error(translatable("the browser does not allow full screen here"));
  }
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Error(
      translatable("the browser did not allow copying, so select the command and copy it by hand"),
    );
  }
}

async function toPng(picture: EncodedPicture, recolor: Recolor): Promise<Blob> {
  const canvas = create("canvas");
  paint(canvas, decode(picture), 1, recolor);
  const png = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (png) return png;
  throw new Error(
    translatable("the browser cannot make a picture this large; choose a smaller size"),
  );
}

/** Saves, copies or paints what the core handed over. It rejects with a message for the reader. */
export async function deliver(output: Output, recolor: Recolor, send: Send): Promise<void> {
  if (output.kind === "copy") {
    await copy(output.text);
  } else if (output.kind === "pages") {
    const pages = output.pages.map((page) => decode(page));
    download(output.name, toPdf(pages, output.title));
  } else if (output.kind === "text") {
    download(output.name, new Blob([output.text], { type: "application/octet-stream" }));
  } else if (output.kind === "base64") {
    const bytes = Uint8Array.from(atob(output.text), (letter) => letter.charCodeAt(0));
    download(output.name, new Blob([bytes]));
  } else if (output.kind === "svg") {
    const svg = toSvg(decode(output.picture), recolor, output.title, output.settings);
    download(output.name, new Blob([svg], { type: "image/svg+xml" }));
  } else if (output.kind === "png") {
    download(output.name, await toPng(output.picture, recolor));
  } else {
    const pngs = output.pictures.map(async (picture) => {
      const png = await toPng(picture, (color) => color);
      return new Uint8Array(await png.arrayBuffer());
    });
    send(["painted", ...(await Promise.all(pngs))]);
  }
}
