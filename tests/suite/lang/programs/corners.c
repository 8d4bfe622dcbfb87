// The corners of types and of the library's numbers.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum mask { TOP = 0x80000000, NEXT, HALF = TOP / 2 };
typedef enum { BELOW = -1, ABOVE = 0x80000000 } span;
enum wide { WIDE = 1L << 40 };

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
    _Bool flag = argc, *pointer = &flag;
    printf("%zu %zu %zu %zu\n", sizeof(argc == 1), sizeof !argc, sizeof(flag && flag), sizeof(flag ? flag : flag));
    printf("%zu %zu\n", sizeof flag, sizeof *pointer);

    enum mask mask = NEXT;
    span above = ABOVE;
    printf("%ld %ld %ld %d %ld %ld\n", (long)TOP, (long)mask, (long)HALF, TOP > 0, (long)above, (long)WIDE);
    printf("%zu %zu %zu\n", sizeof mask, sizeof(span), sizeof(enum wide));

    char *end, *reals[] = {"1e", "1e+", "2.5E-x", "1.e2", ".", "-", " +.e1", "", "0x", "inf", " -Infinity!", "infinit", "NaN", "in"};
    for (int i = 0; i < sizeof reals / sizeof *reals; i++) {
        double number = strtod(reals[i], &end);
        printf("%g %g [%s]\n", number, atof(reals[i]), end);
    }
    char *wholes[] = {"0x", "-0Xg", "0x1f", " +", "09", "x", ""};
    int radixes[] = {0, 10, 16, 36};
    for (int i = 0; i < 4 * sizeof wholes / sizeof *wholes; i++) {
        long number = strtol(wholes[i / 4], &end, radixes[i % 4]);
        printf("%ld [%s]\n", number, end);
    }

    double numbers[] = {0, 1, -3, 2.5, 5, 0.1, -1e17, 1e300, DBL_MAX, DBL_MIN, 5e-324, 1.5e-323, INFINITY};
    int exponents[] = {0, 3, -1, 1024, 2090, -1074, -1075, -2090, 100000, -100000}, exponent;
    for (int i = 0; i < 13; i++) {
        for (int j = 0; j < 10; j++) printf("%.17g ", ldexp(numbers[i], exponents[j]));
        for (int j = 0; j < 13; j++) {
            double rest = remainder(numbers[i], numbers[j]);
            isnan(rest) ? printf("nan ") : printf("%.17g ", rest);
        }
        double fraction = frexp(numbers[i], &exponent);
        printf("%.17g %d\n", fraction, exponent);
    }

    int sorted[] = {1, 3, 4, 6};
    for (int key = 0; key < 8; key++) {
        int *found = bsearch(&key, sorted, 4, sizeof key, by_value);
        printf("%ld\n", found ? found - sorted : -1);
    }
    return 0;
}
