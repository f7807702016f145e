import { decode } from "./picture";
import type { Command, Control, Engine, Picture, Replay, Reply, Shape } from "./protocol";

/** Stands in for the core, with frames that were drawn when the page was exported. */
export class ReplayEngine implements Engine {
  private readonly pictures: Picture[];
  /** The frame, with the part of the next one that has passed. */
  private position: number;
  private playing = false;

  constructor(private readonly replay: Replay) {
    const known: Shape[] = [];
    this.pictures = replay.frames.map((frame) => decode(frame.picture, known));
    this.position = replay.opensAt;
  }

  run(commands: Command[]): Promise<Reply> {
    for (const command of commands) this.take(command);
    return Promise.resolve(commands.some(([name]) => name === "main") ? this.reply() : {});
  }

  stop(): void {
    this.playing = false;
  }

  private take(command: Command): void {
    const count = this.pictures.length;
    const moveTo = (frame: number): void => {
      this.playing = false;
      if (Number.isFinite(frame))
        this.position = Math.min(Math.max(Math.round(frame), 0), count - 1);
    };
    if (command[0] === "advance" && this.playing)
      this.position = (this.position + command[1] * this.replay.fps) % count;
    if (command[0] === "slide") moveTo(command[2] * (count - 1));
    if (command[0] === "set" && command[1] === "frame") moveTo(Number(command[2]));
    if (command[1] === "play" || command[1] === " ") this.playing = !this.playing;
  }

  private reply(): Reply {
    const { words } = this.replay;
    const frame = Math.floor(this.position);
    const common = {
      group: "",
      place: "playback",
      help: "",
      enabled: true,
      neverNegative: true,
      position: frame / Math.max(1, this.pictures.length - 1),
    } as const;
    const controls: Control[] = [
      {
        ...common,
        id: "play",
        kind: "button",
        label: this.playing ? words.pause : words.play,
        text: "",
        choices: [],
      },
      {
        ...common,
        id: "frame",
        kind: "slider",
        label: words.slider,
        text: String(frame),
        choices: [],
      },
    ];
    return {
      picture: this.pictures[frame],
      view: {
        controls,
        messages: [{ severity: "notice", text: words.notice }],
        description: this.replay.frames[frame]?.description ?? "",
        theme: this.replay.theme,
        sideFigures: [],
        playing: this.playing,
        moving: this.playing,
      },
    };
  }
}
