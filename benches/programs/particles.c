/* The fountain with 100,000 particles: the cost of a program's own shaders and buffers. */
#define MAX_PARTICLES 100000
#include "fountain.c"
