// C functions that are easier to write in C++, most of them Microsoft's.

int sprintf_s(char *to, size_t size, const char *format, ...) { return vsnprintf(to, size, format, __rest); }
int sprintf_s(char *to, const char *format, ...) { return vsprintf(to, format, __rest); }
int _vscprintf(const char *format, va_list rest) { return vsnprintf(0, 0, format, rest); }
int vsprintf_s(char *to, size_t size, const char *format, va_list rest) { return vsnprintf(to, size, format, rest); }
int vsprintf_s(char *to, const char *format, va_list rest) { return vsprintf(to, format, rest); }
int strcpy_s(char *to, size_t size, const char *from) { return !strcpy(to, from); }
int strcpy_s(char *to, const char *from) { return !strcpy(to, from); }
int strcat_s(char *to, size_t size, const char *from) { return !strcat(to, from); }
int strcat_s(char *to, const char *from) { return !strcat(to, from); }
int fopen_s(FILE **file, const char *name, const char *mode) { return !(*file = fopen(name, mode)); }
char *gets_s(char *to, size_t size = 0) { return gets(to); }

char *itoa(int number, char *to, int radix) {
    sprintf(to, radix == 16 ? "%x" : radix == 8 ? "%o" : "%d", number);
    if (radix != 8 && radix != 10 && radix != 16) __fail("`itoa` supports only the bases 8, 10 and 16");
    return to;
}
int _itoa_s(int number, char *to, int radix) { return !itoa(number, to, radix); }
int _itoa_s(int number, char *to, size_t size, int radix) { return _itoa_s(number, to, radix); }
char *_itoa(int number, char *to, int radix) { return itoa(number, to, radix); }

double modf(double number, double *whole) { return number - (*whole = trunc(number)); }
float modff(float number, float *whole) { return number - (*whole = trunc(number)); }

double frexp(double number, int *exponent) {
    *exponent = 0;
    if (number == 0 || !isfinite(number)) return number;
    for (; fabs(number) >= 1; ++*exponent) number /= 2;
    for (; fabs(number) < 0.5; --*exponent) number *= 2;
    return number;
}
float frexpf(float number, int *exponent) { return frexp(number, exponent); }

enum { ENOENT = 2, EINTR = 4, EBADF = 9, ENOMEM = 12, EACCES = 13, EEXIST = 17, EINVAL = 22, EDOM = 33, ERANGE = 34 };
int errno = __report_errors_in(&errno);

// Gives the `result` that a function of <math.h> has for `x` and `y`, and reports it if it is an error.
template <class T> T __checked(T result, double x, double y = 0) {
    if (isnan(result) && !isnan(x) && !isnan(y)) errno = EDOM;
    if (isinf(result) && isfinite(x) && isfinite(y)) errno = ERANGE;
    return result;
}

char *strerror(int error) {
    switch (error) {
    case 0: return "Success";
    case ENOENT: return "No such file or directory";
    case EINTR: return "Interrupted system call";
    case EBADF: return "Bad file descriptor";
    case ENOMEM: return "Cannot allocate memory";
    case EACCES: return "Permission denied";
    case EEXIST: return "File exists";
    case EINVAL: return "Invalid argument";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    default: return "Unknown error";
    }
}
void perror(const char *text) { fprintf(stderr, "%s%s%s\n", text ? text : "", text && *text ? ": " : "", strerror(errno)); }

struct div_t { int quot, rem; };
div_t div(int top, int bottom) { return {top / bottom, top % bottom}; }

int strncpy_s(char *to, size_t size, const char *from, size_t count) { return snprintf(to, size, "%.*s", (int)count, from) < 0; }
char *getcwd(char *to, size_t size) { return strcpy(to ? to : (char *)malloc(2), "."); }
char *_getcwd(char *to, size_t size) { return getcwd(to, size); }
char *_strlwr(char *text) {
    for (char *letter = text; *letter; letter++) *letter = tolower(*letter);
    return text;
}
char *_strupr(char *text) {
    for (char *letter = text; *letter; letter++) *letter = toupper(*letter);
    return text;
}
char *strlwr(char *text) { return _strlwr(text); }
char *strupr(char *text) { return _strupr(text); }
char *strrev(char *text) { return reverse(text, text + strlen(text)), text; }
char *gcvt(double number, int digits, char *to) { return sprintf(to, "%.*g", digits, number), to; }
unsigned arc4random() { return random_device()(); }
unsigned arc4random_uniform(unsigned count) { return count ? arc4random() % count : 0; }
void clrscr() { __decline("clrscr"); }

char *strtok_r(char *text, const char *separators, char **rest) {
    char *start = text ? text : *rest;
    start += strspn(start, separators);
    *rest = start + strcspn(start, separators);
    if (*rest == start) return 0;
    if (**rest) *(*rest)++ = 0;
    return start;
}
char *strtok_s(char *text, const char *separators, char **rest) { return strtok_r(text, separators, rest); }

enum { F_OK, X_OK, W_OK, R_OK = 4 };
int access(const char *name, int mode) {
    FILE *file = fopen(name, "r");
    return file ? fclose(file) : -1;
}

// A file can be written in any folder.
int mkdir(const char *name, int mode = 0) { return 0; }
int _mkdir(const char *name) { return 0; }
