// The page's speed in Chromium, with its processor slowed fourfold. Chromium slows only the page's own
// thread, so the time that its worker takes is counted four times.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { choose, folder, launch, locus, open, phone, shows } from "./browser";

const slowdown = 4;

/** Runs in the worker: adds to each answer the milliseconds that it took. The first includes loading. */
const workerProbe = `{
  let asked = 0;
  let isLoaded = false;
  addEventListener("message", () => { if (isLoaded) asked = performance.now(); });
  const post = postMessage;
  self.postMessage = (answer) => {
    isLoaded = true;
    post({ ...answer, took: performance.now() - asked });
  };
}`;

/** Runs in the page: adds up the worker's time, and notes when the main figure is painted. */
const probe = `
  window.worked = 0;
  window.Blob = class extends Blob {
    constructor(parts, options) { super([${JSON.stringify(workerProbe)}, ...parts], options); }
  };
  window.Worker = class extends Worker {
    constructor(script) {
      super(script);
      // This listener must come before the page's own, which paints.
      this.addEventListener("message", ({ data }) => { worked += data.took; });
    }
  };
  const fill = CanvasRenderingContext2D.prototype.fillRect;
  window.painted = () => new Promise((resolve) => { window.onPaint = resolve; });
  window.first = painted();
  CanvasRenderingContext2D.prototype.fillRect = function (...box) {
    fill.apply(this, box);
    if (this.canvas.id === "picture") queueMicrotask(() => onPaint(performance.now() + ${slowdown - 1} * worked));
  };`;

const move = (control: string, position: number): string => `(async () => {
  const slider = document.getElementById("control-${control}");
  const start = performance.now();
  worked = 0;
  slider.value = ${position};
  slider.dispatchEvent(new Event("input"));
  return (await painted()) - start;
})()`;

function report(what: string, times: number[], target: number): void {
  const median = times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;
  console.log(
    `= ${`${what}, ms`.padEnd(46)}${median.toFixed(0).padStart(9)} (target: under ${target})`,
  );
}

locus("export", "-o", "lab.html");
const browser = await launch();
const firsts: number[] = [];

/** Opens a page, waits for some words, and times seven moves of one of its sliders. */
async function redraws(address: string, words: string, control: string): Promise<number[]> {
  const page = await browser.newPage();
  await page.setViewport(phone);
  await page.evaluateOnNewDocument(probe);
  await page.emulateCPUThrottling(slowdown);
  await page.goto(`file://${folder}/${address}`);
  await shows(page, words);
  firsts.push(Number(await page.evaluate("first")));
  const times: number[] = [];
  for (let position = 105; position < 140; position += 5) {
    await sleep(600);
    times.push(Number(await page.evaluate(move(control, position))));
  }
  await page.close();
  return times;
}

for (const figure of ["shot", "angles"]) {
  for (const law of ["spring", "hertz", "hertz&friction=0.3", "rigid"]) {
    const address = `lab.html#offset=30&restitution=0.9&contact=${law}&figure=${figure}`;
    report(
      `a moved control: ${law}, ${figure}`,
      await redraws(address, "At offset 30", "mass"),
      50,
    );
  }
}
report("the first picture", firsts, 1500);

const thirdBall = "[[ball]]\nposition = [2.2, 0.4]\n";
writeFileSync(`${folder}/three.toml`, locus("scenes", "cue") + thirdBall);
locus("export", "three.toml", "-o", "table.html");
report("a sweep of 201 three-ball shots", await redraws("table.html", "3 balls", "speed"), 50);

// Ten seconds of 1080p at 30 frames a second, with the processor at its own speed.
locus("measure", "--sample", "-o", "coins.mp4");
const padded = "tpad=start_mode=clone:start_duration=9,fps=30,scale=1920:1080,noise=alls=5:allf=t";
execFileSync(
  "ffmpeg",
  `-v error -i coins.mp4 -vf ${padded} -preset veryfast -b:v 16M phone.mp4`.split(" "),
  { cwd: folder },
);
const page = await open(browser, "lab.html#screen=sweep", phone);
const start = performance.now();
await choose(page, "phone.mp4");
await shows(page, "In phone.mp4 the separation is");
report("measuring ten seconds of video", [performance.now() - start], 20_000);
await browser.close();
