// What is timed. Each task is a list of features, which are used in turn in one window.

import fs from "node:fs";
import path from "node:path";
import { linkTo, scratch } from "../driver.js";
import { course, crates, street, windmills } from "./inputs.js";

const keys = (names) => (tab) => tab.press(names);
const click = (label) => (tab) => tab.click(label);
const clickCode = (context, word, button) => async (tab) => tab.page.mouse.click(...(await tab.inCode(context, word)), { button });
const inTurn = (...acts) => async (tab) => {
  for (const act of acts) await act(tab);
};
/** A click that is timed from the button's release. */
const choosing = (before, label) => ({
  before: inTurn(before, async (tab) => tab.page.mouse.move(...(await tab.at(label))), (tab) => tab.page.mouse.down()),
  act: (tab) => tab.page.mouse.up(),
});
const type = (text) => (tab) => tab.page.keyboard.type(text);
const linkAt = (file, frame) => linkTo(fs.readFileSync(path.join(scratch, file), "utf8")).replace("a.c", `${file}&frame=${frame}`);
const saving = (before, ending) => ({
  ...choosing(inTurn(before, (tab) => tab.find("Save under a name")), "Save"),
  shows: new RegExp(`^Saved as .*${ending}`),
});

// A feature's `act` is timed until a frame `shows` a label, or else until the window rests. With no `act`, the time
// counts from the last feature's result. `before` is not timed, and `command` does the same on the command line.

function frame(size) {
  const file = crates(2000 * size);
  const render = (...more) => ["render", file, "-o", "out.png", ...more];
  const panel = (name, key, shows) => ({ name: `${name} panel`, act: keys(key), shows });
  const view = (name, row) => ({ name: `The view \`${name}\``, ...choosing(click("Views"), row), command: render("--view", name) });
  return [
    { name: "Open it", act: (tab) => tab.open(linkAt(file, 0)), shows: /\d calls$/, command: render() },
    { name: "The doctor's finding", shows: /depth test/i, command: ["doctor", file] },
    { name: "Why can't I see this?", ...choosing(clickCode("glutSolidCube", "glut", "right"), "Why can't I see this?"), shows: /^Why can't I see line/, command: ["doctor", file, "--why", "18"] },
    { ...panel("Pixel", "6"), before: inTurn(click("Close the answer"), keys("Escape"), click("Picture")), command: ["explain", file, "--pixel", "320,240"] },
    ...["Transforms", "Matrices", "Lights", "Material", "Blend"].map((name, index) => panel(name, `${index + 1}`)),
    panel("Shader", "7"),
    panel("Textures", "u", /^Texture image/),
    panel("Variables", "v", /crates/),
    { name: "Back a call", act: keys("ArrowLeft"), command: render("--until-call", "9000") },
    { name: "Back a statement", act: keys("Shift+ArrowUp") },
    { name: "Handles", before: keys("End 1"), act: keys("j") },
    view("terms", "All four terms"),
    view("depth", /^Depth/),
    view("overdraw", "Overdraw"),
    { name: "The world view", ...choosing(click("Camera"), "World"), command: render("--view", "world") },
    { name: "Save the picture", ...saving(inTurn(click("Camera"), click("Frame menu"), click("Save the picture…")), "png") },
    { name: "Save a GIF of 120 frames", ...saving(inTurn(click("Frame menu"), click("Save a GIF of frames")), "gif"), command: ["render", file, "-o", "out.gif", "--frames", 120] },
    { name: "Present", act: keys("F5"), shows: /^Tools/ },
    { name: "Complete a name", before: inTurn(keys("Escape e Control+End"), type("glRo")), act: keys("t"), shows: /^completion: glRotatef/ },
  ];
}

function timeline(size) {
  const [file, last] = [crates(100), 1000 * size];
  const isAt = (frame) => new RegExp(`^frame ${frame}$`);
  return [
    { name: "Open a link to its last frame", act: (tab) => tab.open(linkAt(file, last)), shows: isAt(last), command: ["render", file, "-o", "out.png", "--frame", last] },
    { name: "Back a frame", act: keys("d"), shows: isAt(last - 1) },
    { name: "Change the physics", before: keys("e Control+Home"), act: keys("Control+ArrowUp"), shows: /gravity = 0.005/ },
    { name: "Share", before: keys("Escape"), act: keys("c"), shows: /^Copied a link/ },
  ];
}

function project(size) {
  const file = street(20 * size);
  const hasCalls = (more) => new RegExp(`^${110 * (20 * size - 1) + 8 + more} calls$`);
  return [
    { name: "Open its zip", act: (tab) => tab.open(file), shows: hasCalls(0), command: ["render", file, "-o", "out.png"] },
    { name: "Search all files", before: inTurn(keys("Control+p"), type("drawHouse7")), act: type("("), shows: /^3 found/ },
    { name: "Go to a definition", ...choosing(inTurn(click(/^match: main/), clickCode("drawHouse7(", "House", "right")), "Go to the definition"), shows: /^code: void drawHouse7/ },
    { name: "Edit in a function", before: inTurn(clickCode("floor0(sizes)", "sizes"), keys("End")), act: keys("Control+d"), shows: hasCalls(11) },
    { name: "Edit a constant", before: keys("Control+Home"), act: keys("Control+ArrowUp"), shows: hasCalls(33) },
  ];
}

function lessons(size) {
  const file = course(10 * size);
  const handIn = inTurn(keys("Escape"), click("Files"), click("Hand in…"), click("Your name"), type("A"), keys("Enter"));
  return [
    { name: "Open its zip", act: (tab) => tab.open(file), shows: /^Step 1 of 8/ },
    { name: "Next step", act: keys("PageDown"), shows: /^Match the target/ },
    { name: "Solve an exercise", before: keys("e Control+Home"), act: keys("Alt+ArrowDown"), shows: /^Solved/ },
    { name: "Hand in", ...saving(handIn, "json") },
    { name: "The overview", act: keys("m"), shows: /Week 1/ },
    { name: "Check", command: ["check", file] },
    { name: "Publish", command: ["publish", file, "-o", `site${size}`] },
  ];
}

const marking = (size) => [{ name: "Mark, with a report", command: ["mark", ...windmills(30 * size), "--keys", "aa", "-o", "report.html"] }];

export const TASKS = {
  "A frame of 10,000 or 100,000 calls": frame,
  "A run of 1,000 or 10,000 frames": timeline,
  "A project of 20 or 200 sources": project,
  "A course of 10 or 100 lessons": lessons,
  "A class of 30 or 300": marking,
};
