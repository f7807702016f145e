import { create, element, setChildren } from "./dom";
import { paint, pointsOf, unitsPerPixel, type Recolor } from "./picture";
import type { Picture, Shape, ThemeName, Themes, View } from "./protocol";
import { applyTheme, recolorTo } from "./theme";
import type { Send } from "./widgets";

/** More pixels than this for each CSS pixel would only cost time. */
const mostDensity = 3;
/** In pixels. */
const fingerReach = 24;

/** The main figure and those beside it, in the theme that the reader or the printer wants. */
export class Figures {
  private readonly canvas = element("picture") as HTMLCanvasElement;
  private readonly prefersLight = matchMedia("(prefers-color-scheme: light)");
  private readonly print = matchMedia("print");
  private printing = false;
  private theme: View["theme"] = "auto";
  private main: Picture | undefined;
  private sides: Picture[] = [];
  private names: string[] = [];
  private takesFingers = false;
  private readonly sideViews: { button: HTMLElement; canvas: HTMLCanvasElement }[] = [];

  constructor(
    private readonly themes: Themes,
    private readonly send: Send,
  ) {
    const repaint = (): void => {
      this.paintMain();
      this.showSides(this.sides);
    };
    this.prefersLight.onchange = this.print.onchange = repaint;
    onbeforeprint = onafterprint = ({ type }) => {
      this.printing = type === "beforeprint";
      repaint();
    };
    repaint();
  }

  get recolor(): Recolor {
    return recolorTo(this.themes, this.themeName);
  }

  get mainSize(): [number, number] {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  get sideSize(): [number, number] {
    const first = this.sideViews[0]?.button;
    return [first?.clientWidth ?? 0, first?.clientHeight ?? 0];
  }

  showMain(picture: Picture, view: View): void {
    this.main = picture;
    this.theme = view.theme;
    this.paintMain();
    this.takesFingers = view.takesFingers ?? false;
    this.names = view.sideFigures.map(({ name }) => name);
    const buttons = view.sideFigures.map(({ label }, i) => {
      const { button } = (this.sideViews[i] ??= this.makeSideView(i));
      button.setAttribute("aria-label", label);
      return button;
    });
    setChildren(element("sides"), buttons);
  }

  /** Whether there is something to take hold of at this pixel. Balls and handles are drawn as rings. */
  takesFingerAt(x: number, y: number): boolean {
    const isNear = (shape: Shape): boolean =>
      shape[0] === "ring" &&
      pointsOf(shape[4]).some(
        ([cx, cy]) =>
          Math.hypot(cx / unitsPerPixel - x, cy / unitsPerPixel - y) <
          shape[3] / unitsPerPixel + fingerReach,
      );
    return this.takesFingers || (this.main?.shapes.some(isNear) ?? false);
  }

  showSides(pictures: Picture[]): void {
    this.sides = pictures;
    pictures.forEach((picture, i) => {
      const view = this.sideViews[i];
      if (view) paint(view.canvas, picture, this.density, this.recolor);
    });
  }

  private get themeName(): ThemeName {
    if (this.printing || this.print.matches) return "light";
    if (this.theme !== "auto") return this.theme;
    return this.prefersLight.matches ? "light" : "dark";
  }

  private get density(): number {
    return this.printing ? mostDensity : Math.min(devicePixelRatio, mostDensity);
  }

  private paintMain(): void {
    applyTheme(this.themes, this.themeName);
    if (this.main) paint(this.canvas, this.main, this.density, this.recolor);
  }

  private makeSideView(index: number): { button: HTMLElement; canvas: HTMLCanvasElement } {
    const canvas = create("canvas");
    const button = create("button", { type: "button" }, canvas);
    button.onclick = () => {
      this.send(["set", "figure", this.names[index] ?? ""]);
      element("stage").scrollIntoView({ block: "nearest" });
    };
    return { button, canvas };
  }
}
