import assert from "node:assert/strict";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import type { Page } from "puppeteer-core";
import {
  addressBecomes,
  choose,
  enter,
  folder,
  isFirefox,
  laptop,
  launch,
  locus,
  open,
  phone,
  press,
  saved,
  shows,
} from "./browser";

locus("export", "-o", "lab.html");
const browser = await launch();
after(() => browser.close());

let copies = 0;

/** A test on a page of its own. */
function onPage(
  name: string,
  address: string,
  steps: (page: Page) => Promise<void>,
  viewport = laptop,
): void {
  test(name, async () => {
    // Each page keeps its work by its name, so a copy starts with none.
    const [file = "", hash] = address.split("#");
    const copy = `${String(++copies)}-${file}`;
    copyFileSync(join(folder, file), join(folder, copy));
    const page = await open(browser, hash ? `${copy}#${hash}` : copy, viewport);
    try {
      await steps(page);
    } finally {
      await page.close();
    }
  });
}

const recordings = join(process.env.LOCUS_SOURCE_DIR ?? ".", "tests/tracks/recordings");

function pdfText(name: string): string {
  return execFileSync("pdftotext", [name, "-"], { cwd: folder, encoding: "utf8" });
}

/** The leftmost point of the striker's colour in the main figure, which is the first dot of its locus. */
function strikerStart(page: Page): Promise<[number, number]> {
  return page.$eval("canvas#picture", (canvas): [number, number] => {
    const { data, width, height } =
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ??
      new ImageData(1, 1);
    const box = canvas.getBoundingClientRect();
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < height; y++) {
        const color = data.slice(4 * (y * width + x), 4 * (y * width + x) + 3).join();
        if (color === "244,85,47" || color === "185,45,10")
          return [box.left + (x * box.width) / width, box.top + (y * box.height) / height];
      }
    }
    throw new Error("the striker is not drawn");
  });
}

test("the page is under 3 MB", () => {
  assert.ok(statSync(join(folder, "lab.html")).size < 3e6);
});

onPage(
  "the address follows the controls, and Back and a reload follow the address",
  "lab.html#contact=rigid&offset=30",
  async (page) => {
    await shows(page, "separation is 90.000°");
    await enter(page, "mass", "2");
    await shows(page, "separation is 60.000°");
    await addressBecomes(page, "mass=2");
    await enter(page, "mass", "0,5");
    await addressBecomes(page, "mass=0.5");
    await page.evaluate(() => {
      history.back();
    });
    await shows(page, "separation is 60.000°");
    await page.reload();
    await shows(page, "separation is 60.000°");
  },
);

onPage("Reset and Undo work after Back and after a reload", "lab.html#offset=30", async (page) => {
  await enter(page, "mass", "2");
  await addressBecomes(page, "mass=2");
  await enter(page, "mass", "0.5");
  await addressBecomes(page, "mass=0.5");
  await page.evaluate(() => {
    history.back();
  });
  await shows(page, "masses 2");
  await press(page, "undo");
  await addressBecomes(page, "mass=0.5");
  await page.reload();
  await shows(page, "masses 0.5");
  await press(page, "reset");
  await shows(page, "90.000°");
});

onPage("a slider's thumb follows Ctrl+Z", "lab.html#offset=30", async (page) => {
  const thumb = ".row:has(#control-mass) input[type=range]";
  const position = (): Promise<string> => page.$eval(thumb, (input) => input.value);
  const before = await position();
  const box = await (await page.$(thumb))?.boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + 0.8 * box.width, box.y + box.height / 2);
  await addressBecomes(page, "mass=");
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await shows(page, "90.000°");
  assert.equal(await position(), before);
});

onPage(
  "edits too large for an address survive a reload",
  "lab.html#scene=gas&time=0",
  async (page) => {
    await enter(page, "ball", "3");
    await page.waitForSelector("#control-ball-mass");
    await enter(page, "ball-mass", "77");
    await addressBecomes(page, "changed=3");
    await enter(page, "time", "0.1");
    await enter(page, "ball-vx", "1");
    await addressBecomes(page, "unshared");
    await page.reload();
    await shows(page, "energy");
    assert.match((await saved(page, "save-scene", "locus.toml")).toString(), /mass = 77/);
  },
);

