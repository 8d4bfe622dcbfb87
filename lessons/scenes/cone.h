// The colour cone. Its apex is at (0, 0, 1), and its
// base, of radius 0.6, is at z = -0.5.
#ifndef CONE_H
#define CONE_H

#include "props.h"

#define CONE_RADIUS 0.6f
#define CONE_SEGMENTS 60

// Point i of the rim. They run clockwise, seen from +z.
void rimVertex(int i) {
    float a = turn(i, CONE_SEGMENTS);
    glVertex3f(CONE_RADIUS * sinf(a),
               CONE_RADIUS * cosf(a), -0.5f);
}

// The side's unit normal, at an angle round the rim.
void sideNormal(float a) {
    float slant = sqrtf(2.25f + CONE_RADIUS * CONE_RADIUS);
    glNormal3f(1.5f * sinf(a) / slant,
               1.5f * cosf(a) / slant,
               CONE_RADIUS / slant);
}

// Red at the apex and blue at the rim. These are separate
// triangles, as a fan has only one normal at its apex.
void drawConeSide(float alpha) {
    float step = turn(1, CONE_SEGMENTS);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < CONE_SEGMENTS; i++) {
        glColor4f(1.0, 0.0, 0.0, alpha);
        sideNormal((i + 0.5f) * step);
        glVertex3f(0, 0, 1);
        // Against the rim's order, so as to face out.
        glColor4f(0.0, 0.0, 1.0, alpha);
        sideNormal((i + 1) * step);
        rimVertex(i + 1);
        sideNormal(i * step);
        rimVertex(i);
    }
    glEnd();
}

// A magenta fan.
void drawConeBase(float alpha) {
    glColor4f(1.0, 0.2, 1.0, alpha);
    glNormal3f(0, 0, -1);
    glBegin(GL_TRIANGLE_FAN);
    glVertex3f(0, 0, -0.5f);
    for (int i = 0; i <= CONE_SEGMENTS; i++)
        rimVertex(i);
    glEnd();
}

// Under lighting, its colours need GL_COLOR_MATERIAL.
void drawCone(float alpha) {
    drawConeSide(alpha);
    drawConeBase(alpha);
}

#endif
