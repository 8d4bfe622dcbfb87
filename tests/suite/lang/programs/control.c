/* Statements, variable arguments and the preprocessor. */
#include <stdarg.h>
#include <stdio.h>

#define COUNT 3
#define TEXT_OF(x) #x
#define VALUE_OF(x) TEXT_OF(x)
#define JOIN(a, b) a##b
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#define TWICE(statement) do { statement; \
    statement; } while (0)
#define APPLY(f, x) f(x)
#define EMPTY
int self = 2;
#define self (self + 1)

#if defined(COUNT) && COUNT * 2 > 5 && !defined NOTHING && (UNKNOWN ? 0 : 1)
#  define CHOSEN "first"
#elif 1 / 0
#  error it's never read
#else
#  define CHOSEN "last"
#endif
#if 0
don't @ parse this
#endif

static limit = 4;
twice(int n) { return 2 * n; }

int old_style(count, scale, text, spare)
register unsigned count;
char *text;
double scale;
{ return count * scale + *text + spare; }

double mean(int count, ...) {
    va_list numbers;
    double total = 0;
    va_start(numbers, count);
    for (int i = 0; i < count; i++) total += va_arg(numbers, double);
    total += va_arg(numbers, int);
    va_end(numbers);
    return total / count;
}

void report(const char *format, ...) {
    char text[32];
    va_list rest;
    va_start(rest, format);
    vsnprintf(text, sizeof text, format, rest);
    va_end(rest);
    puts(text);
}

main() {
    int JOIN(total, 1) = 0, i, j;
    for (i = 0, j = 9; i < j; i++, j--) {
        switch (i) {
            int skipped;
        case 0: total1 += 1;
        case COUNT - 2: total1 += 10; break;
        default: { total1 += 100; continue; }
        case 'a': return 1;
        }
        total1 *= 2;
    }
    do { if (i-- % 2) continue; total1++; } while (i > 0);
again:
    while (1) {
        if (++i < limit) goto again;
        else if (i < 6) continue;
        else break;
    }
    if (i) if (!j) i = 0; else i = -i;
    TWICE(total1++);
    SAY("%d %d %d", total1, i, fibonacci(15));
    SAY("plain" EMPTY);
    SAY("%d", old_style(2, 1.5, "a", 1));
    SAY("%s %s %s %s %d %d", TEXT_OF(a  +  "b"), VALUE_OF(COUNT), CHOSEN, __func__, self, __LINE__);
    report("%g %d %s", mean(2, 1.5, 2.5f, 1), APPLY(twice, APPLY(twice, 3)), "and a text that is cut short");
    return 0;
}

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
