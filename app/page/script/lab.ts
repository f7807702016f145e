import { readAddress, writeAddress } from "./address";
import { Autosave } from "./autosave";
import { element } from "./dom";
import { Figures } from "./figures";
import { rememberLanguage } from "./language";
import { copy, deliver, toggleFullScreen } from "./outputs";
import { Panel } from "./panel";
import { decode, dropOldPhotos } from "./picture";
import type { Command, Engine, Reply, Themes } from "./protocol";

/** Milliseconds without input after which drafts give way to full figures, and the address follows. */
const settleTime = 150;
/** Milliseconds after which a job can be stopped. */
const longJob = 700;
/** Seconds. A tab that was hidden goes on from where it was. */
const longestFrame = 0.25;

type FileRules = Required<Pick<Reply, "mostFileBytes" | "videoExtensions">>;

/** Passes the reader's input to the engine, one request at a time, and shows its replies. */
export class Lab {
  private readonly send = (command: Command): void => {
    this.take(command);
  };
  private readonly panel = new Panel(this.send);
  readonly figures: Figures;
  private queue: Command[] = [];
  private wake: (() => void) | undefined;
  private outdated = true;
  private moving = false;
  private lastInput = -Infinity;
  private lastTick = performance.now();
  /** What the address was last changed by, so that one slider makes one step of history. */
  private lastCause = "";
  /** What it has been changed by since; nothing if it is up to date. */
  private cause: string | undefined;
  private goodAddress: string[] = [];
  private goodOrigin: string[] = [];
  private started = false;
  /** The slider that the reader's last act moved. */
  private sliding: string | undefined;
  /** The command for the picture on screen, and the one that was copied at the reader's last click. */
  private command = "";
  private copied = "";
  private readonly autosave = new Autosave(() => {
    this.queue.push(["no-storage"]);
    this.redraw();
  });
  private learnFileRules: ((rules: FileRules) => void) | undefined;
  /** They come with the engine's first reply. */
  readonly fileRules = new Promise<FileRules>((resolve) => (this.learnFileRules = resolve));

  constructor(
    private readonly engine: Engine,
    private readonly start: Command,
    themes: Themes,
  ) {
    this.figures = new Figures(themes, this.send);
    const followOtherTabs = async (): Promise<void> => {
      const text = this.started && !document.hidden && (await this.autosave.news());
      if (!text) return;
      this.queue.unshift(["resume", text]);
      this.redraw();
    };
    onfocus = document.onvisibilitychange = followOtherTabs;
    element("stop").onclick = () => {
      engine.stop();
    };
  }

  take(command: Command): void {
    this.actAtOnce(command);
    if (command[0] === "set" && command[1] === "language") rememberLanguage(command[2]);

    this.sliding = command[0] === "slide" ? command[1] : undefined;
    // Only the latest place of a slider or a drag matters.
    const last = this.queue[this.queue.length - 1];
    if (
      last?.[0] === command[0] &&
      (command[0] === "drag" || (command[0] === "slide" && last[1] === command[1]))
    )
      this.queue.pop();
    this.queue.push(command);
    const travels = command[0] === "go" || command[0] === "return";
    if (travels) this.lastCause = "";
    if (travels) this.cause = undefined;
    else if (command[0] === "release" || command[0] === "cancel") this.cause ??= this.lastCause;
    else this.cause = this.sliding ?? (command[0] === "zoom" ? "zoom" : "");
    this.lastInput = performance.now();
    this.redraw();
  }

  redraw(): void {
    this.outdated = true;
    this.wake?.();
  }

  /** Safari allows these only during the reader's click, so they cannot wait for the engine. */
  private actAtOnce([name, what]: Command): void {
    if (name === "set" && what === "full-screen") this.report(toggleFullScreen());
    if (name === "set" && ["open", "open-video", "film", "roster"].includes(what)) {
      // Android offers its camera only for `capture`, and then offers nothing else.
      element("files").setAttribute(
        "accept",
        what === "open" || what === "roster" ? "" : "video/*",
      );
      if (what === "film") element("files").setAttribute("capture", "environment");
      else element("files").removeAttribute("capture");
      element("files").click();
    }
    // On a phone the reader may have scrolled down to a slider.
    if (name === "set" && what === "shoot") element("stage").scrollIntoView({ block: "nearest" });
    const copies = name === "set" ? what === "copy-command" : name === "key" && /^c$/i.test(what);
    if (!copies || !this.command || !document.getElementById("control-copy-command")) return;
    this.copied = this.command;
    this.report(copy(this.command));
  }

