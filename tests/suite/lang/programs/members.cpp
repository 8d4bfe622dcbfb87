// The rarer members of streams, containers and enumerations.
#include <array>
#include <deque>
#include <iostream>
#include <list>
#include <sstream>
using namespace std;

enum Mask { LOW = 1, TOP = 0x80000000 };
enum class Step { First = 2, Second = Step::First + 1 };

int main() {
    Mask mask = TOP;
    cout << mask << ' ' << LOW - 2 << ' ' << (int)Step::Second << ' ' << sizeof(mask == LOW) << endl;

    short negative = -2;
    cout << hex << negative << ' ' << (unsigned short)negative << ' ' << oct << negative << ' ' << dec << negative << endl;

    stringstream filled("abcdef"), appended("abc", ios::in | ios::out | ios::ate);
    filled << 12;
    appended << 12;
    cout << filled.str() << ' ' << appended.str() << endl;
    filled.str("xy");
    filled << 1 << 234;
    int number;
    filled >> number;
    cout << number << endl;

    list<int> items = {1, 2, 1, 3, 1};
    items.remove(items.front());
    for (int item : items) cout << item;
    array<int, 2> two = {};
    deque<int> sevens(3, 7), zeros(2);
    cout << ' ' << two.empty() << sevens.size() << sevens.back() << zeros.size() << zeros[1] << endl;
}
