// A robot arm's parts. Each turns about its origin, and
// reaches along +y.
#ifndef ARM_H
#define ARM_H

#include "props.h"

// A round joint with a bar on it.
void drawLimb(float length) {
    float width = 0.06f + 0.1f * length;
    glutSolidSphere(0.75f * width, 24, 16);
    drawBox(0, length / 2, 0, width, length, width);
}

// The plinth, whose top is at the origin.
void drawPlinth(void) {
    drawDisc(0.4f, 0, 32);
    drawTube(0.4f, -0.15f, 0, 32);
}

#endif
