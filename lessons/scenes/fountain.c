// Three jets of sparks over still water.
#define GL_GLEXT_PROTOTYPES
#include "fountain.h"

// Each has a position, a direction and a colour.
Shooter shooters[] = {
    {{-1.5, 0.0, 0.0}, {0.95, 2.5, 0.0}, {1.0, 0.3, 0.08}},
    {{0.0, 0.0, 0.0}, {0.0, 3.05, 0.0}, {0.12, 0.9, 0.4}},
    {{1.5, 0.0, 0.0}, {-0.95, 2.5, 0.0}, {0.2, 0.35, 1.0}}};
float spread = 0.34;

float aspect = 1;

void drawPool(void);
void useSparkShaders(void);

void display(void) {
    // It has been playing since before the window opened.
    float now = 3 + glutGet(GLUT_ELAPSED_TIME) / 1000.0f;
    glClearColor(0.015, 0.02, 0.05, 1.0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    drawPool();

    Matrix camera = times(lookFrom(0.0, 0.7, 5.4),
                          translation(0.0, -0.8, 0.0));
    Matrix turned = rotation(8 * now - 40, 0, 1, 0);
    useSparkShaders();
    setMatrix("projection", perspective(45, aspect, 1, 20));
    setMatrix("camera", times(camera, turned));
    glUniform1f(uniform("time"), now);
    glUniform1f(uniform("gravity"), 2.2);

    int count = shoot(shooters, 3, spread,
                      MAX_PARTICLES, now);
    glUniform1f(uniform("mirror"), 0.0);
    drawParticles(count);
    glUniform1f(uniform("mirror"), 1.0); // The reflection
    drawParticles(count);

    glutSwapBuffers();
}

// A glow on the water, in rings that fade outwards.
void drawPool(void) {
    glUseProgram(0);
    for (int ring = 0; ring < 6; ring++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int i = 0; i < 66; i++) {
            float r = (ring + i % 2) / 6.0f;
            float a = M_PI * (i / 2) / 16;
            float light = (1 - r * r) * (1 - r * r);
            glColor3f(0.03f * light, 0.08f * light,
                      0.17f * light);
            glVertex2f(1.3f * r * cosf(a) / aspect,
                       0.24f * r * sinf(a) - 0.38f);
        }
        glEnd();
    }
}

const char *vertexSource =
    "#version 120\n"
    "uniform mat4 projection, camera;\n"
    "uniform float time, gravity, mirror;\n"
    "attribute vec3 position, colour, direction;\n"
    "attribute float start;\n"
    "varying vec3 glow;\n"
    "void main() {\n"
    "    float age = max(time - start, 0.0);\n"
    "    vec3 at = position + direction * age;\n"
    "    at.y -= 0.5 * gravity * age * age;\n"
    // It bounces off the water, and dies away.
    "    at.y = max(at.y, -0.15 * at.y);\n"
    "    glow = colour / (age + 0.6);\n"
    "    glow *= 1.0 - smoothstep(2.4, 3.0, age);\n"
    "    glow *= 0.8 + 0.5 * sin(9.0 * age + 5e2 * start);\n"
    // The reflection ripples, and fades with depth.
    "    float wave = sin(14.0 * at.y - 3.0 * time);\n"
    "    at.x += mirror * 0.04 * at.y * wave;\n"
    "    glow *= mix(1.0, 0.3 * exp(-at.y), mirror);\n"
    "    at.y *= 1.0 - 2.0 * mirror;\n"
    "    gl_Position = projection * camera * vec4(at, 1);\n"
    "    gl_PointSize = 10.0;\n"
    "}\n";

const char *fragmentSource =
    "#version 120\n"
    "#ifdef GL_ES\n"
    "precision mediump float;\n"
    "#endif\n"
    "varying vec3 glow;\n"
    "void main() {\n"
    "    float r = 2.0 * length(gl_PointCoord - 0.5);\n"
    "    float soft = max(1.0 - r, 0.0);\n"
    "    float core = 2.6 * soft * soft * soft;\n"
    "    gl_FragColor = vec4(core * glow, 1.0);\n"
    "}\n";

void useSparkShaders(void) {
    useShaders(vertexSource, fragmentSource);
}

void tick(int unused) {
    glutPostRedisplay();
    glutTimerFunc(16, tick, unused);
}

void reshape(int width, int height) {
    glViewport(0, 0, width, height);
    aspect = (float)width / height;
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE);
    glutInitWindowSize(800, 600);
    glutCreateWindow("The particle fountain");
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutTimerFunc(16, tick, 0);
    glutMainLoop();
    return 0;
}
