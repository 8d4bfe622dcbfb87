/* Integer and floating-point rules, and expressions that can be parsed in two ways. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef float real;
typedef unsigned char octet;
#define SQUARE(x) ((x) * (x))

int calls;
int next(void) { return ++calls; }
void three(int a, int b, int c) { printf("%d %d %d\n", a, b, c); }

int main(void) {
    int a = 7, b = -2, i = 3, list[4] = {5, 6, 7, 8}, *p = list;
    unsigned u = 3;
    long big = 1L << 40;
    octet small = 250;
    char letter = 200;
    real x = 0.1f;
    printf("%d %d %d %d\n", a / b, a % b, -a / 2, -a >> 1);
    printf("%u %d %d %ld\n", u - 4, b < u, b < (long)u, big * a);
    small += 10;
    printf("%d %d %d %d\n", small, letter, (octet)-1, (short)70000);
    printf("%.10f %.10f %.10f\n", x * 3, x * 3.0, x + x + x);
    printf("%d %d %d\n", x == 0.1, (int)-2.7, (int)(x * 10));
    printf("%d %d %d %d\n", (a) - b, (a) * b, (a) & 3, (list[1]) * (a));
    printf("%f %f %d %d\n", (real) - a, (real)(a) / 2, (octet) * p, SQUARE(a + 1));
    printf("%d %d\n", a < b > i, (i < a) + (a > (b)));
    printf("%zu %zu %zu %zu\n", sizeof(int) * 2, sizeof(real) * a, sizeof list / sizeof *list, sizeof(list[0]) - 1);
    printf("%zu %zu %zu %zu\n", sizeof 'a', sizeof "abc", sizeof(long) + 1, sizeof(octet) & 7);
    a = -i++;
    b = !i--;
    printf("%d %d %d\n", a, b, i);
    a = *p++;
    b = ++*p;
    (*p)++;
    *++p += 2;
    a += ~i--;
    printf("%d %d %d %d %d\n", a, b, list[1], list[2], (int)(p - list));
    printf("%d %d\n", a > 0 ? 1 : a < -5 ? 2 : 3, (a = 4, b = a * 2));
    a = b = i = 2.9;
    a *= 1.5;
    a <<= 2;
    a ^= 5;
    printf("%d %d %d %d\n", a, 0 && next(), 1 || next(), calls);
    three(next(), next(), next());
    /* A repeated computation is shared only while its operands keep their values. */
    b = (a + i) * 2 + (a + i);
    a++;
    b += (a + i) * 2 + (b < 0 ? a * i : 1) + a * i;
    for (int turn = 0; turn < 2; turn++) b += (a + i) * 2, i += a * i;
    printf("%d %d\n", b, a * i + (a + i) * 2);
    printf("%d %u %ld %d %d %d\n", INT_MIN, UINT_MAX, LONG_MAX, 0x1F, 017, '\n' + '\x41' + '\101');
    printf("%f %f %d %d\n", 1 / 0.0, -0.0, NAN < 1, !(NAN >= 1));
    printf("%d %f %f %f\n", abs(-2.5), fabs(-2.5), fmod(7.5, 2), pow(2, 0.5));
    printf("%.12f %.12f %.12f %f %f\n", sin(x), sinf(x), atan2(1, -1), floor(-1.5), round(2.5));
    printf("%lu %f %lu\n", 18446744073709551615u / 3, (double)18446744073709551615u, (unsigned long)1e19);
    return 0;
}
