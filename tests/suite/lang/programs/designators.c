// Designators that reach into members and elements.
#include <stdio.h>

struct point { int x, y; };
struct shape { struct point centre; int sides[3]; union { int whole; float real; }; int last; };

struct point corners[] = {[2].y = 5, 6, 7, [0].x = 1};

static void show(struct shape s) {
    printf("%d %d, %d %d %d, %d %d\n", s.centre.x, s.centre.y, s.sides[0], s.sides[1], s.sides[2], s.whole, s.last);
}

int main(int argc, char **argv) {
    show((struct shape){.centre.y = argc, .sides[1] = 5, 7, .centre.x = 3});
    show((struct shape){.real = 1.0f, 9});
    show((struct shape){1, 2, 3, .last = 4, .sides[2] = 8});
    int grid[2][3] = {[1][1] = 4, 5, [0] = {1, 2}};
    printf("%d %d %d %d\n", grid[0][1], grid[1][0], grid[1][1], grid[1][2]);
    printf("%zu %d %d %d\n", sizeof corners / sizeof *corners, corners[0].x, corners[2].y, corners[3].y);
    // The last designator wins, whether it or an earlier one is computed.
    show((struct shape){.last = argc + 1, .sides[0] = argc, .last = 7, .sides[0] = 0});
    show((struct shape){.centre.x = argc, .sides[2] = 4, .centre = {.y = 2}, .sides = {6}});
    struct { char name[4]; int n; } named = {.name[0] = argc, .name[3] = argc, .name = "ab"};
    printf("%s %d\n", named.name, named.name[3]);
    return 0;
}
