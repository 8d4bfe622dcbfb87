// A typical first assignment in C++: the cost of compiling.
#include <GL/glut.h>
#include <cmath>
#include <iostream>
#include <vector>
using namespace std;

struct Planet {
    float distance, radius, speed;
};

vector<Planet> planets;

void display() {
    glClearColor(0.0, 0.0, 0.1, 1.0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0, 5, 9, 0, 0, 0, 0, 1, 0);
    glutSolidSphere(0.8, 24, 16);
    for (size_t i = 0; i < planets.size(); i++) {
        glPushMatrix();
        glRotatef(planets[i].speed * (1 + glutGet(GLUT_ELAPSED_TIME) / 1000.0f), 0, 1, 0);
        glTranslatef(planets[i].distance, 0, 0);
        glutSolidSphere(planets[i].radius, 16, 12);
        glPopMatrix();
    }
    glutSwapBuffers();
}

int main(int argc, char **argv) {
    for (int i = 1; i <= 5; i++) planets.push_back({0.7f + 0.7f * i, 0.1f + 0.04f * i, 200 / sqrtf(i)});
    if (planets.empty()) cout << "There are no planets." << endl;
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(640, 480);
    glutCreateWindow("planets");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glMatrixMode(GL_PROJECTION);
    gluPerspective(45, 640.0 / 480.0, 1, 30);
    glMatrixMode(GL_MODELVIEW);
    glutDisplayFunc(display);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}
