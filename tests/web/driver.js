// Serves a site, and works it in Chromium as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import zlib from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const PATIENCE = 60000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glstep-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export const PROGRAM = process.env.GLSTEP ?? path.join(ROOT, "target/debug/glstep");

/** Runs the desktop program. */
export function glstep(...parameters) {
  return execFileSync(PROGRAM, parameters, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
}

export const pack = (code) => zlib.deflateSync(JSON.stringify(code)).toString("base64url");
export const linkTo = (text) => `#a.c&v1=${pack({ files: [["main", text]], data: {}, input: "" })}`;

/** A plain static host, with the site at a sub-path. `fetched` lists the files that it has sent. */
export async function serve(folder = path.join(ROOT, "dist/web")) {
  const [fetched, pages] = [[], {}];
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
    const file = name.replace("/a/course", folder);
    const body = pages[name] ?? (file !== name && fs.existsSync(file) && fs.readFileSync(file));
    if (!body) return response.writeHead(404).end();
    fetched.push(file);
    response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/a/course/`, fetched, pages, stop: () => (server.close(), server.closeAllConnections()) };
}

export function launch(...extra) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...extra] });
}

/** Waits for `look` to find something. */
export async function until(what, look, describe = async () => "") {
  for (const started = Date.now(); Date.now() - started < PATIENCE; await new Promise((done) => setTimeout(done, 25))) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what} ${await describe()}`);
}

export class Tab {
  /** `frame` holds glstep, and is the page itself unless that embeds it. */
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  static async open(context, site, fragment = "") {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(`${site.url}?labels${fragment}`);
    await tab.find("Lessons");
    return tab;
  }

  /** When the last frame was drawn. */
  drawn() {
    return this.frame.evaluate(() => glstep.FS.stat("/tmp/labels").mtime.getTime());
  }

  labelsAndDensity() {
    return this.frame.evaluate(() => {
      const has = window.glstep?.FS.analyzePath("/tmp/labels").exists;
      return [has ? glstep.FS.readFile("/tmp/labels", { encoding: "utf8" }) : "", devicePixelRatio];
    });
  }

  /** Each is `{label, left, top, right, bottom}`, in CSS pixels. */
  async labels() {
    const [text, density] = await this.labelsAndDensity();
    return text.split("\n").filter(Boolean).map((line) => {
      const words = line.split(" ");
      const [left, top, right, bottom] = words.splice(0, 4).map((word) => word / density);
      return { label: words.join(" "), left, top, right, bottom };
    });
  }

  until(what, look) {
    return until(what, look, async () => `among ${JSON.stringify((await this.labels()).map((it) => it.label))}`);
  }

  /** Waits for a label that is, or matches, `wanted`, and for it to stop moving. */
  find(wanted) {
    let last;
    return this.until(wanted, async () => {
      const found = (await this.labels()).findLast(({ label }) => (wanted.test ? wanted.test(label) : label === wanted));
      const isStill = last === (last = JSON.stringify(found));
      return isStill && found;
    });
  }

  /** The point so far across and down a label. */
  async at(wanted, across = 0.5, down = 0.5) {
    const { left, top, right, bottom } = await this.find(wanted);
    return [left + (right - left) * across, top + (bottom - top) * down];
  }

  /** The middle of `word` in the row of code that has `context` in it. */
  async inCode(context, word) {
    const row = { test: (label) => label.startsWith("code: ") && label.includes(context), toString: () => context };
    const code = (await this.find(row)).label.slice("code: ".length);
    return this.at(row, (code.indexOf(context) + context.indexOf(word) + word.length / 2) / code.length);
  }

  showsCode(code) {
    return this.until(code, async () => {
      const rows = (await this.labels()).filter(({ label }) => label.startsWith("code: "));
      return rows.map(({ label }) => label.slice("code: ".length)).join("").includes(code.replaceAll("\n", ""));
    });
  }

  /** Waits for the picture's colour on the screen, at a place from 0 to 1 across and down. */
  async showsColor([across, down], color) {
    let seen;
    const look = async () => {
      const [x, y] = await this.at("Picture", across, down);
      seen = PNG.sync.read(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data;
      return color.every((wanted, channel) => Math.abs(seen[channel] - wanted) <= 3);
    };
    await until(`${color} at ${across}, ${down}`, look, async () => `but ${[...seen]}`);
  }

  async click(wanted) {
    await this.page.mouse.click(...(await this.at(wanted)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** `files` maps each name to its text or bytes. */
  drop(files) {
    const listed = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    return this.frame.evaluate((listed) => {
      const dataTransfer = new DataTransfer();
      listed.forEach(([name, text]) => dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name)));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, listed);
  }

  /** The name and the bytes of the file that `act` has the browser download. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: PATIENCE }), act()]);
    return [download.suggestedFilename(), fs.readFileSync(await download.path())];
  }

  /** Chooses a row of a menu that saves something, and accepts the name. */
  async save(menu, row) {
    await this.click(menu);
    await this.click(row);
    await this.find("Save under a name");
    return (await this.download(() => this.click("Save")))[1];
  }
}
