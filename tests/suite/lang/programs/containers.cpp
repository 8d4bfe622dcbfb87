// The containers, strings and algorithms of the C++ library.
#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <numeric>
#include <queue>
#include <stack>
#include <string>
#include <vector>
using namespace std;

struct Point { int x, y; };
struct Named {
    string name;
    vector<Point> path;
    Named(string name, int x) : name(name) { path.push_back({x, 0}); }
    bool operator<(const Named &other) const { return name < other.name; }
};
struct Tree { int value; vector<Tree> children; };

vector<vector<float>> grid(2, vector<float>(3, 0.5f));
string title = "ti" "tle";

vector<int> squares(int count) {
    vector<int> result;
    for (int i = 0; i < count; i++) result.push_back(i * i);
    return result;
}
void show(const vector<int> &numbers) {
    for (vector<int>::const_iterator at = numbers.begin(); at != numbers.end(); ++at) printf("%d ", *at);
    puts("");
}
int total(const Tree &tree) {
    int sum = tree.value;
    for (const auto &child : tree.children) sum += total(child);
    return sum;
}
bool by_y(Point a, Point b) { return a.y < b.y; }
void swap(int *a, int *b) { *a = *b = 0; }

int main() {
    std::vector<int> numbers = squares(5), copy = numbers, listed{3, 1, 2}, sized(2);
    numbers.insert(numbers.begin() + 1, numbers[4]);
    numbers.erase(numbers.end() - 2);
    numbers.push_back(numbers.front());
    copy.resize(7, -1);
    copy.pop_back();
    sort(listed.begin(), listed.end(), greater<int>());
    reverse(copy.begin(), copy.end());
    sized.insert(sized.end(), listed.begin(), listed.end());
    show(numbers), show(copy), show(sized);
    for (int n : squares(3)) printf("%d ", n);
    grid[1][2] = 4;
    grid.push_back(grid[1]);
    printf("%zu %g %g %d\n", grid.size(), grid[2][2], grid[0][2], total({1, {{2, {}}, {3, {{4, {}}}}}}));

    vector<Named> people;
    people.emplace_back("zoe", 1);
    people.push_back(Named("adam", 2));
    people.push_back({"mia", 3});
    sort(people.begin(), people.end());
    people.erase(remove_if(people.begin(), people.end(), [](const Named &n) { return n.name == "mia"; }), people.end());
    for (size_t i = 0; i < people.size(); i++) printf("%s %d ", people[i].name.c_str(), people.at(i).path.back().x);
    Point points[] = {{1, 9}, {2, 3}, {3, 5}};
    sort(begin(points), end(points), by_y);
    int a = 1, b = 2;
    swap(a, b);
    printf("%d %d %d %g %d\n", points[0].x, a, min(a, b), std::max(1.5, 0.5), *max_element(copy.begin(), copy.end()));
    printf("%d %ld %d\n", accumulate(copy.begin(), copy.end(), 0), count(numbers.begin(), numbers.end(), 16), numbers == copy);

    string text = title + ": " + to_string(42) + ' ' + to_string(0.5f), empty;
    text += text;
    text[0] = 'T';
    text.insert(2, "--").erase(8, 2);
    empty = a > b ? "more" : text;
    printf("%s|%s|%zu|%d|%s|%d\n", text.c_str(), text.substr(4, 3).c_str(), text.find("42"), text.find('?') == string::npos, empty.c_str(), stoi("17"));
    string names[] = {"b", "a"};
    swap(names[0], names[1]);
    for (char letter : names[0] + names[1]) putchar(letter);

    stack<pair<int, float>> pile;
    queue<Point> line;
    array<int, 3> three = {1, 2, 3};
    for (int n : three) pile.push(make_pair(n, n * 2)), line.push({n, -n});
    pile.pop(), line.pop();
    printf(" %g %d %zu %zu\n", pile.top().second, line.front().y, line.size(), three.size());
    printf("%d %u %g %g\n", numeric_limits<int>::min(), numeric_limits<unsigned>::max(), numeric_limits<float>::lowest(), numeric_limits<double>::min());
}
