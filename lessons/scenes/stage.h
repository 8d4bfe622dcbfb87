// What the lessons stand on: a lens, lights and scenery.
// The table changes the current colour; nothing else
// in the scenery changes a setting.
#ifndef STAGE_H
#define STAGE_H

#include "cone.h"
#include "hockey.h"

float seconds(void) {
    return glutGet(GLUT_ELAPSED_TIME) / 1000.0f;
}

// The viewport's width over its height.
float aspect(void) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    return (float)viewport[2] / viewport[3];
}

// A blank picture, with the depth test on.
void clearStage(void) {
    glClearColor(0.07, 0.09, 0.15, 1.0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
}

// The same, seen through a lens this many degrees high.
void openStage(float degrees) {
    clearStage();
    glMatrixMode(GL_PROJECTION);
    gluPerspective(degrees, aspect(), 0.5, 20);
    glMatrixMode(GL_MODELVIEW);
}

// Two distant lights, under which glColor still works.
void studioLights(void) {
    GLfloat keyFrom[] = {0.5, 0.8, 0.6, 0.0};
    GLfloat key[] = {0.82, 0.8, 0.76, 1.0};
    GLfloat fillFrom[] = {-0.8, 0.3, 0.1, 0.0};
    GLfloat fill[] = {0.2, 0.24, 0.3, 1.0};
    GLfloat ambient[] = {0.3, 0.3, 0.32, 1.0};
    glLightfv(GL_LIGHT0, GL_POSITION, keyFrom);
    glLightfv(GL_LIGHT0, GL_DIFFUSE, key);
    glLightfv(GL_LIGHT1, GL_POSITION, fillFrom);
    glLightfv(GL_LIGHT1, GL_DIFFUSE, fill);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
    glEnable(GL_LIGHT0);
    glEnable(GL_LIGHT1);
    glEnable(GL_LIGHTING);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
}

// Until glPopAttrib, glColor gives the colour as it is.
void pushUnlit(void) {
    glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT);
    glDisable(GL_LIGHTING);
    glDisable(GL_COLOR_MATERIAL);
}

// The table with its markings, in the x-y plane.
void drawMarkedTable(void) {
    glPushAttrib(GL_ENABLE_BIT);
    bindMarkings();
    glEnable(GL_TEXTURE_2D);
    glColor3f(1.0, 1.0, 1.0);
    drawTable();
    glPopAttrib();
}

// The whole table, lying flat with its top at y = 0.
void drawRink(void) {
    glPushAttrib(GL_ENABLE_BIT);
    glEnable(GL_COLOR_MATERIAL);
    glPushMatrix();
    glRotatef(-90, 1, 0, 0);
    drawMarkedTable();
    glPopMatrix();
    glColor3f(0.13, 0.36, 0.8);
    drawRails();
    glColor3f(0.2, 0.25, 0.38);
    drawStand();
    glPopAttrib();
}

// A mallet that rests on the table at x, z.
void placeMallet(float x, float z) {
    glPushMatrix();
    glTranslatef(x, MALLET_HEIGHT / 2, z);
    drawMallet();
    glPopMatrix();
}

// A puck that rests on the table at x, z.
void placePuck(float x, float z) {
    glPushMatrix();
    glTranslatef(x, PUCK_HEIGHT / 2, z);
    drawPuck();
    glPopMatrix();
}

// A ball that rests on y = 0 at x, z.
void placeBall(float x, float z, float radius) {
    glPushMatrix();
    glTranslatef(x, radius, z);
    glutSolidSphere(radius, 48, 32);
    glPopMatrix();
}

// A square floor at y = 0, cut into cells for lighting.
void drawGround(float size, int cells) {
    glPushMatrix();
    glRotatef(-90, 1, 0, 0);
    drawSheet(size, size, cells);
    glPopMatrix();
}

// Lines in the plane y = 0: `cells` each way from the
// origin, `spacing` apart.
void drawGrid(int cells, float spacing) {
    float edge = cells * spacing;
    pushUnlit();
    glColor3f(0.33, 0.4, 0.55);
    glBegin(GL_LINES);
    for (int i = -cells; i <= cells; i++) {
        glVertex3f(i * spacing, 0, -edge);
        glVertex3f(i * spacing, 0, edge);
        glVertex3f(-edge, 0, i * spacing);
        glVertex3f(edge, 0, i * spacing);
    }
    glEnd();
    glPopAttrib();
}

// An arrow along +y, with a letter beyond its tip.
void drawArrow(float length, char letter) {
    float neck = 0.9f * length - 0.015f;
    float barb = 0.008f + 0.035f * length;
    drawTube(0.002f + 0.011f * length, 0, neck, 8);
    glBegin(GL_TRIANGLE_FAN);
    glVertex3f(0, length, 0);
    for (int i = 0; i <= 12; i++)
        glVertex3f(barb * sinf(turn(i, 12)), neck,
                   barb * cosf(turn(i, 12)));
    glEnd();
    glRasterPos3f(0, 1.12f * length, 0);
    glutBitmapCharacter(GLUT_BITMAP_TIMES_ROMAN_24, letter);
}

// The current axes: x red, y green and z blue.
void drawAxes(float length) {
    pushUnlit();
    glPushMatrix();
    glColor3f(0.2, 0.75, 0.3);
    drawArrow(length, 'Y');
    glRotatef(90, 1, 0, 0);
    glColor3f(0.3, 0.55, 1.0);
    drawArrow(length, 'Z');
    glRotatef(-90, 0, 0, 1);
    glColor3f(1.0, 0.35, 0.3);
    drawArrow(length, 'X');
    glPopMatrix();
    glPopAttrib();
}

// Sets rgb to a colour: 0 is red, 1/3 green, 2/3 blue.
void rainbow(float hue, GLfloat *rgb) {
    for (int c = 0; c < 3; c++) {
        float wave = cosf(2 * M_PI * (hue - c / 3.0f));
        rgb[c] = fminf(fmaxf(0.4f + wave, 0), 1);
    }
}

// Marks where a light is, since lights are invisible.
void drawBulb(const GLfloat *at, const GLfloat *colour) {
    pushUnlit();
    glPushMatrix();
    glTranslatef(at[0], at[1], at[2]);
    glColor3fv(colour);
    glutSolidSphere(0.025, 12, 8);
    glPopMatrix();
    glPopAttrib();
}

#endif
