// The page holds no physics and no list of controls. Both come from the core.
import { readAddress } from "./address";
import { element } from "./dom";
import { Lab } from "./lab";
import { translatable, wantedLanguages } from "./language";
import { followInput } from "./pointer";
import type { PageData, Replay } from "./protocol";
import { ReplayEngine } from "./replay";
import { WorkerEngine } from "./worker";

/** The size and date of the file that each name stands for. */
const opened = new Map<string, string>();

/** Another file of the same name, as from another folder, gets a number. */
function nameFor(file: File, taken: string[]): string {
  const identity = `${file.size} ${file.lastModified}`;
  let name = file.name;
  for (let n = 2; taken.includes(name) || (opened.get(name) ?? identity) !== identity; n++)
    name = file.name.replace(/(\.[^.]*)?$/, ` (${n})$1`);
  opened.set(name, identity);
  return name;
}

async function openFiles(lab: Lab, files: File[]): Promise<void> {
  const names: string[] = [];
  const { mostFileBytes, videoExtensions } = await lab.fileRules;
  try {
    for (const file of files) {
      const name = nameFor(file, names);
      names.push(name);
      const isVideo = videoExtensions.some((extension) => name.toLowerCase().endsWith(extension));
      const isRead = !isVideo && file.size <= mostFileBytes;
      lab.take(["file", name, file.size, isRead ? new Uint8Array(await file.arrayBuffer()) : file]);
    }
    lab.take(["open", ...names]);
  } catch {
    lab.take([
      "problem",
      translatable("the browser could not read that; choose a file, and not a folder"),
    ]);
  }
}

function acceptFiles(lab: Lab): void {
  const chooser = element("files") as HTMLInputElement;
  chooser.onchange = async () => {
    await openFiles(lab, Array.from(chooser.files ?? []));
    chooser.value = ""; // So that the same file can be chosen again.
  };
  ondragover = ondrop = async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") await openFiles(lab, Array.from(event.dataTransfer.files));
  };
}

/** Keys that work wherever the focus is: those of a clicker, and undo outside a text field. */
function acceptKeys(lab: Lab): void {
  addEventListener("keydown", (event) => {
    const turns = event.key === "PageUp" || event.key === "PageDown";
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
    const undoes = (event.ctrlKey || event.metaKey) && !typing && /^[zy]$/i.test(event.key);
    if (turns && element("lab").classList.contains("slides")) {
      if (typing) (event.target as HTMLElement).blur(); // What was typed is for the scene that is being left.
      lab.take(["key", event.key]);
    } else if (undoes) {
      lab.take(["key", event.shiftKey || /y/i.test(event.key) ? "y" : "u"]);
    } else {
      return;
    }
    event.preventDefault();
  });
}

async function main(): Promise<void> {
  // A replay has its frames on the later lines.
  const [data, ...frames] = element("data")
    .textContent.split("\n")
    .map((line): unknown => JSON.parse(line)) as [PageData, ...Replay["frames"]];
  const live = "scenes" in data;
  const engine = live
    ? new WorkerEngine(element("module").textContent)
    : new ReplayEngine({ ...data.replay, frames });
  const motion = matchMedia("(prefers-reduced-motion: reduce)").matches ? "still" : "moving";
  const lab = new Lab(
    engine,
    ["start", motion, wantedLanguages(), ...(live ? data.scenes : [])],
    data.themes,
  );
  element("still").hidden = true;
  element("lab").hidden = false;
  element("lab").classList.toggle("replay", !live);
  const resizes = new ResizeObserver(() => {
    lab.redraw();
  });
  for (const id of ["stage", "sides"]) resizes.observe(element(id));
  // Two entries of the history may differ only in what is kept beside the address.
  onpopstate = () => {
    lab.take([history.state ? "return" : "go", ...readAddress()]);
  };
  followInput(
    element("picture"),
    (command) => {
      lab.take(command);
    },
    (x, y) => lab.figures.takesFingerAt(x, y),
  );
  acceptFiles(lab);
  acceptKeys(lab);
  await lab.run();
}

main().catch(() => {
  element("lab").hidden = true;
  element("still").hidden = false;
  element("still").className = "failed";
});
