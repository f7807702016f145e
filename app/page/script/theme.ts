import type { Recolor } from "./picture";
import type { ThemeName, Themes } from "./protocol";

const colorRoles = ["background", "ink", "muted", "grid", "striker", "target", "accent", "tool"];

/** Shows a picture that was drawn in either theme in this one. A user's own colours stay. */
export function recolorTo(themes: Themes, name: ThemeName): Recolor {
  const other = themes[name === "dark" ? "light" : "dark"];
  return (color) =>
    (themes[name][other.indexOf(color.slice(0, 7))] ?? color.slice(0, 7)) + color.slice(7);
}

export function applyTheme(themes: Themes, name: ThemeName): void {
  const style = document.documentElement.style;
  if (style.colorScheme === name) return;
  style.colorScheme = name;
  colorRoles.forEach((role, i) => {
    style.setProperty(`--${role}`, themes[name][i] ?? null);
  });
  style.setProperty("--panel", name === "dark" ? "#1b212b" : "#f3f5f8");
}
