import { create, element, setChildren, setText } from "./dom";
import type { Control, View } from "./protocol";
import { widgetFor, type Send, type Widget } from "./widgets";

/** Shows the core's controls and messages. Widgets are kept from one view to the next. */
export class Panel {
  private readonly widgets = new Map<string, Widget>();
  private readonly groups = new Map<string, { root: HTMLElement; body: HTMLElement }>();
  private messages = "";
  private focusBeforeQuestion: Element | null = null;

  constructor(private readonly send: Send) {}

  /** `sliding` is the id of the slider that the reader is moving, if any. */
  show(view: View, sliding?: string): void {
    const members = new Map<HTMLElement, HTMLElement[]>([
      [element("question"), []],
      [element("playback"), []],
    ]);
    const groups = new Set<HTMLElement>();
    for (const control of view.controls) {
      const grouped = control.place === "open" || control.place === "folded";
      const parent = grouped ? this.groupOf(control).body : element(control.place);
      if (grouped) groups.add(this.groupOf(control).root);
      members.set(parent, [
        ...(members.get(parent) ?? []),
        this.updated(control, control.id === sliding),
      ]);
    }
    setChildren(element("groups"), [...groups]);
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
    setChildren(
      element("messages"),
      messages.map(({ severity, text }) => create("p", { className: severity }, text)),
    );
  }

  private updated(control: Control, held: boolean): HTMLElement {
    const key = `${control.id} ${control.kind} ${control.help}`;
    const widget = this.widgets.get(key) ?? widgetFor(control, this.send);
    this.widgets.set(key, widget);
    widget.update(control, held);
    return widget.root;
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
    for (const id of ["panel", "bar", "column"]) element(id).inert = asking;
    if (asking) {
      this.focusBeforeQuestion = document.activeElement;
      question.querySelector("button")?.focus();
    } else if (this.focusBeforeQuestion instanceof HTMLElement) {
      this.focusBeforeQuestion.focus();
    }
  }
}
