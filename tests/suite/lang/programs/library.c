/* The C library. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void) {
    char text[64], word[16], letter, *end;
    int a, b, n;
    float x;
    double y;
    printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%x|%#X|%#o|%hhd|%lu|%c|%%]\n", 1, 2, -3, 4, 5, 6, 255, 255, 8, 300, -1L, 'z');
    printf("[%f|%.0f|%8.2f|%-8.1f|%08.2f|%e|%.2E|%#.0f]\n", 1.5, 2.5, 3.14159, -1.25, -2.5, 12345.678, 0.00012, 3.0);
    printf("[%g|%g|%g|%g|%g|%.3g|%#g|%g]\n", 100000.0, 1000000.0, 0.0001, 0.00001234, 0.0, 2.0 / 3, 1.5, 999999.5);
    printf("[%s|%6s|%-6s|%.2s|%*d|%.*f]\n", "a", "b", "c", "def", -4, 7, 1, 0.25);
    n = snprintf(text, 5, "%d", 1234567);
    printf("%d %s\n", n, text);

    n = scanf("%d,%i %f%lf %c %3s", &a, &b, &x, &y, &letter, word);
    printf("%d: %d %d %g %g %c %s\n", n, a, b, x, y, letter, word);
    printf("%d ", scanf("%d", &a));
    printf("%s", fgets(text, sizeof text, stdin));
    scanf("%*s %[^\n]", text);
    printf("%s %d ", text, getchar());
    printf("%d ", scanf("%d", &a));
    printf("%d\n", feof(stdin) != 0);
    n = sscanf("v 1/2", "v %d/%d/%d", &a, &b, &n);
    printf("%d %d %d\n", n, a, b);

    strcat(strcpy(text, "one, two"), ",,three");
    printf("%zu %s %s %s\n", strlen(text), strchr(text, 't'), strrchr(text, 't'), strstr(text, "wo"));
    for (char *part = strtok(text, ", "); part; part = strtok(NULL, ", ")) printf("<%s>", part);
    strncpy(word, "abc", 8);
    memmove(word + 1, word, 3);
    memset(word, '-', 1);
    printf("%s %d %d %d\n", word, strcmp("a", "b") < 0, strncmp("abc", "abd", 2), memcmp("b", "a", 1) > 0);
    printf("%d %d %c %d\n", !!isdigit('4'), !!isalpha('4'), toupper('q'), !!isspace('\v'));
    printf("%d %g %ld ", atoi(" -12x"), atof("1.5e2z"), strtol("0x1fg", &end, 0));
    printf("%s %g %ld\n", end, modf(2.75, &y), lround(-2.5));

    for (int i = 0; i < 3; i++) printf("%d ", rand());
    srand(0xFFFFFFF0u);
    printf("%d ", rand());
    srand48(5);
    printf("%f\n", drand48());
    time_t leap_day = 951782400 + 3723;
    printf("%s", asctime(gmtime(&leap_day)));
    printf("%ld %ld\n", strtol("99999999999999999999", NULL, 10), strtol("-99999999999999999999", NULL, 10));
    printf("%g %.10g %#.3o %#o\n", (double)strtoul("-1", NULL, 10), strtof("0.1", NULL), 8, 8);
    int percent = 0, after = 0;
    sscanf("5 % 6", "%d%%%d", &percent, &after);
    printf("%d %d\n", percent, after);
    return 0;
}
