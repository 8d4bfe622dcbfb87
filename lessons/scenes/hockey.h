// The parts of the air hockey table. Each is centred on
// its origin, and leaves its material to the caller.
#ifndef HOCKEY_H
#define HOCKEY_H

#include "markings.h"
#include "props.h"

#define TABLE_WIDTH 1.0f
#define TABLE_LENGTH 1.6f
#define PUCK_RADIUS 0.06f
#define PUCK_HEIGHT 0.02f
#define MALLET_RADIUS 0.08f
#define MALLET_HEIGHT 0.15f
#define SEGMENTS 32

// A disc on the side of a cylinder.
void drawPuck(void) {
    float top = PUCK_HEIGHT / 2;
    drawDisc(PUCK_RADIUS, top, SEGMENTS);
    drawTube(PUCK_RADIUS, -top, top, SEGMENTS);
}

// A wide base, and a handle a third as wide.
void drawMallet(void) {
    float top = MALLET_HEIGHT / 2;
    float joint = -top + 0.25f * MALLET_HEIGHT;
    drawDisc(MALLET_RADIUS, joint, SEGMENTS);
    drawTube(MALLET_RADIUS, -top, joint, SEGMENTS);
    drawDisc(MALLET_RADIUS / 3, top, SEGMENTS);
    drawTube(MALLET_RADIUS / 3, joint, top, SEGMENTS);
}

// The playing surface. It stands in the x-y plane, so
// turn it -90 degrees about x to lay it flat.
void drawTable(void) {
    drawSheet(TABLE_WIDTH, TABLE_LENGTH, 12);
}

// The rails round a table that lies flat, in short
// lengths so that the light can vary along them.
void drawRails(void) {
    for (int side = -1; side <= 1; side += 2) {
        for (float z = -0.6f; z < 0.8f; z += 0.4f)
            drawBox(side * 0.53f, -0.03f, z,
                    0.06f, 0.14f, 0.4f);
        for (int end = -1; end <= 1; end += 2)
            drawBox(side * 0.36f, -0.03f, end * 0.83f,
                    0.4f, 0.14f, 0.06f);
        // The goal's sill.
        drawBox(0, -0.045f, side * 0.83f,
                0.32f, 0.11f, 0.06f);
    }
}

// The cabinet and legs under a table that lies flat.
void drawStand(void) {
    drawBox(0, -0.13f, 0, 1.02f, 0.14f, 1.62f);
    for (int x = -1; x <= 1; x += 2)
        for (int z = -1; z <= 1; z += 2)
            drawBox(x * 0.43f, -0.35f, z * 0.7f,
                    0.09f, 0.3f, 0.09f);
}

// The posts that hold the screen over the centre line.
void drawPosts(void) {
    drawBox(-0.53f, 0.145f, 0, 0.02f, 0.21f, 0.02f);
    drawBox(0.53f, 0.145f, 0, 0.02f, 0.21f, 0.02f);
}

// A pane as wide as the table, in the x-y plane.
void drawScreen(void) {
    drawSheet(1.04f, 0.2f, 4);
}

#endif
