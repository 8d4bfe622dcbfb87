// Particles in a ring buffer. A particle is sent to the
// GPU once, at its birth; the vertex shader moves it.
#ifndef FOUNTAIN_H
#define FOUNTAIN_H

#include "matrix.h"

// The most particles that the buffer holds.
#ifndef MAX_PARTICLES
#define MAX_PARTICLES 6000
#endif

// Seconds until a particle's slot is used again.
#define LIFETIME 3.0f

// The most particles in one upload.
#define BATCH 256

typedef struct {
    float position[3], colour[3], direction[3], start;
} Particle;

typedef struct {
    float position[3], direction[3], colour[3];
} Shooter;

// From -1 to 1, and always the same for the same seed.
float noise(unsigned seed) {
    seed *= 2654435761u;
    seed = (seed ^ (seed >> 15)) * 2246822519u;
    return ((seed ^ (seed >> 13)) >> 8) / 8388608.0f - 1;
}

// Fills in particle number n, which is born at `start`.
void launch(Particle *particle, const Shooter *shooter,
            float spread, int n, float start) {
    // Most stay near the middle of the jet.
    float a = M_PI * noise(3 * n), b = noise(3 * n + 1);
    float r = spread * sqrtf(fabsf(noise(3 * n + 2)));
    float ring = r * sqrtf(1 - b * b);
    float push[] = {ring * cosf(a), r * b, ring * sinf(a)};
    for (int i = 0; i < 3; i++) {
        particle->position[i] = shooter->position[i];
        particle->colour[i] = shooter->colour[i];
        particle->direction[i] =
            shooter->direction[i] + push[i];
    }
    particle->start = start;
}

// Uploads the particles that are due by `now`, over the
// oldest in a ring of `size`. Returns how many it holds.
int shoot(const Shooter *shooters, int count, float spread,
          int size, float now) {
    static GLuint buffer;
    static int born;
    if (!glIsBuffer(buffer)) {
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER,
                     MAX_PARTICLES * sizeof(Particle),
                     NULL, GL_DYNAMIC_DRAW);
        born = 0;
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (size > MAX_PARTICLES) size = MAX_PARTICLES;
    if (size < 1) return 0;

    // Skip any that would be overwritten straight away.
    float rate = size / LIFETIME;
    int due = (int)(now * rate) + 1;
    if (born < due - size) born = due - size;
    while (born < due) {
        // A batch stops at the end of the ring.
        Particle batch[BATCH];
        int slot = born % size, n = 0;
        while (born < due && n < BATCH && slot + n < size) {
            launch(&batch[n++], &shooters[born % count],
                   spread, born, born / rate);
            born++;
        }
        glBufferSubData(GL_ARRAY_BUFFER,
                        slot * sizeof(Particle),
                        n * sizeof(Particle), batch);
    }
    return born < size ? born : size;
}

void particleField(const char *name, int size, size_t at) {
    attribute(name, size, sizeof(Particle), (void *)at);
}

// Draws the first `count` particles of the bound buffer.
void drawParticles(int count) {
    particleField("position", 3, 0);
    particleField("colour", 3, 3 * sizeof(float));
    particleField("direction", 3, 6 * sizeof(float));
    particleField("start", 1, 9 * sizeof(float));
    // Desktop GL needs these for sized and round points.
    glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
    glEnable(GL_POINT_SPRITE);
    glDrawArrays(GL_POINTS, 0, count);
}

#endif