onPage(
  "velocities have the bits of the native program's",
  "lab.html#screen=sweep",
  async (page) => {
    const cases = [
      "speed=5",
      "contact=hertz",
      "restitution=0.7&mass=3",
      "contact=hertz&restitution=0.3",
      "integrator=verlet",
      "contact=rigid",
    ];
    for (const [i, settings] of cases.entries()) {
      await page.evaluate((hash) => (location.hash = hash), `${settings}&offset=${i + 1}`);
      await shows(page, `At offset ${i + 1} `);
      const velocities = (csv: string): string[] =>
        csv.split("\n").map((row) => row.split(",").slice(5, 9).join());
      const native = locus(
        "sweep",
        "--format",
        "csv",
        ...settings.split("&").map((pair) => `--${pair}`),
      );
      assert.deepEqual(
        velocities((await saved(page, "save-csv", "locus.csv")).toString()),
        velocities(native),
        settings,
      );
    }
    for (const [name, count] of [
      ["break", "16 balls"],
      ["crowd", "21 balls"],
    ] as const) {
      await page.select("#control-scene", name);
      await shows(page, count);
      assert.equal(
        (await saved(page, "save-csv", "locus.csv")).toString(),
        locus("run", name, "--format", "csv"),
        name,
      );
    }
  },
);

onPage(
  "a bad value gives the core's message, and keeps the last good picture",
  "lab.html#offset=12.3",
  async (page) => {
    for (const [hash, message] of [
      ["mass=-1", "“Mass”: '-1' is not allowed"],
      ["mas=2", "did you mean 'mass'"],
      ["speed=1e+9", "too soft"],
      ["toml=a%3D%5B", "scene:1:"],
      ["scene=gas&duration=1e30", "at most 1e8"],
    ] as const) {
      await page.evaluate((to) => (location.hash = to), hash);
      await shows(page, message, "messages");
      await shows(page, "At offset 12.3 the separation is 90.000°");
    }
  },
);

const markup = "</script><img src=x onerror=alert(1)>";
locus("export", "--title", markup, "--offset", "55", "-o", "titled.html");
onPage("text stays text, also in what is saved", "titled.html", async (page) => {
  await shows(page, "At offset 55 ");
  assert.equal(await page.title(), markup);
  assert.equal(await page.$$eval("img", (images) => images.length), 1);
  assert.match(
    (await saved(page, "save-svg", "locus.svg")).toString(),
    /<text[^>]*>&lt;\/script&gt;&lt;img/,
  );
  assert.equal((await saved(page, "save-png", "locus.png")).readUInt32BE(16), 1280);
  await saved(page, "save-scene", "locus.toml");
  assert.match(locus("verify", "locus.toml"), /rule holds/);
});

onPage(
  "scene files and recordings open, and an edited scene survives a reload",
  "lab.html#screen=sweep",
  async (page) => {
    locus("measure", "--sample", "-o", "sample.txt");
    await choose(page, "sample.txt");
    await shows(page, "In sample.txt the separation is 80.1°");
    writeFileSync(join(folder, "typo.toml"), "a = [1,,\n[[b\n'");
    await choose(page, "typo.toml");
    await shows(page, "typo.toml:1:", "messages");
    locus("scenes", "cradle", "-o", "mine.toml");
    await choose(page, "mine.toml");
    await shows(page, "5 balls");
    await page.click("#control-add-ball");
    await shows(page, "6 balls");
    await page.waitForFunction(() => location.hash.split("position").length === 7);
    await page.reload();
    await shows(page, "6 balls");
    await page.select("#control-scene", "break");
    await addressBecomes(page, "scene=break");
    await page.reload();
    await shows(page, "mine.toml, edited", "control-scene");
  },
);

onPage(
  "a bare page opens on Aim, where a finger shoots, and it can change language",
  "lab.html",
  async (page) => {
    await shows(page, "Drag to aim");
    const box = await (await page.$("#picture"))?.boundingBox();
    assert.ok(box && box.y + box.height < phone.height);
    await page.touchscreen.tap(box.x + box.width / 2 + 15, box.y + box.height * 0.2);
    await shows(page, "The balls part at 90.0°");
    await page.select("#control-language", "de");
    await shows(page, "90,0°");
    await page.click("#screen-sweep");
    await addressBecomes(page, "screen=sweep");
    await page.goBack();
    await shows(page, "90,0°");
    await page.select("#control-language", "en");
  },
  phone,
);

onPage(
  "a lab is done on a phone, from a video to the report, and a reload loses nothing",
  "lab.html#screen=sweep",
  async (page) => {
    locus("measure", "--sample", "-o", "coins.mp4");
    await choose(page, "coins.mp4");
    // Theory gives 83.67 degrees for the simulated shot.
    await shows(page, "In coins.mp4 the separation is 83.");
    await page.waitForFunction(() => document.getElementById("control-video-time"));
    await press(page, "next");
    await addressBecomes(page, "figure=tracks");
    assert.match((await saved(page, "save-csv", "locus.csv")).toString(), /^t[^,]*,ball,x/);
    writeFileSync(
      join(folder, "cut.mp4"),
      readFileSync(join(folder, "coins.mp4")).subarray(0, 9000),
    );
    await choose(page, "cut.mp4");
    await shows(page, "cut short", "control-verdict");
    await press(page, "close");
    await enter(page, "author", "Zoë");
    await enter(page, "radius", "12.5 mm");
    await shows(page, "m/s before", "control-striker-speed");
    const result = await page.$eval("#control-recording", (list) => list.textContent);
    await page.reload();
    await shows(page, result, "control-recording");
    await saved(page, "save-work", "lab.toml");
    assert.match(locus("measure", "lab.toml", "--summary"), /Zoë +coins.mp4 +good .* 83\./);
    await saved(page, "save-report", "report.pdf");
    assert.match(pdfText("report.pdf"), /Zoë[^]*coins.mp4[^]*striker before/);
  },
  phone,
);

