// What the script and the core say to each other. app/page/session.cpp is the other side.

/** A width and a height in CSS pixels, and how many shots a figure is worked out from. */
type Drawing = [width: number, height: number, detail: "draft" | "full"];

export type Command =
  | ["start", motion: "still" | "moving", languages: string, ...scenesAndNames: string[]]
  | ["go" | "return", ...keysAndValues: string[]]
  | ["resume", autosave: string]
  | ["no-storage"]
  | ["set", id: string, text: string]
  | ["slide", id: string, position: number]
  | ["key", key: string]
  | ["press", x: number, y: number, pointer: "finger" | "mouse"]
  | ["drag", x: number, y: number]
  | ["release"]
  | ["cancel"]
  | ["zoom", x: number, y: number, factor: number]
  | ["file", name: string, size: number, contents: Uint8Array | Blob]
  | ["open", ...names: string[]]
  | ["problem" | "recovered", english: string]
  | ["painted", ...pngs: Uint8Array[]]
  | ["advance", seconds: number]
  | ["main", ...Drawing]
  | ["sides", ...Drawing]
  | ["address"];

/** With these the worker feeds the core a video's frames, as red, green, blue and alpha. */
export type VideoCommand =
  | ["video", "next"]
  | ["video", "begin", width: number, height: number, seconds: number]
  | ["video", "frame", time: number, width: number, height: number, pixels: Uint8Array]
  | ["video", "end", failure: VideoFailure | ""];

export type VideoFailure = "no-decoder" | "no-pictures" | "codec" | "damaged" | "cut-short";

/** x and y of the first point, and then the steps from there. All lengths are tenths of a pixel. */
export type Path = number[];

export type Shape =
  | ["clip", color: string, corners: Path]
  | ["discs" | "diamonds", color: string, radius: number, centres: Path]
  | ["ring", color: string, width: number, radius: number, centre: Path]
  | ["lines", color: string, width: number, paths: Path[]]
  | ["polygon", color: string, corners: Path]
  | ["photo", color: string, corners: Path, key: string]
  | ["text", color: string, size: number, width: number, origin: Path, words: string];

export interface Picture<Entry = Shape> {
  width: number;
  height: number;
  background: string;
  shapes: Entry[];
}

/** A shape that was given before is given again by its number. */
export type EncodedPicture = Picture<Shape | number>;

export type Quality = "good" | "doubtful" | "redo" | "";

export interface Control {
  id: string;
  label: string;
  kind: "slider" | "field" | "choice" | "switch" | "button" | "readout" | "list";
  group: string;
  place: "question" | "screens" | "playback" | "open" | "folded";
  text: string;
  help: string;
  choices: string[];
  choiceLabels?: string[];
  /** Of a verdict. */
  quality?: Quality;
  /** For each choice of a list. The thumbnail is a JPEG file in base64, or empty. */
  entries?: [detail: string, quality: Quality, thumbnail: string][];
  enabled: boolean;
  /** Whether it is the screen's one main button. */
  main?: boolean;
  /** Of a slider, from 0 to 1. */
  position: number;
  /** Whether a keypad with no minus sign will do. */
  neverNegative: boolean;
}

export type ThemeName = "dark" | "light";

/** Each theme's colours, in the order of `colorRoles` in theme.ts. */
export type Themes = Record<ThemeName, string[]>;

export interface View {
  /** A control that is as it was last given is given again by its id. */
  controls: (Control | string)[];
  messages: { severity: "problem" | "warning" | "notice"; text: string }[];
  description: string;
  /** What Copy command would copy now; empty if there is none. */
  command?: string;
  /** A teacher's words, which stand above the picture. A replay has them in its frames. */
  question?: string;
  note?: string;
  textSize?: number;
  hasSlides?: boolean;
  theme: ThemeName | "auto";
  sideFigures: { name: string; label: string }[];
  screen?: string;
  /** Whether the screen has only a few controls, which need no headings. */
  simple?: boolean;
  language?: string;
  /** Whether a finger may take hold anywhere in the picture, and not only on a ball. */
  takesFingers?: boolean;
  /** Whether the picture has been zoomed or panned. */
  isMoved?: boolean;
  playing: boolean;
  /** Whether the picture will change as time passes. */
  moving: boolean;
}

export type Output =
  | { kind: "copy"; text: string }
  | { kind: "pages"; name: string; pages: EncodedPicture[]; title: string }
  | { kind: "text"; name: string; text: string }
  | { kind: "base64"; name: string; text: string }
  | { kind: "paint"; pictures: EncodedPicture[] }
  | { kind: "png"; name: string; picture: EncodedPicture }
  | { kind: "svg"; name: string; picture: EncodedPicture; title: string; settings: string };

/** The answers to a list of commands, merged. */
export interface Reply {
  /** What the page says by itself, by the ids of its elements. It comes whenever it changes. */
  words?: {
    keys: string[];
    title: string;
    texts: Record<string, string>;
    labels: Record<string, string>;
  };
  mostFileBytes?: number;
  videoExtensions?: string[];
  /** Whether a side figure lacks a photograph that is still being read. */
  waiting?: boolean;
  picture?: EncodedPicture;
  view?: View;
  outputs?: Output[];
  /** The document, whenever it has changed. */
  autosave?: string;
  /** Why there is no picture. */
  failure?: string;
  sides?: EncodedPicture[];
  address?: string[];
  /** What the browser keeps beside the address. */
  origin?: string[];
}

export type WorkerRequest = { letters: [letter: number, ems: number][] } | { commands: Command[] };
export type WorkerAnswer =
  { answers: string[] } | { crash: string } | { photo: string; pixels: ImageData };

export interface Engine {
  run(commands: Command[]): Promise<Reply>;
  /** Abandons whatever it is doing, and all of its state. */
  stop(): void;
}

export interface Replay {
  theme: ThemeName | "auto";
  fps: number;
  opensAt: number;
  /** In the language of the export. */
  words: { play: string; pause: string; slider: string; notice: string };
  frames: { description: string; picture: EncodedPicture }[];
}

/** What `locus export` wrote into the page. */
export type PageData = { themes: Themes } & (
  { scenes: string[] } | { replay: Omit<Replay, "frames"> }
);
