import { create, element, setChildren, setText } from "./dom";
import type { Control, Reply, View } from "./protocol";
import { widgetFor, type Send, type Widget } from "./widgets";

/** Shows the core's controls and messages. Widgets are kept from one view to the next. */
/** Whether the author gave the page a title. Otherwise it follows the language. */
const hasOwnTitle = document.title !== "locus collision lab";

export class Panel {
  private readonly known = new Map<string, Control>();
  private readonly widgets = new Map<string, Widget>();
  private readonly groups = new Map<string, { root: HTMLElement; body: HTMLElement }>();
  private messages = "";
  private focusBeforeQuestion: Element | null = null;

  constructor(private readonly send: Send) {
    element("show-all").onclick = () => {
      send(["set", "fit", ""]);
    };
    element("dismiss").onclick = () => {
      this.foldMessages(!element("messages").hidden);
    };
    // They lie over the controls, so they make way for a reader who turns to those.
    element("panel").ontouchstart = element("playback").ontouchstart = () => {
      this.foldMessages(true);
    };
  }

  showWords({ keys, title, texts, labels }: NonNullable<Reply["words"]>): void {
    if (!hasOwnTitle) document.title = title;
    setChildren(
      element("keys"),
      keys.map((key) => create("li", {}, key)),
    );
    for (const [id, text] of Object.entries(texts)) setText(element(id), text);
    for (const [id, label] of Object.entries(labels)) element(id).setAttribute("aria-label", label);
  }

  /** `sliding` is the id of the slider that the reader is moving, if any. */
  show(view: View, sliding?: string): void {
    const members = new Map<HTMLElement, HTMLElement[]>([
      [element("question"), []],
      [element("screens"), []],
      [element("playback"), []],
    ]);
    const groups = { open: new Set<HTMLElement>(), folded: new Set<HTMLElement>() };
    for (const entry of view.controls) {
      const control = typeof entry === "string" ? this.known.get(entry) : entry;
      if (!control) continue;
      this.known.set(control.id, control);
      const grouped = control.place === "open" || control.place === "folded";
      const parent = grouped ? this.groupOf(control).body : element(control.place);
      if (control.place === "open" || control.place === "folded")
        groups[control.place].add(this.groupOf(control).root);
      const widget = this.widgetOf(control);
      // Except while a slider moves, the reader may have left a refused value in any widget.
      if (entry === control || !sliding) widget.update(control, control.id === sliding);
      members.set(parent, [...(members.get(parent) ?? []), widget.root]);
    }
    setChildren(element("groups"), [...groups.open]);
    setChildren(element("folded"), [...groups.folded]);
    element("more").hidden = groups.folded.size === 0;
    element("show-all").hidden = !view.isMoved;
    element("lab").classList.toggle("simple", view.simple ?? false);
    element("lab").dataset.screen = view.screen ?? "";
    // Setting it, even to what it is, makes the browser lay out all text again.
    const lang = view.language === "pseudo" ? "en" : (view.language ?? "en").replace("_", "-");
    if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
    for (const [parent, children] of members) setChildren(parent, children);
    this.showQuestion();
    this.showMessages(view.messages);
    setText(element("task"), view.question ?? "");
    setText(element("note"), view.note ?? "");

    element("lab").classList.toggle("slides", view.hasSlides ?? false);
    element("lab").classList.toggle("alone", view.sideFigures.length === 0);
    document.body.style.setProperty("--text-size", String(view.textSize ?? 1));
    // While it plays, a screen reader would never stop talking.
    element("description").setAttribute("aria-live", view.playing ? "off" : "polite");
    setText(element("description"), view.description);
  }

  showMessages(messages: View["messages"]): void {
    if (this.messages === JSON.stringify(messages)) return;
    this.messages = JSON.stringify(messages);
    element("dismiss").hidden = messages.length === 0;
    this.foldMessages(false);
    setChildren(
      element("messages"),
      messages.map(({ severity, text }) => create("p", { className: severity }, text)),
    );
  }

  private foldMessages(folded: boolean): void {
    element("messages").hidden = folded;
    element("dismiss").setAttribute("aria-expanded", String(!folded));
  }

  private widgetOf(control: Control): Widget {
    const key = `${control.id} ${control.kind} ${control.help} ${control.kind === "button" ? "" : control.label}`;
    const widget = this.widgets.get(key) ?? widgetFor(control, this.send);
    this.widgets.set(key, widget);
    return widget;
  }

  private groupOf(control: Control): { root: HTMLElement; body: HTMLElement } {
    const known = this.groups.get(control.group);
    if (known) return known;
    const body = create("div", { className: "controls" });
    const root = create(
      "details",
      { open: control.place === "open" },
      create("summary", {}, control.group),
      body,
    );
    this.groups.set(control.group, { root, body });
    return { root, body };
  }

  /** A question takes the focus, and gives it back. */
  private showQuestion(): void {
    const question = element("question");
    const asking = question.children.length > 0;
    if (question.hidden !== asking) return;
    question.hidden = !asking;
    for (const id of ["screens", "panel", "playback", "sides"]) element(id).inert = asking;
    if (asking) {
      this.focusBeforeQuestion = document.activeElement;
      question.querySelector("button")?.focus();
    } else if (this.focusBeforeQuestion instanceof HTMLElement) {
      this.focusBeforeQuestion.focus();
    }
  }
}