onPage(
  "a finger on the cloth aims the cue ball",
  "lab.html#scene=cue",
  async (page) => {
    await shows(page, "target potted");
    await enter(page, "tip-height", "-0.4");
    await shows(page, "roll −1");
    const box = await (await page.$("#picture"))?.boundingBox();
    assert.ok(box);
    await page.touchscreen.touchStart(box.x + box.width * 0.25, box.y + box.height * 0.5);
    await page.touchscreen.touchMove(box.x + box.width * 0.8, box.y + box.height * 0.75);
    await page.touchscreen.touchEnd();
    await addressBecomes(page, "cut=-90");
  },
  phone,
);

onPage("workbooks and Tracker projects open", "lab.html#screen=sweep", async (page) => {
  for (const name of ["workbook.xlsx", "workbook.ods", "project-zip64.trz"])
    copyFileSync(join(recordings, name), join(folder, name));
  for (const name of ["workbook.xlsx", "workbook.ods"]) {
    await choose(page, name);
    // The hit in these files parts at 81.87 degrees.
    await shows(page, `In ${name} the separation is 81.`);
  }
  await choose(page, "project-zip64.trz");
  await shows(page, "no two tracks share a frame", "control-details");
});

onPage(
  "a long job can be stopped",
  "lab.html#offset=30&integrator=verlet&contact=hertz&dt=3e-5&count=50000",
  async (page) => {
    // Once the address has followed a change, there is a last good picture to go back to.
    await press(page, "next");
    await addressBecomes(page, "offset=30.");
    await page.$eval("button#control-save-csv", (button) => {
      button.click();
    });
    // On a slow computer the button also comes and goes with each picture, so it is pressed as it is seen.
    await page.waitForFunction(() => {
      const stop = document.getElementById("stop");
      if (!stop?.offsetHeight) return false;
      stop.click();
      return true;
    });
    await shows(page, "The job was stopped", "messages");
    await shows(page, "At offset");
  },
);

locus(
  "export",
  "--offset",
  "30",
  "--hide",
  "answer",
  "--controls",
  "mass",
  "--question",
  markup,
  "-o",
  "task.html",
);
onPage(
  "a page with a question has only the chosen controls, and keeps its answer",
  "task.html",
  async (page) => {
    await shows(page, markup, "task");
    await page.focus("#picture");
    await page.keyboard.press("a");
    await page.evaluate(() => (location.hash = "hide="));
    await shows(page, "does not offer hide", "messages");
    assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /90|Restitution/);
    assert.ok(await page.$("#control-mass"));
  },
);

locus("export", "protons", "alpha", "--offset", "0", "-o", "lecture.html");
onPage(
  "a clicker pages through a lecture, which saves a worksheet",
  "lecture.html",
  async (page) => {
    await page.keyboard.press("PageDown");
    await addressBecomes(page, "slide=2");
    await page.reload();
    await shows(page, "four times as heavy", "note");
    locus("worksheet", "-o", "own.pdf");
    const number = /sheet (\d{4})/.exec(pdfText("own.pdf"))?.[1] ?? "";
    await saved(page, "worksheet", `worksheet-${number}.pdf`);
    assert.match(pdfText(`worksheet-${number}.pdf`), new RegExp(`sheet ${number}`));
  },
);

onPage("question banks hold their pictures", "lab.html#scene=pucks&offset=0.02", async (page) => {
  await enter(page, "variants", "2");
  const xml = (await saved(page, "moodle", "quiz.xml")).toString();
  // The first letters of any PNG file, in base64.
  assert.equal(xml.split('encoding="base64">iVBORw0KGgo').length - 1, 12);
  await saved(page, "canvas", "quiz.zip");
  const check =
    "import zipfile; z = zipfile.ZipFile('quiz.zip'); print(z.testzip(), len(z.namelist()))";
  assert.equal(execFileSync("python3", ["-c", check], { cwd: folder }).toString(), "None 14\n");
});

onPage("the mouse drags the striker, and keys step", "lab.html#offset=30", async (page) => {
  const [x, y] = await strikerStart(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 350, { steps: 3 });
  await page.mouse.up();
  await shows(page, "At offset −75 the striker misses");
  await page.focus("#picture");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await shows(page, "At offset −49.5 ");
  await page.focus("#control-offset");
  await page.keyboard.press("ArrowRight");
  await shows(page, "At offset −49 ");
});

