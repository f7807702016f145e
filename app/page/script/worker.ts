// Runs the core in a worker, so that a long job never freezes the page and can be stopped.
import { translatable } from "./language";
import { keepPhoto, measureLetters } from "./picture";
import type { Command, Engine, Reply, WorkerAnswer } from "./protocol";

export class WorkerEngine implements Engine {
  private readonly script: string;
  private worker: Worker | undefined;
  private abandon: ((reason: Error) => void) | undefined;

  constructor(module: string) {
    this.script = URL.createObjectURL(new Blob([module], { type: "text/javascript" }));
  }

  run(commands: Command[]): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (!this.worker) {
        this.worker = new Worker(this.script);
        this.worker.postMessage({ letters: measureLetters() });
      }
      const worker = this.worker;
      this.abandon = reject;
      worker.onerror = () => {
        reject(new Error(translatable("The lab could not be loaded")));
      };
      worker.onmessage = ({ data }: MessageEvent<WorkerAnswer>) => {
        if ("photo" in data) keepPhoto(data.photo, data.pixels);
        else if ("crash" in data) reject(new Error(data.crash));
        else
          resolve(
            data.answers.reduce<Reply>(
              (all, json) => Object.assign(all, JSON.parse(json) as Reply),
              {},
            ),
          );
      };
      worker.postMessage({ commands });
    });
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abandon?.(new Error(translatable("The job was stopped")));
  }
}
