// Packing, and macros with any number of arguments.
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

int main(void) {
    SAY("%zu %zu\n", sizeof(struct two), sizeof(struct one));
    LOG("%zu %zu", sizeof(struct two_again), sizeof(struct natural));
    LOG("alone");
    NOTE("alone");
#if __STDC_VERSION__ >= 199901L
    NOTE("C%d", 99);
#endif
    return 0;
}
