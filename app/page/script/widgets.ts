// One HTML widget for each kind of control.
import { create, setChildren, setText } from "./dom";
import type { Command, Control } from "./protocol";

export type Send = (command: Command) => void;

export interface Widget {
  root: HTMLElement;
  /** `held` says that the reader's last act was to move this slider. */
  update(control: Control, held: boolean): void;
}

/** As many as the usual sweep has, so that an arrow key moves the offset by one shot. */
const sliderSteps = 200;

function labelled(
  control: Control,
  ...inputs: (HTMLInputElement | HTMLSelectElement)[]
): HTMLElement {
  const id = `control-${control.id}`;
  if (inputs[0]) inputs[0].id = id;
  return create(
    "div",
    { className: "row", title: control.help },
    create("label", { htmlFor: id }, control.label),
    ...inputs,
  );
}

/** A field that the core's replies leave alone while the reader types in it. */
function textField(
  control: Control,
  send: Send,
): { input: HTMLInputElement; update(now: Control): void } {
  const input = create("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: false,
    enterKeyHint: "done",
  });
  let typing = false;
  let text = control.text;
  const finish = (): void => {
    if (typing) send(["set", control.id, input.value]);
    typing = false;
  };
  input.oninput = () => (typing = true);
  input.onchange = input.onblur = finish;
  input.onfocus = () => {
    input.select();
  };
  input.onkeydown = ({ key }) => {
    if (key === "Enter") {
      finish();
      input.select();
    }
    if (key !== "Escape") return;
    typing = false;
    input.value = text;
  };
  return {
    input,
    update(now) {
      text = now.text;
      input.disabled = !now.enabled;
      input.inputMode = now.neverNegative ? "decimal" : "text";
      if (typing || input.value === text) return;
      input.value = text;
      // Selected again, so that typing replaces a value that is still changing.
      if (document.activeElement === input) input.select();
    },
  };
}

function slider(control: Control, send: Send): Widget {
  const range = create("input", { type: "range", min: "0", max: String(sliderSteps) });
  const field = textField(control, send);
  field.input.className = "exact";
  field.input.setAttribute("aria-label", `${control.label} =`);
  range.oninput = () => {
    send(["slide", control.id, range.valueAsNumber / sliderSteps]);
  };
  range.onpointerup = range.onblur = () => {
    send(["release"]);
  };
  const root = labelled(control, range, field.input);
  return {
    root,
    update(now, held) {
      field.update(now);
      // A number that was cut short would read as another.
      if (!held) field.input.style.minWidth = `${String(now.text.length + 2)}ch`;
      range.disabled = !now.enabled;
      range.setAttribute("aria-valuetext", now.text);
      // The core rounds values, and must not pull the thumb back while the reader moves it.
      if (!held) range.valueAsNumber = Math.round(now.position * sliderSteps);
    },
  };
}

function labelOf(control: Control, name: string): string {
  return control.choiceLabels?.[control.choices.indexOf(name)] ?? name;
}

/** A choice as a row of buttons. */
function tabs(control: Control, send: Send): Widget {
  const buttons = control.choices.map((name) =>
    create("button", {
      type: "button",
      id: `screen-${name}`,
      onclick: () => {
        send(["set", control.id, name]);
      },
    }),
  );
  return {
    root: create("div", { className: "tabs" }, ...buttons),
    update(now) {
      now.choices.forEach((name, i) => {
        const one = buttons[i];
        one?.setAttribute("aria-current", String(name === now.text));
        if (one) setText(one, labelOf(now, name));
      });
    },
  };
}

function choice(control: Control, send: Send): Widget {
  const select = create("select");
  let listed = "";
  select.onchange = () => {
    send(["set", control.id, select.value]);
  };
  return {
    root: labelled(control, select),
    update(now) {
      const names = now.choices.includes(now.text) ? now.choices : [now.text, ...now.choices];
      const labels = names.map((name) => labelOf(now, name)).join("\n");
      if (listed !== labels) {
        setChildren(
          select,
          names.map((name) =>
            create(
              "option",
              { value: name, disabled: !now.choices.includes(name) },
              labelOf(now, name),
            ),
          ),
        );
        listed = labels;
      }
      // Setting it again would close or reset an open list.
      if (
        select.value !== now.text &&
        (select.dataset.shown !== now.text || document.activeElement !== select)
      )
        select.value = now.text;
      select.dataset.shown = now.text;
      select.disabled = !now.enabled;
    },
  };
}

function toggle(control: Control, send: Send): Widget {
  const box = create("input", { type: "checkbox", id: `control-${control.id}` });
  box.onchange = () => {
    send(["set", control.id, String(box.checked)]);
  };
  return {
    root: create("label", { className: "switch", title: control.help }, box, control.label),
    update(now) {
      box.checked = now.text === "true";
      box.disabled = !now.enabled;
    },
  };
}

function button(control: Control, send: Send): Widget {
  const root = create("button", {
    type: "button",
    id: `control-${control.id}`,
    title: control.help,
  });
  root.onclick = () => {
    send(["set", control.id, ""]);
  };
  return {
    root,
    update(now) {
      setText(root, now.label);
      root.classList.toggle("main", now.main ?? false);
      root.disabled = !now.enabled;
    },
  };
}

function field(control: Control, send: Send): Widget {
  const text = textField(control, send);
  return {
    root: labelled(control, text.input),
    update(now) {
      text.update(now);
    },
  };
}

function readout(control: Control): Widget {
  const value = create("span");
  const root = create(
    "p",
    { className: "row", id: `control-${control.id}`, title: control.help },
    create("span", {}, control.label),
    value,
  );
  return {
    root,
    update(now) {
      if (now.quality) root.dataset.quality = now.quality;
      setText(value, now.text);
    },
  };
}

/** A choice as one row for each, with a thumbnail and a detail. */
function list(control: Control, send: Send): Widget {
  const root = create("div", {
    className: "list",
    id: `control-${control.id}`,
    role: "group",
    ariaLabel: control.label,
  });
  const rows: { button: HTMLElement; image: HTMLImageElement; name: Node; detail: HTMLElement }[] =
    [];
  const makeRow = (): (typeof rows)[number] => {
    const [image, name, detail] = [create("img", { alt: "" }), create("b"), create("span")];
    return {
      button: create("button", { type: "button" }, image, name, detail),
      image,
      name,
      detail,
    };
  };
  return {
    root,
    update(now) {
      const buttons = now.choices.map((choice, i) => {
        const { button, image, name, detail } = (rows[i] ??= makeRow());
        const [words = "", quality = "", thumbnail = ""] = now.entries?.[i] ?? [];
        button.onclick = () => {
          send(["set", control.id, choice]);
        };
        button.setAttribute("aria-current", String(choice === now.text));
        const source = `data:image/jpeg;base64,${thumbnail}`;
        image.hidden = !thumbnail;
        if (thumbnail && image.src !== source) image.src = source;
        setText(name, labelOf(now, choice));
        setText(detail, words);
        detail.dataset.quality = quality;
        return button;
      });
      setChildren(root, buttons);
    },
  };
}

export function widgetFor(control: Control, send: Send): Widget {
  if (control.id === "screen") return tabs(control, send);
  return { slider, field, choice, switch: toggle, button, readout, list }[control.kind](
    control,
    send,
  );
}
