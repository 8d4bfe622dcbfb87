// Times the browser version beside the desktop's release build, and prints Markdown. See docs/speed.md.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PROGRAM, ROOT, Tab, glstep, launch, scratch, serve } from "../driver.js";
import { Desktop } from "./desktop.js";
import { TASKS } from "./features.js";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const QUIET_MS = 1500;
const [browser, site] = [await launch(), await serve()];
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

async function inNewTab(fragment, work) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const tab = new Tab(await context.newPage());
  await tab.page.goto(`${site.url}?labels${fragment}`);
  return work(tab).finally(() => context.close());
}

async function row(name, ...measures) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const times = [];
    for (const measure of measures) times.push(await measure());
    rounds.push(times);
  }
  const times = measures.map((_, index) => median(rounds.map((times) => times[index])));
  const ratio = times.length > 1 ? [`${(times[1] / times[0]).toFixed(2)}x`] : [];
  console.log(`| ${[`\`${name}\``, ...times.map(Math.round), ...ratio].join(" | ")} |`);
}

async function time(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function loading() {
  console.log("| First visit to | First picture ms |\n|---|--:|");
  for (const name of ["01-triangles.md", "hockey.c"]) {
    await row(name, () => inNewTab(`#${name}`, (tab) => tab.find("Picture").then(() => tab.page.evaluate(() => performance.now()))));
  }
}

async function computing() {
  console.log("| Program | Desktop ms | Browser ms | Time |\n|---|--:|--:|--:|");
  for (const name of fs.readdirSync(path.join(ROOT, "benches/programs/compute"))) {
    fs.copyFileSync(path.join(ROOT, "benches/programs/compute", name), path.join(scratch, name));
    const opening = { act: (tab) => tab.open(name), shows: /^1 calls$/ };
    await row(name, () => time(() => glstep("trace", name)), () => inBrowser((tab) => timeOf(opening, tab)));
  }
}

/** Waits until nothing has been drawn for a while, and gives the time at which the last frame was seen. */
async function rest(tab, last) {
  let seen = performance.now();
  while (performance.now() - seen < QUIET_MS) if (last !== (last = await sleep(2).then(() => tab.drawn()))) seen = performance.now();
  return seen;
}

/** Waits for a frame that has the label `wanted`, and whose picture is true. */
async function firstWith(wanted, tab, last) {
  for (const started = performance.now(); performance.now() - started < 120000; await sleep(2)) {
    const labels = last === (last = await tab.drawn()) ? [] : (await tab.labels()).map(({ label }) => label);
    if (labels.some((label) => wanted.test(label)) && !labels.includes("Catching up")) return performance.now();
  }
  throw new Error(`never saw ${wanted} among ${(await tab.labels()).map(({ label }) => label).join(", ")}`);
}

async function timeOf({ before, act, shows }, tab) {
  await before?.(tab);
  if (act) await rest(tab);
  const [last, started] = [await tab.drawn(), performance.now()];
  const [ended] = await Promise.all([shows ? firstWith(shows, tab, last) : rest(tab, last), act?.(tab)]);
  return ended - started;
}

async function inWindow(work) {
  const window = await Desktop.start();
  return work(window).finally(() => window.close());
}

function inBrowser(work) {
  return inNewTab("#cone.c&frame=0", async (tab) => {
    tab.open = (name) =>
      name.startsWith("#") ? tab.page.goto(`${site.url}?labels${name}`) : tab.drop({ [name]: fs.readFileSync(path.join(scratch, name)) });
    await tab.find("Picture");
    return work(tab);
  });
}

function onCommandLine(command) {
  const { status, stderr } = spawnSync(PROGRAM, command.map(String), { cwd: scratch, encoding: "utf8" });
  // The doctor's status is 1 when it finds something.
  if (status !== 0 && (status !== 1 || command[0] !== "doctor")) throw new Error(`${command}: ${stderr}`);
}

async function features(title, task) {
  const sizes = [task(1), task(10)];
  const useAll = (list) => async (tab) => {
    const times = [];
    for (const feature of list) times.push((feature.act || feature.shows) && (await timeOf(feature, tab)));
    return times;
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const columns = [];
    for (const start of [inWindow, inBrowser]) {
      for (const list of sizes) columns.push(list[0].act ? await start(useAll(list)) : []);
    }
    for (const list of sizes) {
      const times = [];
      for (const { command } of list) times.push(command && (await time(() => onCommandLine(command))));
      columns.push(times);
    }
    rounds.push(columns);
  }
  console.log(`| ${title} | Window | x 10 | Browser | x 10 | Command line | x 10 |\n|---|${"--:|".repeat(6)}`);
  sizes[0].forEach(({ name }, index) => {
    const cells = rounds[0].map((_, column) => Math.round(median(rounds.map((columns) => columns[column][index]))) || "");
    console.log(`| ${[name, ...cells].join(" | ")} |`);
  });
}

const parts = { loading, computing };
for (const [title, task] of Object.entries(TASKS)) parts[task.name] = () => features(title, task);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]().then(() => console.log());
site.stop();
await browser.close();
