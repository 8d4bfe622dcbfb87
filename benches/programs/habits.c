/* The ways of drawing that courses teach, each enlarged. A key chooses one. */
#include <GL/glut.h>
#include <math.h>

int habit = 'a';
float t;
GLuint list, textures[2];
GLubyte image[600][800][3];
float grid[128 * 128][3];
GLuint quads[127 * 127][4];

void cube(int i) { glutSolidCube(0.3); }
void listed(int i) { glCallList(list); }
void wire(int i) { glutWireCube(0.3); }
void ball(int i) { glutSolidSphere(0.2, 8, 6); }

void painted(int i) {
    float color[] = {i % 7 / 6.0f, i % 5 / 4.0f, i % 3 / 2.0f, 1};
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, color);
    glutSolidCube(0.3);
}

void solids(void (*draw)(int)) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glMatrixMode(GL_PROJECTION);
    gluPerspective(45, 800.0 / 600.0, 1, 100);
    glMatrixMode(GL_MODELVIEW);
    gluLookAt(0, 14, 30, 0, 0, 0, 0, 1, 0);
    for (int i = 0; i < 2048; i++) {
        glPushMatrix();
        glTranslatef(i % 16 - 7.5f, i / 16 % 16 - 7.5f, i / 256 - 3.5f);
        glRotatef(90 * t + i, 1, 1, 0);
        draw(i);
        glPopMatrix();
    }
}

void square(GLenum primitive) {
    glBegin(primitive);
    for (int i = 0; i < 4; i++) {
        glTexCoord2f(i / 2, (i + 1) / 2 % 2);
        glVertex2f(i / 2, (i + 1) / 2 % 2);
    }
    glEnd();
}

void filled(int i) { square(GL_QUADS); }
void loop(int i) { square(GL_LINE_LOOP); }
void dots(int i) { square(GL_POINTS); }
void outlined(int i) { square(GL_POLYGON); glColor3f(1, 1, 1); square(GL_LINE_LOOP); }
void sprite(int i) { glBindTexture(GL_TEXTURE_2D, textures[i % 2]); square(GL_QUADS); }
void letter(int i) { glRasterPos2f(0, 0); glutBitmapCharacter(GLUT_BITMAP_8_BY_13, 'a' + i % 26); }

void shapes(void (*draw)(int)) {
    gluOrtho2D(0, 800, 0, 600);
    for (int i = 0; i < 3000; i++) {
        glPushMatrix();
        glTranslatef(10 + i % 60 * 13, 6 + i / 60 * 12, 0);
        glRotatef(45 * t + i, 0, 0, 1);
        glScalef(8, 8, 1);
        glColor3f(i % 7 / 6.0f, i % 5 / 4.0f, i % 3 / 2.0f);
        draw(i);
        glPopMatrix();
    }
}

void blend(GLenum smoothing) {
    glEnable(smoothing);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void plot(void) {
    gluOrtho2D(0, 800, 0, 600);
    for (int i = 0; i < 40000; i++) {
        glBegin(GL_POINTS);
        glVertex2i(i % 200 * 3, i / 200 * 3);
        glEnd();
    }
}

void terrain(void) {
    glEnable(GL_DEPTH_TEST);
    glRotatef(20 + 10 * t, 1, 0.2, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, grid);
    glDrawElements(GL_QUADS, 127 * 127 * 4, GL_UNSIGNED_INT, quads);
}

void display(void) {
    static const double plane[] = {1, 0.3, 0, 0.2};
    t = glutGet(GLUT_ELAPSED_TIME) / 1000.0f;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    switch (habit) {
    case 'a': solids(ball); break;
    case 'b': solids(wire); break;
    case 'c': solids(listed); break;
    case 'd': solids(painted); break;
    case 'e': glShadeModel(GL_FLAT); solids(cube); break;
    case 'f': glPolygonMode(GL_FRONT_AND_BACK, GL_LINE); solids(cube); break;
    case 'g': glClipPlane(GL_CLIP_PLANE0, plane); glEnable(GL_CLIP_PLANE0); solids(cube); break;
    case 'h': shapes(outlined); break;
    case 'i': glEnable(GL_TEXTURE_2D); shapes(sprite); break;
    case 'j': shapes(letter); break;
    case 'k': blend(GL_LINE_SMOOTH); shapes(loop); break;
    case 'l': blend(GL_POINT_SMOOTH); glPointSize(4); shapes(dots); break;
    case 'm': glEnable(GL_LINE_STIPPLE); glLineStipple(1, 0x0f0f); shapes(loop); break;
    case 'n': glEnable(GL_POLYGON_STIPPLE); glPolygonStipple(&image[0][0][0]); shapes(filled); break;
    case 'o': plot(); break;
    case 'p': terrain(); break;
    case 'q': glRasterPos2f(-1, -1); glDrawPixels(800, 600, GL_RGB, GL_UNSIGNED_BYTE, image); break;
    case 'r':
        glEnable(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 512, 512, 0, GL_RGB, GL_UNSIGNED_BYTE, image);
        square(GL_QUADS);
    }
    glutSwapBuffers();
}

void key(unsigned char pressed, int x, int y) { habit = pressed; }

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(800, 600);
    glutCreateWindow("habits");
    for (int i = 0; i < 800 * 600 * 3; i++) image[i / 2400][i / 3 % 800][i % 3] = i * 7 % 251;
    for (int i = 0; i < 128 * 128; i++) {
        grid[i][0] = i % 128 / 70.0f - 0.9f;
        grid[i][1] = i / 128 / 70.0f - 0.9f;
        grid[i][2] = 0.1f * sinf(i % 128 / 9.0f);
    }
    for (int i = 0; i < 127 * 127 * 4; i++)
        quads[i / 4][i % 4] = i / 4 + i / 4 / 127 + i % 4 / 2 + (i + 1) / 2 % 2 * 128;
    glGenTextures(2, textures);
    for (int i = 0; i < 2; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 16, 16, 0, GL_RGB, GL_UNSIGNED_BYTE, image[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
    glNewList(list = glGenLists(1), GL_COMPILE);
    for (int i = 0; i < 6; i++) {
        glBegin(GL_QUADS);
        glNormal3f(i % 2, i / 2 % 2, i / 4);
        for (int j = 0; j < 4; j++) glVertex3f(j / 2 * 0.3f, (j + 1) / 2 % 2 * 0.3f, i * 0.05f);
        glEnd();
    }
    glEndList();
    glutDisplayFunc(display);
    glutKeyboardFunc(key);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}
