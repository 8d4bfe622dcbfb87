// Where operators are found, and which side of one comes first.
#include <iostream>
#include <string>

namespace maths {
struct Vector { int x; };
Vector operator+(Vector a, Vector b) { return {a.x + b.x}; }
Vector twice(Vector a) { return a + a; }
std::ostream &operator<<(std::ostream &out, const Vector &v) { return out << '<' << v.x << '>'; }
}

int total;
int reset() {
    total = 50;
    return 1;
}

int main() {
    maths::Vector v = {2};
    std::cout << v + v << maths::twice(v) << '\n';

    total += 2 * reset() + 1;
    std::cout << total << '\n';

    std::string path = "a.tar.gz";
    std::cout << path.rfind(".") << path.rfind("ar") << path.rfind('.', 4) << path.rfind("zip") << '\n';
}
