// The worker's script. It follows Emscripten's loader in locus-lab.js, and runs the core.
import { unzipSync, zipSync } from "fflate";
import type { Command, VideoCommand, WorkerAnswer, WorkerRequest } from "../script/protocol";
import { decodeVideos } from "./video";

/** app/page/wasm/exports.cpp, as Emscripten presents it. */
interface LabModule {
  HEAPU8: Uint8Array;
  _setAdvance(letter: number, ems: number): void;
  _addWord(size: number): number;
  _runCommand(): number;
  _answerSize(): number;
}

declare function loadLab(options: { wasmBinary: ArrayBuffer }): Promise<LabModule>;
/** The WebAssembly module, compressed with gzip, in base64. */
declare const packedLab: string;

const videos = new Map<string, Blob>();

function addWord(lab: LabModule, word: string | number | Uint8Array): void {
  const bytes = word instanceof Uint8Array ? word : new TextEncoder().encode(String(word));
  const place = lab._addWord(bytes.length); // This may replace the heap.
  lab.HEAPU8.set(bytes, place);
}

/** Adds each XML entry's name and bytes as words. Returns whether they are within the limits. */
function unzip(lab: LabModule, bytes: Uint8Array, bytesLeft: number, entriesLeft: number): boolean {
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      const isXml = /\.(xml|rels|trk)$/i.test(name);
      entriesLeft -= 1;
      if (isXml) bytesLeft -= originalSize;
      return isXml && bytesLeft >= 0 && entriesLeft >= 0;
    },
  });
  for (const word of Object.entries(entries).flat()) addWord(lab, word);
  return bytesLeft >= 0 && entriesLeft >= 0;
}

let toZip: Record<string, Uint8Array> = {};

function zip(lab: LabModule, name: string, bytes: Uint8Array): void {
  if (name) toZip[name] = bytes;
  else addWord(lab, zipSync(toZip));
  if (!name) toZip = {};
}

function sendPhotoToPage(key: string, width: number, height: number, rgb: Uint8Array): void {
  const pixels = new ImageData(width, height);
  pixels.data.fill(255);
  for (let from = 0, to = 0; from < rgb.length; from++, to++) {
    if (to % 4 === 3) to++;
    pixels.data[to] = rgb[from] ?? 0;
  }
  answer({ photo: key, pixels });
}

async function load(): Promise<LabModule> {
  const text = atob(packedLab);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lab = await loadLab({ wasmBinary: await new Response(stream).arrayBuffer() });
  Object.assign(globalThis, {
    unzipForLab: unzip.bind(null, lab),
    zipForLab: zip.bind(null, lab),
    sendPhotoToPage,
  });
  return lab;
}

function run(lab: LabModule, command: Command | VideoCommand): string {
  for (const word of command) {
    // A video stays in its file, from which it is decoded bit by bit.
    if (word instanceof Blob) videos.set(String(command[1]), word);
    addWord(lab, word instanceof Blob ? "" : word);
  }
  const start = lab._runCommand();
  return new TextDecoder().decode(lab.HEAPU8.subarray(start, start + lab._answerSize()));
}

const answer: (message: WorkerAnswer) => void = postMessage.bind(globalThis);
const loading = load();

onmessage = async ({ data }: MessageEvent<WorkerRequest>) => {
  try {
    const lab = await loading;
    if ("letters" in data) for (const [letter, ems] of data.letters) lab._setAdvance(letter, ems);
    else answer({ answers: data.commands.map((command) => run(lab, command)) });
    await decodeVideos(videos, (command) => run(lab, command));
  } catch (error) {
    answer({ crash: String(error) });
  }
};
