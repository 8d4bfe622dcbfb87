// The table's texture, painted texel by texel.
#ifndef MARKINGS_H
#define MARKINGS_H

#include <GL/glut.h>
#include <math.h>
#include <string.h>

#define TEXELS_S 256
#define TEXELS_T 512

// Texels in one unit of the table, across and along it.
#define PER_X 256.0f
#define PER_Y 320.0f

typedef GLubyte Texel[3];

// Inks the texel s, t from the centre and its three
// mirror images. An amount from 0 to 1 softens an edge.
void inkTexel(Texel *image, int s, int t,
              const GLubyte *ink, float amount) {
    if (amount <= 0 || t >= TEXELS_T / 2) return;
    if (amount > 1) amount = 1;
    int right = TEXELS_S / 2 + s;
    int left = TEXELS_S / 2 - 1 - s;
    int upper = (TEXELS_T / 2 + t) * TEXELS_S;
    int lower = (TEXELS_T / 2 - 1 - t) * TEXELS_S;
    GLubyte *texel = image[upper + right];
    for (int c = 0; c < 3; c++)
        texel[c] += (int)((ink[c] - texel[c]) * amount);
    memcpy(image[upper + left], texel, 3);
    memcpy(image[lower + right], texel, 3);
    memcpy(image[lower + left], texel, 3);
}

// A line across the table.
void inkLine(Texel *image, int from, int to,
             const GLubyte *ink) {
    for (int t = from; t < to; t++)
        for (int s = 0; s < TEXELS_S / 2; s++)
            inkTexel(image, s, t, ink, 1);
}

// A ring round x, y, between two radii.
void inkRing(Texel *image, float x, float y, float inner,
             float outer, const GLubyte *ink) {
    int first = fmaxf(0, (y - outer) * PER_Y - 1);
    for (int t = first; t <= (y + outer) * PER_Y; t++) {
        float dy = (t + 0.5f) / PER_Y - y;
        int s = fmaxf(0, (x - outer) * PER_X - 1);
        while (s <= (x + outer) * PER_X) {
            float dx = (s + 0.5f) / PER_X - x;
            float r = sqrtf(dx * dx + dy * dy);
            float in = fminf(r - inner, outer - r) * PER_X;
            inkTexel(image, s, t, ink, in + 0.5f);
            // Far from the ring, skip towards it.
            s += in < -2 ? (int)(-in - 1) : 1;
        }
    }
}

// Paints the markings into the bound texture's mipmaps.
void paintMarkings(void) {
    static const GLubyte red[] = {225, 50, 65};
    static const GLubyte blue[] = {35, 115, 225};
    static const GLubyte hole[] = {150, 170, 195};
    Texel image[TEXELS_T * TEXELS_S];
    memset(image, 250, sizeof image);
    for (int t = 8; t < TEXELS_T / 2; t += 20)
        for (int s = 7; s < TEXELS_S / 2; s += 16) {
            inkTexel(image, s, t, hole, 1);
            inkTexel(image, s, t + 1, hole, 1);
        }
    inkLine(image, 0, 3, red);
    inkLine(image, 84, 90, blue);
    inkRing(image, 0, 0, 0.14f, 0.158f, red);
    inkRing(image, 0, 0, -1, 0.03f, red);
    inkRing(image, 0, 0.8f, 0.19f, 0.208f, blue);
    inkRing(image, 0.31f, 0.5f, 0.08f, 0.093f, red);
    inkRing(image, 0.31f, 0.5f, -1, 0.02f, red);
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB,
                      TEXELS_S, TEXELS_T,
                      GL_RGB, GL_UNSIGNED_BYTE, image);
}

// Binds the table's texture, making it the first time.
void bindMarkings(void) {
    static GLuint texture;
    if (glIsTexture(texture)) {
        glBindTexture(GL_TEXTURE_2D, texture);
        return;
    }
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    GL_LINEAR_MIPMAP_LINEAR);
    paintMarkings();
}

#endif
