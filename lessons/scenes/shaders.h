// Builds a shader program, and feeds it. Define
// GL_GLEXT_PROTOTYPES before any GL header.
#ifndef SHADERS_H
#define SHADERS_H

#include <GL/glut.h>
#include <stdio.h>

GLuint compile(GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    GLint ok;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    if (!ok) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s\n", log);
    }
    return shader;
}

// Draws with this pair from now on. It is built once.
GLuint useShaders(const char *vertex,
                  const char *fragment) {
    static GLuint program;
    if (!glIsProgram(program)) {
        program = glCreateProgram();
        glAttachShader(program,
            compile(GL_VERTEX_SHADER, vertex));
        glAttachShader(program,
            compile(GL_FRAGMENT_SHADER, fragment));
        // Desktop GL draws nothing without attribute 0.
        glBindAttribLocation(program, 0, "position");
        glLinkProgram(program);
    }
    glUseProgram(program);
    return program;
}

GLuint currentProgram(void) {
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return program;
}

// Where the current program keeps a uniform.
GLint uniform(const char *name) {
    return glGetUniformLocation(currentProgram(), name);
}

// Feeds an attribute `size` floats for each vertex, if
// the shader uses it. A stride of 0 means "packed".
void attribute(const char *name, int size, int stride,
               const void *first) {
    GLint at = glGetAttribLocation(currentProgram(), name);
    if (at < 0) return;
    glVertexAttribPointer(at, size, GL_FLOAT, GL_FALSE,
                          stride, first);
    glEnableVertexAttribArray(at);
}

#endif
