// Runs the core in a worker, so that a long job never freezes the page and can be stopped.
import { measureLetters } from "./picture";
import type { Command, Engine, Reply } from "./protocol";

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

type Answer = { answers: string[] } | { crash: string };

/** The whole of the worker's script. It is sent as text, so it may use nothing from outside itself. */
function serve(letters: [number, number][]): void {
  const text = atob(packedLab);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const unpacked = new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  );
  const loading = unpacked.arrayBuffer().then(async (wasmBinary) => {
    const lab = await loadLab({ wasmBinary });
    for (const [letter, ems] of letters) lab._setAdvance(letter, ems);
    return lab;
  });
  const run = (lab: LabModule, command: Command): string => {
    for (const word of command) {
      const bytes = word instanceof Uint8Array ? word : new TextEncoder().encode(String(word));
      const place = lab._addWord(bytes.length); // This may replace the heap.
      lab.HEAPU8.set(bytes, place);
    }
    const start = lab._runCommand();
    return new TextDecoder().decode(lab.HEAPU8.subarray(start, start + lab._answerSize()));
  };
  onmessage = async ({ data }: MessageEvent<Command[]>) => {
    try {
      const lab = await loading;
      postMessage({ answers: data.map((command) => run(lab, command)) });
    } catch (error) {
      postMessage({ crash: String(error) });
    }
  };
}

export class WorkerEngine implements Engine {
  private readonly script: string;
  private worker: Worker | undefined;
  private abandon: ((reason: Error) => void) | undefined;

  constructor(module: string) {
    const start = `\n(${serve.toString()})(${JSON.stringify(measureLetters())});`;
    this.script = URL.createObjectURL(new Blob([module, start], { type: "text/javascript" }));
  }

  run(commands: Command[]): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const worker = (this.worker ??= new Worker(this.script));
      this.abandon = reject;
      worker.onerror = () => {
        reject(new Error("The lab could not be loaded"));
      };
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("crash" in data) reject(new Error(`The lab failed (${data.crash})`));
        else
          resolve(
            data.answers.reduce<Reply>(
              (all, json) => Object.assign(all, JSON.parse(json) as Reply),
              {},
            ),
          );
      };
      worker.postMessage(commands);
    });
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abandon?.(new Error("The job was stopped"));
  }
}
