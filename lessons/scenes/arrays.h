// Shapes for shaders: arrays of vertices, in place of
// glBegin. They feed the attributes position and normal.
#ifndef ARRAYS_H
#define ARRAYS_H

#include "hockey.h"
#include "shaders.h"

typedef struct { float position[3], normal[3]; } Vertex;

void drawVertices(GLenum mode, Vertex *all, int count) {
    attribute("position", 3, sizeof *all, all->position);
    attribute("normal", 3, sizeof *all, all->normal);
    glDrawArrays(mode, 0, count);
}

// A square of side 1 in the x-y plane.
void drawSquareArray(void) {
    static Vertex corners[] = {
        {{-0.5, -0.5, 0}, {0, 0, 1}},
        {{0.5, -0.5, 0}, {0, 0, 1}},
        {{0.5, 0.5, 0}, {0, 0, 1}},
        {{-0.5, 0.5, 0}, {0, 0, 1}}};
    drawVertices(GL_TRIANGLE_FAN, corners, 4);
}

// A fan for the cap, and a strip for the side.
void drawCylinderArrays(float r, float bottom, float top) {
    Vertex cap[SEGMENTS], side[2 * SEGMENTS + 2];
    for (int i = 0; i <= SEGMENTS; i++) {
        float x = sinf(turn(i, SEGMENTS));
        float z = cosf(turn(i, SEGMENTS));
        Vertex rim = {{r * x, top, r * z}, {0, 1, 0}};
        Vertex high = {{r * x, top, r * z}, {x, 0, z}};
        Vertex low = {{r * x, bottom, r * z}, {x, 0, z}};
        cap[i % SEGMENTS] = rim;
        side[2 * i] = high;
        side[2 * i + 1] = low;
    }
    drawVertices(GL_TRIANGLE_FAN, cap, SEGMENTS);
    drawVertices(GL_TRIANGLE_STRIP, side, 2 * SEGMENTS + 2);
}

void drawMalletArrays(void) {
    float top = MALLET_HEIGHT / 2;
    float joint = -top + 0.25f * MALLET_HEIGHT;
    drawCylinderArrays(MALLET_RADIUS, -top, joint);
    drawCylinderArrays(MALLET_RADIUS / 3, joint, top);
}

#endif
