// The streams of the C++ library.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using std::cin;
using std::cout;
using std::endl;

struct Point { int x, y; };
std::ostream &operator<<(std::ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; }

int calls = 0;
int next() { return ++calls; }

int main() {
    int count, values[3];
    float x;
    char letter, word[8];
    std::string name, line;
    cin >> count >> values[count] >> x >> letter >> word >> name;
    cin.ignore(100, '\n');
    getline(cin, line);
    cout << values[2] << ' ' << x << letter << word << " " << name << "|" << line << endl;
    while (cin >> x) cout << x * 2 << ",";
    cout << cin.eof() << !cin << '\n';

    cout << 1.0 / 3 << " " << 1e7f << " " << 100.0 << " " << -5 << " " << 5u << " " << (unsigned char)65 << true << (short)3 << "\n";
    cout << next() << next() << Point{1, 2} << endl;
    cout << std::setw(6) << 42 << std::left << std::setw(4) << "ab" << std::setfill('*') << std::setw(8) << name << std::right << endl;
    cout << std::fixed << std::setprecision(2) << 3.14159 << " " << std::scientific << 1234.5 << " " << std::hex << 255 << std::dec << std::boolalpha << false << endl;
    cout.unsetf(std::ios::floatfield);
    cout.precision(3);
    cout << 2.0 / 3 << std::showpos << 1 << std::noshowpos << std::endl;

    std::ostringstream out;
    out << "Score: " << 12 << ' ' << 0.5;
    std::istringstream in(out.str());
    in >> name >> count >> x;
    cout << out.str().size() << name << count + x << endl;
    std::ifstream missing("no such file");
    if (!missing.is_open() && !missing) cout << "missing" << endl;
}
