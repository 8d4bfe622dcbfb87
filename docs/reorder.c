// The README's animation: two calls swap places, and the mallet goes from spinning to orbiting.
#include "stage.h"

// A line of code, `row` pixels up the window.
void caption(const char *text, float row) {
    glWindowPos2f(22, row);
    glutBitmapString(GLUT_BITMAP_9_BY_15, text);
}

// Each order shows for 1.5 seconds, which is one turn. The swap takes the first fifth of that.
float lap = fmodf(seconds() / 1.5f, 1);
int swapped = seconds() >= 1.5f;
float swapping = fminf(5 * lap, 1);
float rise = 22 * (swapped ? swapping : 1 - swapping);

openStage(30);
gluLookAt(0, 1.5, 1.6,  0, 0.1, -0.05,  0, 1, 0);
studioLights();
drawRink();

glColor3f(0.9, 0.1, 0.1);
if (swapped) glRotatef(360 * lap, 0, 1, 0);
glTranslatef(0, 0.075, 0.35);
if (!swapped) glRotatef(360 * lap, 0, 1, 0);
drawMallet();
drawAxes(0.2);

float top = glutGet(GLUT_WINDOW_HEIGHT) - 24;
glEnable(GL_SCISSOR_TEST);
glScissor(0, top - 54, 4096, 100);
glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
glColor3f(0.85, 0.87, 0.92);
caption("glTranslatef(0, 0.075, 0.35);", top - rise);
caption("drawMallet();", top - 44);
glColor3f(1.0, 0.75, 0.3);
caption("glRotatef(angle, 0, 1, 0);", top - 22 + rise);
