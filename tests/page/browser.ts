// Verbs for driving an exported page in Debian's Chromium or Firefox.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer, {
  type Browser,
  type ElementHandle,
  type Page,
  type Viewport,
} from "puppeteer-core";

export const folder = mkdtempSync(join(tmpdir(), "locus-page-"));
process.on("exit", () => {
  rmSync(folder, { recursive: true, force: true });
});

export const isFirefox = process.env.BROWSER === "firefox-esr";
export const laptop: Viewport = { width: 1366, height: 768 };
export const phone: Viewport = { width: 360, height: 640, hasTouch: true };

export function locus(...words: string[]): string {
  return execFileSync("locus", words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function launch(): Promise<Browser> {
  if (isFirefox) {
    const extraPrefsFirefox = { "browser.download.dir": folder, "browser.download.folderList": 2 };
    return puppeteer.launch({
      browser: "firefox",
      executablePath: "/usr/bin/firefox-esr",
      extraPrefsFirefox,
      // As root, Firefox refuses a home that belongs to another user, as it does in a container.
      env: { ...process.env, HOME: folder },
    });
  }
  return puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
    downloadBehavior: { policy: "allow", downloadPath: folder },
  });
}

/** Until an element's text holds these words. */
export async function shows(page: Page, words: string, id = "description"): Promise<void> {
  try {
    await page.waitForFunction(
      (where, what) => document.getElementById(where)?.textContent.includes(what),
      { timeout: 20_000 },
      id,
      words,
    );
  } catch {
    throw new Error(
      `#${id} never showed "${words}"; the page says: ${await page.$eval("main", (main) => main.innerText)}`,
    );
  }
}

export async function choose(page: Page, name: string): Promise<void> {
  await ((await page.$("#files")) as ElementHandle<HTMLInputElement>).uploadFile(
    join(folder, name),
  );
}

export async function addressBecomes(page: Page, part: string): Promise<void> {
  await page.waitForFunction((what) => location.hash.includes(what), { timeout: 20_000 }, part);
}

export async function open(browser: Browser, address: string, viewport = laptop): Promise<Page> {
  const page = await browser.newPage();
  await page.setViewport(viewport);
  await page.goto(`file://${folder}/${address}`);
  await shows(page, " ");
  return page;
}

/** Opens the groups that a control is in. */
async function reveal(page: Page, id: string): Promise<void> {
  await page.$eval(`#control-${id}`, (control) => {
    for (
      let group = control.closest("details");
      group;
      group = group.parentElement?.closest("details") ?? null
    )
      group.open = true;
  });
}

export async function press(page: Page, id: string): Promise<void> {
  await reveal(page, id);
  await page.$eval(`#control-${id}`, (control) => {
    control.scrollIntoView({ block: "center" });
  });
  await page.click(`#control-${id}`);
}

/** Types a value into the field of a control. */
export async function enter(page: Page, id: string, text: string): Promise<void> {
  await reveal(page, id);
  await page.focus(`.row:has(#control-${id}) input[type=text]`);
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Presses a button that saves a file, and returns the file's bytes. */
export async function saved(page: Page, id: string, name: string): Promise<Buffer> {
  const path = join(folder, name);
  rmSync(path, { force: true });
  await press(page, id);
  for (let tries = 0; tries < 400; tries++) {
    await sleep(50);
    if (existsSync(path) && !existsSync(`${path}.part`) && readFileSync(path).length > 0)
      return readFileSync(path);
  }
  throw new Error(`${name} was not saved`);
}
