// OpenGL ES 2 has no matrix stack, so a program brings
// its own matrices. These are GL's, column by column.
#ifndef MATRIX_H
#define MATRIX_H

#include "shaders.h"
#include <math.h>

typedef struct { float m[16]; } Matrix;

// a x b: a vertex meets b first.
Matrix times(Matrix a, Matrix b) {
    Matrix product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int k = 0; k < 4; k++)
                product.m[4 * column + row] +=
                    a.m[4 * k + row] * b.m[4 * column + k];
    return product;
}

// As glTranslatef.
Matrix translation(float x, float y, float z) {
    Matrix result = {{1, 0, 0, 0,
                      0, 1, 0, 0,
                      0, 0, 1, 0,
                      x, y, z, 1}};
    return result;
}

// As glRotatef.
Matrix rotation(float degrees, float x, float y, float z) {
    float length = sqrtf(x * x + y * y + z * z);
    float c = cosf(degrees * M_PI / 180), d = 1 - c;
    float s = sinf(degrees * M_PI / 180);
    x /= length;
    y /= length;
    z /= length;
    Matrix result = {{
        x*x*d + c,   y*x*d + z*s, z*x*d - y*s, 0,
        x*y*d - z*s, y*y*d + c,   z*y*d + x*s, 0,
        x*z*d + y*s, y*z*d - x*s, z*z*d + c,   0,
        0,           0,           0,           1}};
    return result;
}

// As gluPerspective.
Matrix perspective(float degrees, float aspect,
                   float zNear, float zFar) {
    float f = 1 / tanf(degrees * M_PI / 360);
    Matrix result = {{0}};
    result.m[0] = f / aspect;
    result.m[5] = f;
    result.m[10] = (zFar + zNear) / (zNear - zFar);
    result.m[11] = -1;
    result.m[14] = 2 * zFar * zNear / (zNear - zFar);
    return result;
}

// A camera at x, y, z that looks at the origin, y up.
Matrix lookFrom(float x, float y, float z) {
    float level = sqrtf(x * x + z * z);
    float pitch = atan2f(y, level) * 180 / M_PI;
    float yaw = atan2f(x, z) * 180 / M_PI;
    return times(times(rotation(pitch, 1, 0, 0),
                       rotation(-yaw, 0, 1, 0)),
                 translation(-x, -y, -z));
}

// Sets a mat4 uniform of the current program.
void setMatrix(const char *name, Matrix value) {
    glUniformMatrix4fv(uniform(name), 1, GL_FALSE, value.m);
}

#endif
