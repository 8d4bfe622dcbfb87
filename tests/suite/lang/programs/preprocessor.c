// Packing, conditions, `#`, and macros with any number of arguments.
#include <limits.h>
#include <stdio.h>

#pragma pack(push, 2)
#pragma pack(push)
struct two { char c; int i; };
#pragma pack(1)
struct one { char c; int i; };
#pragma pack(pop)
struct two_again { char c; int i; };
#pragma pack(pop)
struct natural { char c; double d; };

#define SAY(arguments...) printf(arguments)
#define LOG(format, rest...) printf(format "\n", ##rest)
#define NOTE(format, ...) printf(format "\n", ##__VA_ARGS__)
#define TEXT_OF(x) #x

int main(void) {
    SAY("%zu %zu\n", sizeof(struct two), sizeof(struct one));
    LOG("%zu %zu", sizeof(struct two_again), sizeof(struct natural));
    LOG("alone");
    NOTE("alone");
#if __STDC_VERSION__ >= 199901L
    NOTE("C%d", 99);
#endif
#if -1 > 0u && -1 < 0xFFFFFFFF && ~0u >> 63 == 1 && -2 >> 1u < 0 && -1 / 2u > 0 && -1 % 10u == 5
    NOTE("unsigned operands");
#endif
#if (1 ? -1 : 0u) > 0 && (0u < 1) - 2 < 0 && ULONG_MAX > UINT_MAX && -1 > UINT_MAX && 0xFFFFFFFFFFFFFFFF > 0
    NOTE("unsigned results");
#endif
#ifdef __LINE__
#if defined(__FILE__)
    NOTE("places");
#endif
#endif
    puts(TEXT_OF(a\tb\n "c\n" '\\' \\ \x41));
    return 0;
}
