// What the library gives that refers to something else, and the errors that it reports.
#include <algorithm>
#include <bitset>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <iomanip>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>
using namespace std;

struct Loud {
    int n;
    Loud(int n) : n(n) {}
    Loud(const Loud &other) : n(other.n) { cout << "copy "; }
    bool operator<(const Loud &other) const { return n < other.n; }
};

struct Handle {
    int n = 1;
    operator int &() { return n; }
};

struct Meters {
    float length;
    operator float() const { return length; }
    const float *operator&() const { return &length; }
};

void which(int &) { cout << "variable "; }
void which(const int &) { cout << "value "; }

void references() {
    Loud a(1), b(2);
    int low = 1, high = 5;
    const int &larger = max(low, high);
    high++;
    cout << max(a, b).n << (&min(a, b) == &a) << larger << (&clamp(9, low, high) == &high) << max(1.5f, 2.5f) << max<double>(low, 0.5) << ' ';
    static int best = 1;
    auto improve = [] { return best += 10, 2; };
    char row[max(2, min(3, 4))];
    float wide = 1.5f;
    const double &widened = max(wide, 1.0f), &assigned = (wide = 2.5f);
    const int &nested = max(0, min(high, 9));
    high++;
    cout << max(improve(), best) << max(best, improve()) << sizeof row << widened << assigned << nested << (&(low ? max(low, high) : low) == &high);
    which(max(low, high));
    Handle handle;
    int &inner = handle;
    inner = 7;
    cout << handle.n;
    vector<Meters> lengths{{2.5}, {1.25}};
    sort(lengths.begin(), lengths.end());
    cout << lengths[0] << *&lengths[1] << (low ? lengths[0] : 0.0f) << sizeof(&lengths[0] + 1) << (&lengths[0])[0];
    which(low), which((int)low), which(+low), which(static_cast<int>(low)), which(int(low)), which(low ? low : high);
}

void bits() {
    vector<bool> seen(3);
    const vector<bool> &fixed = seen;
    deque<bool> plain(1);
    auto first = seen[0];
    auto copied = fixed[0];
    auto cast = (bool)seen[0];
    auto ordinary = plain[0];
    bool typed = seen[0];
    auto again = typed;
    seen[0] = plain[0] = typed = true;
    cout << first << copied << cast << ordinary << again;
    for (auto each : seen) each = !each;
    for (auto each : fixed) each = false;
    for (bool each : seen) cout << each;
}

template <class T> void raise(T element) { element = true; }

void show(const vector<bool> &all) {
    for (auto each : all) cout << each;
    cout << ' ';
}

void copied_bits() {
    vector<bool> all{false, false, false, false, false, false}, same(6), filled(2, true), part(all.begin(), all.end() - 4);
    auto first = *all.begin(), last = *all.rbegin();
    auto again = first;
    const bool &kept = all[0];
    auto read = *all.cbegin();
    again = last = true, raise(all[2]), raise(all.cbegin()[1]);
    cout << first << kept << read << (all == same) << (same < all) << part.size(), show(all);
    cout << all[0] + all[2] << !all[1] << (all[0] == all[5]) << (all[0] && all[1]) << (all[0] ^ true) << (all[1] ? 1.5 : 2) * all[0];
    cout << (all[0] ? all[1] : true) << (all[1] ? false : all[2]) << (all[0] ? all[1] : all[2]) << to_string(all[0]) << max(all[0], all[1]);
    cout << boolalpha << all[0] << noboolalpha << float(all[0]) / 2;
    all[1] = all[0], all[0].flip(), swap(all[0], all[1]), show(all);
    reverse(all.begin(), all.end()), show(all);
    sort(all.rbegin(), all.rend()), show(all);
    next_permutation(all.begin(), all.end()), show(all);
    stable_partition(all.begin(), all.end(), [](bool each) { return !each; }), show(all);
    rotate(all.begin(), all.begin() + 2, all.end()), all.flip(), show(all);
    cout << count(all.begin(), all.end(), true) << accumulate(all.begin(), all.end(), 0) << find(all.begin(), all.end(), false) - all.begin();
    cout << all_of(all.begin(), all.end(), [](bool each) { return each; }) << *max_element(all.begin(), all.end()) << all.rend().base() - all.begin();
    auto added = *all.insert(all.begin() + 1, false);
    added = true, all.push_back(all[0]), all.insert(all.end(), 2, false), all.insert(all.begin(), filled.begin(), filled.end()), show(all);
    all.erase(remove(all.begin(), all.end(), false), all.end()), all.erase(all.begin()), all.back() = 0, show(all);
    for (vector<bool>::const_iterator at = all.begin(); at != all.end(); at++) cout << *at;
    same = all, same.resize(9, true), same.pop_back(), same.swap(all), fill(same.begin(), same.end(), false), show(all), show(same);
    same.assign(3, true), same = {true, false}, show(same);
    struct Row : vector<int> {
        using vector::vector;
    };
    cout << Row{3, 1}.size() << Row(3, 1).size(), show({true, false, true}), show({}), show(vector<vector<bool>>{{1, 0}, {0}}[0]);
    vector<vector<bool>> grid(2, vector<bool>(2));
    map<vector<bool>, int> counts;
    grid[1][0] = true, counts[grid[1]] += grid[1][0];
    vector<int> numbers(grid[1].begin(), grid[1].end());
    cout << counts[{true, false}] << numbers[grid[1][1]];
    bitset<3> set;
    auto middle = set[1];
    middle = true, set[0].flip();
    cout << set << ~set[0];
}

