// Empties a matrix stack down to one identity matrix.
static void glstep_reset_stack(GLenum mode, GLenum depth_name) {
    GLint depth;
    glMatrixMode(mode);
    for (glGetIntegerv(depth_name, &depth); depth > 1; depth--)
        glPopMatrix();
    glLoadIdentity();
}

// Every frame starts from OpenGL's default state.
static void glstep_display(void) {
    GLint depth;
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glstep_sketch();

    // RESETS
    glstep_reset_stack(GL_TEXTURE, GL_TEXTURE_STACK_DEPTH);
    glstep_reset_stack(GL_PROJECTION, GL_PROJECTION_STACK_DEPTH);
    glstep_reset_stack(GL_MODELVIEW, GL_MODELVIEW_STACK_DEPTH);
    for (glGetIntegerv(GL_ATTRIB_STACK_DEPTH, &depth); depth > 0; depth--)
        glPopAttrib();
    glutSwapBuffers();
}

static void glstep_tick(int value) {
    glutPostRedisplay();
    glutTimerFunc(16, glstep_tick, value);
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_ALPHA);
    glutInitWindowSize(800, 600);
    glutCreateWindow("Sketch");
    glutDisplayFunc(glstep_display);
    glutTimerFunc(16, glstep_tick, 0);
    glutMainLoop();
    return 0;
}
