// Names in other scripts, with the accents and joiners that those need.
#include <stdio.h>

#define 宽度 8

typedef struct { int 横, 纵; } 点;

int main(void) {
    点 位置 = {宽度, 2};
    int संख्या = 3, ความเร็ว = 4, скорость = 5, col·lisió = 6, 🙂 = 7;
第一步:
    printf("%d %d %d %d %d %d\n", 位置.横 + 位置.纵, संख्या, ความเร็ว, скорость, col·lisió, 🙂);
    return 0;
}