void ends() {
    int a = 5, b = 2;
    auto both = minmax(a, b);
    pair<int, int> copies = minmax(a, b), listed = minmax({3, 1, 2});
    b = 4;
    cout << both.first << copies.first << listed.first << listed.second << (&minmax(a, a).first == &a) << minmax(1, 2, greater<int>()).first;
    auto [low, high] = minmax(a, b);
    a++;
    copies = minmax(a + 1, b + 1);
    cout << low << high << copies.first << copies.second;
    tie(a, b) = minmax(a, b);
    cout << a << b << minmax(Loud(2), Loud(1)).first.n;
}

size_t letters(string_view text) { return text.size(); }

void views() {
    string text = "one two three";
    string_view all = text, word = all.substr(4, 3);
    text[4] = 'T';
    cout << word << setw(5) << word << (word.data() == &text[4]) << (word == "Two") << (word != all) << (text == all) << letters("abc") << letters(text);
    all.remove_prefix(4), all.remove_suffix(1);
    string own(all), joined = "<";
    joined += word;
    cout << own << joined << all.find(' ') << all.find("th") << (word.find("three") == string_view::npos) << all.back() << word.compare("Two");
    for (char letter : word) cout << letter << '.';
    map<string_view, int> counts{{"b", 1}, {"a", 2}};
    cout << counts.begin()->first << counts["b"] << all.find_last_of("eo") << string_view().empty();
}

int operator*(int factor, const Loud &loud) { return factor * loud.n; }

void products() {
    using namespace chrono;
    cout << 2 * Loud(4) << (3 * 5ms).count();
}

using namespace chrono;

void times() {
    nanoseconds large(1700000000123456789);
    cout << large.count() << ' ' << (large + 1us).count() << ' ' << duration_cast<microseconds>(large).count() << ' ';
    cout << duration_cast<seconds>(duration<double>(0.9999999)).count() << (hours(1) > minutes(59)) << (duration<int, ratio<1, 60>>(3) + 1ms).count() << milli::den;
    steady_clock::time_point start = steady_clock::now(), later = start + 20ms;
    duration<float> passed = later - start;
    later -= 5ms;
    auto between = later + duration<double>(0.5);
    cout << ' ' << passed.count() << (later - start).count() << (start < later) << (between > later) << (passed >= 20ms) << (1s / 250ms);
    milliseconds step = -(2 * 5ms);
    step *= -3, step /= 4, ++step;
    cout << ' ' << step.count() << (step % 3).count();
}

void errors() {
    errno = 0;
    cout << !fopen("absent/file", "r") << (errno == ENOENT) << strerror(errno);
    for (const char *text : {"12", "9223372036854775808", "18446744073709551615", "18446744073709551616", "-99999999999999999999", "1e999", "inf"}) {
        errno = 0;
        cout << ' ' << strtol(text, 0, 10) << (errno == ERANGE);
        errno = 0;
        cout << strtoul(text, 0, 10) << (errno == ERANGE);
        errno = 0;
        cout << strtod(text, 0) << (errno == ERANGE);
    }
    FILE *file = fopen("views.txt", "w");
    fputs("abc", file);
    cout << ' ' << fgetc(file) << !!ferror(file) << feof(file);
    fclose(file);
    file = fopen("views.txt", "r");
    cout << fputc('x', file) << fwrite("x", 1, 1, file) << !!ferror(file) << (errno == EBADF);
    clearerr(file);
    cout << ferror(file) << ungetc('<', file) << (char)fgetc(file) << (char)fgetc(file) << ftell(file) << ungetc('z', file) << (char)fgetc(file);
    rewind(file);
    for (int letter; (letter = fgetc(file)) != EOF;) cout << (char)letter;
    fclose(file);
    remove("views.txt");
}

void maths_errors() {
    double (*root)(double) = sqrt;
    for (double x : {-2.0, 0.0, 0.5, 1.0, 1000.0, HUGE_VAL, (double)NAN}) {
        volatile double result;
        auto report = [&](double value) { result = value, cout << (errno == EDOM ? 'D' : errno == ERANGE ? 'R' : '.'), errno = 0; };
        errno = 0;
        report(sqrt(x)), report(root(x)), report(log(x)), report(acos(x)), report(atanh(x)), report(exp(x)), report(sin(x));
        report(pow(x, 0.5)), report(pow(x, -1.5)), report(fmod(1, x)), report(expf(x / 10)), report(exp(float(x / 10))), report(fabs(x));
        cout << ' ';
    }
}

int main() {
    for (auto run : {references, bits, copied_bits, ends, views, products, times, errors, maths_errors}) run(), cout << '\n';
}
