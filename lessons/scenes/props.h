// Plain shapes for scenes and lessons. Each has normals,
// and leaves colour and material to its caller.
#ifndef PROPS_H
#define PROPS_H

#include <GL/glut.h>
#include <math.h>

// The angle, in radians, of point i of n round a circle.
float turn(int i, int n) {
    return 2 * M_PI * (i % n) / n;
}

// A disc at height y, facing up: one fan.
void drawDisc(float radius, float y, int segments) {
    glNormal3f(0, 1, 0);
    glBegin(GL_TRIANGLE_FAN);
    glVertex3f(0, y, 0);
    for (int i = 0; i <= segments; i++) {
        float a = turn(i, segments);
        glVertex3f(radius * sinf(a), y, radius * cosf(a));
    }
    glEnd();
}

// The side of an upright cylinder: one strip.
void drawTube(float radius, float bottom, float top,
              int segments) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i <= segments; i++) {
        float x = sinf(turn(i, segments));
        float z = cosf(turn(i, segments));
        glNormal3f(x, 0, z);
        glVertex3f(radius * x, top, radius * z);
        glVertex3f(radius * x, bottom, radius * z);
    }
    glEnd();
}

// A rectangle in the x-y plane, centred and facing +z.
// It is cut into cells, as only vertices are lit.
void drawSheet(float width, float height, int cells) {
    glNormal3f(0, 0, 1);
    for (int row = 0; row < cells; row++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int column = 0; column <= cells; column++) {
            for (int up = 1; up >= 0; up--) {
                float s = (float)column / cells;
                float t = (float)(row + up) / cells;
                glTexCoord2f(s, t);
                glVertex2f((s - 0.5f) * width,
                           (t - 0.5f) * height);
            }
        }
        glEnd();
    }
}

// A round floor in the x-y plane, facing +z. Its rings
// are closest in the middle, where the light pools.
void drawFloor(void) {
    glNormal3f(0, 0, 1);
    for (int slice = 0; slice < 24; slice++) {
        float a = turn(slice, 24), b = turn(slice + 1, 24);
        float ax = cosf(a), ay = sinf(a);
        float bx = cosf(b), by = sinf(b);
        glBegin(GL_TRIANGLE_STRIP);
        for (float r = 0; r < 6; r = 1.25f * r + 0.2f) {
            glVertex2f(r * ax, r * ay);
            glVertex2f(r * bx, r * by);
        }
        glEnd();
    }
}

// A box with its centre at x, y, z.
void drawBox(float x, float y, float z,
             float width, float height, float depth) {
    static const float axes[6][3] = {
        {1, 0, 0},  {0, 1, 0},  {0, 0, 1},
        {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}};
    // A face's two triangles.
    static const float across[] = {-1, 1, 1, -1, 1, -1};
    static const float up[] = {-1, -1, 1, -1, 1, 1};
    glBegin(GL_TRIANGLES);
    for (int face = 0; face < 6; face++) {
        // The next two axes of its row span a face.
        int row = face / 3 * 3;
        const float *n = axes[face];
        const float *u = axes[row + (face + 1) % 3];
        const float *v = axes[row + (face + 2) % 3];
        glNormal3fv(n);
        for (int corner = 0; corner < 6; corner++) {
            float a = across[corner], b = up[corner];
            glVertex3f(
                x + (n[0] + a*u[0] + b*v[0]) * width / 2,
                y + (n[1] + a*u[1] + b*v[1]) * height / 2,
                z + (n[2] + a*u[2] + b*v[2]) * depth / 2);
        }
    }
    glEnd();
}

#endif
