// Works the desktop's window as a `Tab`, on a display of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { PROGRAM, Tab, scratch } from "../driver.js";

const KEY_NAMES = { Control: "ctrl", Enter: "Return", PageDown: "Next", Space: "space" };

export class Desktop extends Tab {
  static async start() {
    const server = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
    const display = `:${String(await once(server.stdout, "data")).trim()}`;
    const folder = fs.mkdtempSync(path.join(scratch, "window-"));
    const env = { ...process.env, DISPLAY: display, GLSTEP_DATA_DIR: folder, GLSTEP_LABELS: path.join(folder, "labels") };
    const xdotool = (...words) => promisify(execFile)("xdotool", words.map(String), { env });
    const mouse = {
      move: (x, y) => xdotool("mousemove", Math.round(x), Math.round(y)),
      click: (x, y, options) => mouse.move(x, y).then(() => xdotool("click", options?.button === "right" ? 3 : 1)),
      down: () => xdotool("mousedown", 1),
      up: () => xdotool("mouseup", 1),
    };
    const keyboard = {
      press: (key) => xdotool("key", "--delay", 0, key.replace(/\w+/g, (word) => KEY_NAMES[word] ?? word.replace("Arrow", ""))),
      type: (text) => xdotool("type", text),
    };
    fs.writeFileSync(env.GLSTEP_LABELS, "");
    await mouse.move(640, 4);
    return Object.assign(new Desktop({ mouse, keyboard }), { server, folder, env });
  }

  /** Starts glstep on a link, or on a file in the scratch folder. */
  async open(name) {
    if (!name.startsWith("#")) fs.copyFileSync(path.join(scratch, name), path.join(this.folder, name));
    this.process = spawn(PROGRAM, [name], { cwd: this.folder, env: this.env, stdio: "ignore" });
  }

  drawn() {
    return fs.statSync(this.env.GLSTEP_LABELS).mtimeMs;
  }

  labelsAndDensity() {
    return [fs.readFileSync(this.env.GLSTEP_LABELS, "utf8"), 1];
  }

  async close() {
    for (const process of [this.process, this.server]) await (process.kill("SIGKILL"), once(process, "exit"));
  }
}