onPage(
  "a finger drags the striker",
  "lab.html#offset=30",
  async (page) => {
    const [x, y] = await strikerStart(page);
    await page.touchscreen.touchStart(x, y);
    await page.touchscreen.touchMove(x, y - 90);
    await page.touchscreen.touchEnd();
    await shows(page, "At offset 75 the striker misses");
  },
  phone,
);

for (const viewport of [phone, { ...phone, width: 640, height: 360 }]) {
  onPage(
    `at ${viewport.width}x${viewport.height} the picture stays in view, with legible text`,
    "lab.html#offset=30&mass=2",
    async (page) => {
      await page.evaluate(() => {
        const fillText = Object.getOwnPropertyDescriptor(
          CanvasRenderingContext2D.prototype,
          "fillText",
        )?.value as () => void;
        CanvasRenderingContext2D.prototype.fillText = function (...words) {
          document.body.dataset.least = String(
            Math.min(parseFloat(this.font), Number(document.body.dataset.least ?? 99)),
          );
          Reflect.apply(fillText, this, words);
        };
      });
      for (const figure of ["fan", "angles", "velocities", "force"]) {
        await page.select("#control-figure", figure);
        await addressBecomes(page, figure);
      }
      await page.focus("#control-restitution");
      const inView = (parts: Element[]): boolean[] =>
        parts
          .map((part) => part.getBoundingClientRect())
          .map((box) => box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth);
      assert.deepEqual(await page.$$eval("#picture, #control-restitution", inView), [true, true]);
      assert.ok((await page.evaluate(() => Number(document.body.dataset.least))) >= 12);
    },
    viewport,
  );
}

for (const address of [
  "theme=dark&offset=30",
  "theme=light&scene=cradle&time=1&mas=1",
  "theme=light&offset=3",
]) {
  onPage(`axe finds nothing at ${address}`, `lab.html#${address}`, async (page) => {
    await page.$$eval("details", (groups) => {
      for (const group of groups) group.open = true;
    });
    await page.evaluate(axe.source);
    const found = await page.evaluate(
      "axe.run().then((all) => all.violations.map((one) => one.id + ' ' + one.nodes[0].html))",
    );
    assert.deepEqual(found, []);
  });
}

test(
  "it follows the reader's preferences, prints on white, and shows a still picture to an old browser",
  { skip: isFirefox },
  async () => {
    const page = await browser.newPage();
    const corner = (): Promise<number | undefined> =>
      page.$eval(
        "canvas#picture",
        (canvas) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[0],
      );
    await page.emulateMediaFeatures([
      { name: "prefers-color-scheme", value: "dark" },
      { name: "prefers-reduced-motion", value: "reduce" },
    ]);
    await page.goto(`file://${folder}/lab.html#screen=sweep`);
    await shows(page, "Play", "control-play");
    assert.equal(await corner(), 0x12);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await corner(), 0xff);
    await page.evaluateOnNewDocument("delete window.Worker");
    await page.reload();
    await page.waitForSelector("#still.failed img", { visible: true });
    await page.close();
  },
);

test("it runs in a sandboxed frame", { skip: isFirefox }, async () => {
  writeFileSync(
    join(folder, "course.html"),
    '<iframe sandbox="allow-scripts" width="400" height="250" src="lab.html#offset=7"></iframe>',
  );
  const page = await browser.newPage();
  await page.goto(`file://${folder}/course.html`);
  const frame = await (await page.$("iframe"))?.contentFrame();
  assert.ok(
    await frame?.waitForFunction(() =>
      document.getElementById("description")?.textContent.includes("At offset 7 "),
    ),
  );
  await frame?.select("#control-figure", "fan");
  await frame?.waitForFunction(() =>
    document.getElementById("messages")?.textContent.includes("cannot be kept"),
  );
  await page.close();
});

test("a program with no module writes a replay that opens on the shot asked for", async () => {
  const alone = join(folder, "locus-alone");
  copyFileSync(execFileSync("sh", ["-c", "command -v locus"], { encoding: "utf8" }).trim(), alone);
  for (const flags of [["55"], ["12.3"], ["30", "--frames", "60"]]) {
    const { stderr } = spawnSync(
      alone,
      ["export", "--count", "9", "-o", "replay.html", "--offset", ...flags],
      { cwd: folder, encoding: "utf8" },
    );
    assert.match(stderr, /is a replay.*dev web/);
    const page = await open(browser, "replay.html");
    await shows(page, `At offset ${flags[0] ?? ""} `);
    await page.click("#control-play");
    await shows(page, "Pause", "control-play");
    await page.close();
  }
});
