// Programs, projects and courses of any size. Each gives the name of a file in the scratch folder.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratch } from "../driver.js";

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index));

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  fs.writeFileSync(path.join(scratch, name), text);
  return name;
}

function zip(folder, files) {
  files.forEach(([name, text]) => write(`${folder}/${name}`, text));
  execFileSync("zip", ["-qr", `${folder}.zip`, folder], { cwd: scratch });
  return `${folder}.zip`;
}

const main = (more = "") => `int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("");
    glutDisplayFunc(display);
    ${more}
    glutMainLoop();
}\n`;

/** Lit and textured crates that bounce, at five calls each. The depth test is left off, for the doctor to find. */
export const crates = (count) => write(`crates${count}.cpp`, `float gravity = 0.004;
#include <GL/glut.h>
#include <algorithm>
#include <cstdlib>
#include <vector>
struct Crate { float x, y, z, speed; };
std::vector<Crate> crates;
float between(float low, float high) { return low + (high - low) * rand() / RAND_MAX; }

void display() {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0, 9, 26, 0, 2, 0, 0, 1, 0);
    for (const Crate &crate : crates) {
        glPushMatrix();
        glTranslatef(crate.x, crate.y, crate.z);
        glColor3f(1, std::min(crate.y / 6, 1.0f), 0.3);
        glutSolidCube(${(12 / Math.sqrt(count)).toFixed(2)});
        glPopMatrix();
    }
    glutSwapBuffers();
}

void idle() {
    for (Crate &crate : crates) {
        crate.speed = crate.y < 0 ? std::max(crate.speed, -crate.speed) : crate.speed - gravity;
        crate.y += crate.speed;
    }
    glutPostRedisplay();
}

void start() {
    for (int i = 0; i < ${count}; i++) crates.push_back({between(-9, 9), between(0, 8), between(-9, 9), 0});
    static GLubyte grain[256][256];
    for (int i = 0; i < 256 * 256; i++) grain[i / 256][i % 256] = between(128, 255);
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_LUMINANCE, 256, 256, GL_LUMINANCE, GL_UNSIGNED_BYTE, grain);
    for (GLenum name : {GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL}) glEnable(name);
    glMatrixMode(GL_PROJECTION);
    gluPerspective(45, 4.0 / 3, 1, 80);
    glMatrixMode(GL_MODELVIEW);
    glutIdleFunc(idle);
}

${main("start();")}`);

/** A street of houses, each with a header and a source of about 150 lines. */
export function street(sources) {
  const floor = (house, level) => `static void floor${level}(const std::map<std::string, float> &sizes) {
    float width = sizes.at("width"), height = sizes.at("height");
    glPushMatrix();
    glTranslatef(${house} * width - 1, ${level} * height - 1, 0);
    glColor3f(0.${house % 9}, 0.${level}, 0.5);
    glRectf(0, 0, width * 0.9, height);
    for (int pane = 0; pane < PANES; pane++) {
        glColor3f(1, 1, pane / 3.0);
        glRectf(width * (0.1 + pane / 4.0), height / 3, width * (0.2 + pane / 4.0), height / 2);
    }
    glPopMatrix();
}\n\n`;
  const houses = times(sources - 1, (house) => [
    [`house${house}.h`, `#pragma once\nvoid drawHouse${house}();\n`],
    [`house${house}.cpp`, `const int PANES = 3;\n#include <GL/glut.h>\n#include <map>\n#include <string>\n#include "house${house}.h"\n
${times(10, (level) => floor(house, level)).join("")}void drawHouse${house}() {
    std::map<std::string, float> sizes{{"width", 2.0 / ${sources}}, {"height", 0.15}};
${times(10, (level) => `    floor${level}(sizes);\n`).join("")}}\n`],
  ]);
  const display = `void display() {\n    glClear(GL_COLOR_BUFFER_BIT);\n${times(sources - 1, (house) => `    drawHouse${house}();\n`).join("")}    glutSwapBuffers();\n}\n`;
  const includes = times(sources - 1, (house) => `#include "house${house}.h"\n`).join("");
  return zip(`street${sources}`, [...houses.flat(), ["main.cpp", `#include <GL/glut.h>\n${includes}${display}${main()}`]]);
}

/** Lessons of eight steps with formulas. The second step of each is an exercise. */
export function course(lessons) {
  const code = (mark, calls) => `\`\`\`c ${mark}\n${calls.join("\n")}\nglutWireTeapot(0.3);\n\`\`\`\n\n`;
  const step = (lesson, number) => {
    const calls = [`glRotatef(${40 + lesson + 5 * number}, 0, 0, 1);`, "glTranslatef(0.5, 0, 0);"];
    const text = `## Turn ${number}\n\nIt turns by $\\theta = ${number}$.\n\n$$\\begin{bmatrix} \\cos\\theta & -\\sin\\theta \\\\ \\sin\\theta & \\cos\\theta \\end{bmatrix}$$\n\n`;
    return text + code("", calls) + (number === 1 ? code("solution", calls.toReversed()) : "");
  };
  const lesson = (number) => [`${1000 + number}.md`, `# Week ${number}\n\n${times(8, (index) => step(number, index)).join("")}`];
  return zip(`course${lessons}`, times(lessons, lesson));
}

/** A class's windmills. Every third turns about the wrong point. */
export function windmills(count) {
  const program = (student) => {
    const calls = [`glTranslatef(0, 0.${3 + (student % 4)}, 0);`, "glRotatef(angle, 0, 0, 1);"];
    return `#include <GL/glut.h>\nfloat angle;
void key(unsigned char key, int x, int y) { angle += ${5 + (student % 7)}; glutPostRedisplay(); }
void display(void) {
    glClear(GL_COLOR_BUFFER_BIT); glLoadIdentity(); glColor3f(0.5, 0.${student % 10}, 0.2); glRectf(-0.05, -0.8, 0.05, 0.6);
    ${(student % 3 === 2 ? calls.reverse() : calls).join(" ")} glColor3f(1, 1, 1); glRectf(-0.3, -0.03, 0.3, 0.03); glutSwapBuffers();
}\n${main("glutKeyboardFunc(key);")}`;
  };
  return [write("windmill.c", program(0)), zip(`class${count}`, times(count, (student) => [`student${student}.c`, program(student)]))];
}
