// Classes, references, overloads and templates.
#include <cmath>
#include <cstdio>
#include <initializer_list>

struct Noisy {
    int id;
    Noisy(int id = 0) : id(id) { printf("+%d ", id); }
    Noisy(const Noisy &other) : id(other.id + 100) { printf("c%d ", id); }
    ~Noisy() { printf("-%d ", id); }
    bool positive() const { return id > 0; }
};
struct Holder { Noisy first, second{2}; };

class Vec {
public:
    float x, y;
    static int made;
    static const int SIZE = 2;
    Vec() : Vec(0, 0) {}
    Vec(float x, float y);
    Vec operator+(const Vec &other) const { return Vec(x + other.x, y + other.y); }
    Vec operator-() const { return {-x, -y}; }
    Vec &operator*=(float k) { x *= k; y *= k; return *this; }
    float &operator[](int i) { return i ? y : x; }
    operator float *() { return &x; }
    float length() const;
    friend Vec operator*(float k, Vec v) { return v *= k; }
    static Vec unit() { return Vec(1, 0); }
};
int Vec::made = 0;
Vec::Vec(float x, float y) { this->x = x; this->y = y; made++; }
float Vec::length() const { return sqrt(x * x + y * y); }

struct Body { Vec at; int mass = 3; void push(float by = 1) { at.x += by; } };
struct Ball : public Body {
    float radius;
    Ball(float radius) : radius(radius) { mass *= 2; }
    void push() { Body::push(radius); }
};

enum class Mode { Off, On = 4 };
enum Side { Left, Right };
namespace geometry { const double HALF = 0.5; int twice(int n) { return 2 * n; } }
using namespace geometry;
using Number = double;

template <typename T> T largest(T a, T b) { return a > b ? a : b; }
template <class T, int N> struct Box { T items[N]; T last() { return items[N - 1]; } };

const char *kind(int) { return "int"; }
const char *kind(double) { return "double"; }
const char *kind(const char *) { return "text"; }
const char *kind(Vec &) { return "vec"; }
void exchange(int &a, int &b) { int kept = a; a = b; b = kept; }
float first(float *numbers) { return numbers[0]; }
Noisy make(int id) { return Noisy(id); }
int by_value(Noisy copy) { return copy.id; }

int leave(int how) {
    Noisy outer(10);
    for (int i = 0; i < 3; i++) {
        Noisy inner(20 + i);
        if (i == 0) continue;
        if (how == 0) break;
        if (how == 1) return inner.id;
        goto done;
    }
done:
    return outer.id;
}

Body bodies[2];
Vec origin(3, 4);

int main() {
    for (int how = 0; how < 3; how++) printf("=%d\n", leave(how));
    {
        Noisy a = make(1), b(a);
        const Noisy &kept = make(3);
        printf("%d ", by_value(a));
        if (make(4).positive() || make(5).positive()) printf("yes ");
        Holder holder;
        Holder twin = holder;
        Noisy *one = new Noisy(7);
        delete one;
        static Noisy *never = nullptr;
        delete never;
        Noisy row[2] = {8};
    }
    puts("");
    float k = 2;
    Vec a(k * k, k), b = -(a + origin), c(a), d;
    (b *= 2)[1] += 1;
    d = 0.5f * c + Vec::unit();
    printf("%g %g %g %g %g %d\n", b.x, b[1], d.x, origin.length(), first(d), Vec::SIZE);
    Ball ball(1.5f), *pointer = &ball;
    Body &body = ball;
    pointer->push();
    body.push();
    printf("%g %d %d %d\n", ball.at.x, body.mass, bodies[1].mass, Vec::made);
    int m = 1, n = 2, &alias = m;
    exchange(alias, n);
    (m > n ? m : n) = 9;
    printf("%d %d %s %s %s %s %s\n", m, n, kind('a'), kind(1.0f), kind("x"), kind(a), kind(true));
    Box<Number, 3> box = {{1, 2, 3.5}};
    Mode mode = Mode::On;
    Side side = Side(1);
    auto triple = [](int value) { return 3 * value; };
    printf("%g %d %d %d %g %d\n", box.last(), largest(2, 5), static_cast<int>(mode), side == Right, HALF * geometry::twice(3), triple(2));
    int **grid = new int *[2];
    for (int i = 0; i < 2; i++) grid[i] = new int[3]{i, 5};
    Vec *points = new Vec[3];
    float (*rows)[2] = new float[m][2]();
    printf("%d %g %g %g %zu %g\n", grid[1][0] + grid[0][1], points[2].y, rows[8][1], std::abs(-1.5), sizeof(std::sqrt(k)), float(m) / 2);
    delete[] points;
    for (auto &value : box.items) value *= 2;
    for (int value : {1, 2}) printf("%g ", box.items[value]);
}