  private report(job: Promise<void>): void {
    job.catch((error: unknown) => {
      this.take(["problem", error instanceof Error ? error.message : String(error)]);
    });
  }

  /** It ends only if the engine cannot start at all. */
  async run(): Promise<never> {
    await this.autosave.news();
    this.queue.unshift(...this.opening(readAddress()));
    for (;;) {
      try {
        await this.cycle();
      } catch (error) {
        await this.recover(error instanceof Error ? error.message : String(error));
      }
    }
  }

  private opening(address: string[]): Command[] {
    const { latest } = this.autosave;
    return [this.start, ...(latest ? [["resume", latest] as Command] : []), ["go", ...address]];
  }

  /** Draws the main figure first, and the rest only while no input is waiting. */
  private async cycle(): Promise<void> {
    const detail =
      !this.started || performance.now() - this.lastInput < settleTime ? "draft" : "full";
    const now = performance.now();
    const seconds = this.moving ? Math.min((now - this.lastTick) / 1000, longestFrame) : 0;
    this.lastTick = now;
    this.outdated = false;
    this.show(
      await this.ask([
        ...this.queue.splice(0),
        ["advance", seconds],
        ["main", ...this.figures.mainSize, detail],
      ]),
    );
    if (this.isOutdated()) return;

    const settled =
      detail === "full" &&
      (this.cause !== undefined || !this.moving || this.goodAddress.length === 0);
    const reply = await this.ask([
      ["sides", ...this.figures.sideSize, detail],
      ...(settled ? [["address"] as Command] : []),
    ]);
    this.moving ||= reply.waiting ?? false;
    if (reply.sides) this.figures.showSides(reply.sides.map((side) => decode(side)));
    if (this.isOutdated()) return;
    if (reply.address) this.follow(reply.address, reply.origin ?? []);

    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (this.moving)
        requestAnimationFrame(() => {
          resolve();
        });
      else if (detail === "draft") setTimeout(resolve, settleTime);
    });
  }

  private isOutdated(): boolean {
    return this.outdated;
  }

  private async ask(commands: Command[]): Promise<Reply> {
    const timer = setTimeout(() => (element("busy").hidden = false), longJob);
    try {
      return await this.engine.run(commands);
    } finally {
      clearTimeout(timer);
      element("busy").hidden = true;
    }
  }

  private show(reply: Reply): void {
    if (reply.words) this.panel.showWords(reply.words);
    const { mostFileBytes, videoExtensions } = reply;
    if (mostFileBytes && videoExtensions) this.learnFileRules?.({ mostFileBytes, videoExtensions });

    if (!reply.picture || !reply.view) throw new Error(reply.failure);
    this.started = true;
    if (reply.autosave) void this.autosave.write(reply.autosave);
    // A scene that has played to its end has a time for the address.
    if (this.moving && !reply.view.moving) this.cause ??= this.lastCause = "time";
    this.moving = reply.view.moving;
    this.figures.showMain(decode(reply.picture), reply.view);
    this.panel.show(reply.view, this.sliding);
    this.command = reply.view.command ?? "";
    for (const output of reply.outputs ?? []) {
      if (output.kind === "copy" && output.text === this.copied) continue;
      this.report(deliver(output, this.figures.recolor, this.send));
    }
    dropOldPhotos();
  }

  private follow(address: string[], origin: string[]): void {
    this.goodAddress = address;
    this.goodOrigin = origin;
    if (this.cause === undefined) return;
    const entry = this.cause !== "" && this.cause === this.lastCause ? "same" : "new";
    element("unshared").hidden = writeAddress(address, origin, entry) !== "tab";
    this.lastCause = this.cause;
    this.cause = undefined;
  }

  /** Starts the engine again on the last good picture, or failing that on the exported one. */
  private async recover(reason: string): Promise<void> {
    const problem: Command = ["recovered", reason];
    this.queue = [];
    for (const [address = [], origin = []] of [[this.goodAddress, this.goodOrigin], []]) {
      try {
        this.engine.stop();
        this.show(
          await this.ask([
            ...this.opening([...address, ...origin]),
            problem,
            ["main", ...this.figures.mainSize, "draft"],
          ]),
        );
        writeAddress(address, origin, "same");
        return;
      } catch (error) {
        if (address.length === 0) throw error;
      }
    }
  }
}
