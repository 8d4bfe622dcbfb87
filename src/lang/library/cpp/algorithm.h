// <algorithm> and <numeric>.

// Iterators to the elements, in their order. It is stable, as the GNU qsort is.
template <class I, class Less> auto __sorted_places(I first, I last, Less &is_less) {
    vector<I> items;
    for (; first != last; ++first) items.push_back(first);
    auto merged = items;
    for (size_t width = 1, count = items.size(); width < count; width *= 2) {
        auto to = merged.begin();
        for (size_t start = 0; start < count; start += 2 * width) {
            auto left = items.begin() + start, middle = items.begin() + min(start + width, count);
            auto right = middle, end = items.begin() + min(start + 2 * width, count);
            while (left < middle) *to++ = right < end && is_less(**right, **left) ? *right++ : *left++;
            while (right < end) *to++ = *right++;
        }
        items.swap(merged);
    }
    return items;
}

template <class I, class Less = less<>> void sort(I first, I last, Less is_less = Less()) {
    vector<typename __value<decltype(*first)>::type> sorted;
    sorted.reserve(distance(first, last));
    for (auto item : __sorted_places(first, last, is_less)) sorted.emplace_back(move(*item));
    for (auto &item : sorted) *first = move(item), ++first;
}
template <class I, class Less = less<>> void stable_sort(I first, I last, Less is_less = Less()) { sort(first, last, is_less); }
template <class I, class Less = less<>> void partial_sort(I first, I, I last, Less is_less = Less()) { sort(first, last, is_less); }
template <class I, class Less = less<>> void nth_element(I first, I, I last, Less is_less = Less()) { sort(first, last, is_less); }
template <class I, class Less = less<>> bool is_sorted(I first, I last, Less is_less = Less()) {
    for (I before = first; first != last; before = first, ++first)
        if (is_less(*first, *before)) return false;
    return true;
}

void qsort(void *items, size_t count, size_t size, int (*compare)(void *, void *)) {
    char *copy = (char *)memcpy(calloc(count, size), items, count * size), *to = (char *)items;
    vector<char *> order;
    for (size_t i = 0; i < count; i++) order.push_back(copy + i * size);
    sort(order.begin(), order.end(), [=](char *a, char *b) { return compare(b, a) > 0; });
    for (char *item : order) memcpy(to, item, size), to += size;
    free(copy);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, int (*compare)(void *, void *)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0) return item;
        order < 0 ? high = middle : low = middle + 1;
    }
    return 0;
}

template <class I> void iter_swap(I a, I b) { swap(*a, *b); }

template <class I> I rotate(I first, I middle, I last) {
    reverse(first, middle);
    reverse(middle, last);
    reverse(first, last);
    return next(first, distance(middle, last));
}

template <class I> void reverse(I first, I last) {
    for (; first != last && first != --last; ++first) swap(*first, *last);
}

template <class I> void random_shuffle(I first, I last) {
    for (long i = 1; i < last - first; i++) swap(first[i], first[rand() % (i + 1)]);
}

template <class I, class Engine> void shuffle(I first, I last, Engine &engine) {
    for (long i = 1; i < last - first; i++) swap(first[i], first[engine() % (i + 1)]);
}

template <class I, class V> void fill(I first, I last, V value) {
    for (; first != last; ++first) *first = value;
}

template <class O, class Make> O generate_n(O to, long count, Make make) {
    for (; count > 0; count--, ++to) {
        auto value = make();
        *to = value;
    }
    return to;
}
template <class O, class V> O fill_n(O to, long count, V value) { return generate_n(to, count, [&] { return value; }); }

template <class I, class V> void iota(I first, I last, V value) {
    for (; first != last; ++first) *first = value++;
}

template <class I, class V> void replace(I first, I last, V old, V value) {
    for (; first != last; ++first)
        if (*first == old) *first = value;
}

template <class I, class O> O copy(I first, I last, O to) {
    for (; first != last; ++first, ++to) *to = *first;
    return to;
}

template <class I, class O> O copy_n(I first, long count, O to) { return copy(first, first + count, to); }

template <class I, class O, class Test> O copy_if(I first, I last, O to, Test test) {
    for (; first != last; ++first)
        if (test(*first)) *to = *first, ++to;
    return to;
}

template <class I, class Make> void generate(I first, I last, Make make) {
    for (; first != last; ++first) *first = make();
}

template <class I, class J> bool equal(I first, I last, J other) {
    while (first != last && *first == *other) ++first, ++other;
    return first == last;
}

template <class I, class J> bool lexicographical_compare(I first, I last, J other, J other_last) {
    while (first != last && other != other_last && !(*first < *other) && !(*other < *first)) ++first, ++other;
    return other != other_last && (first == last || *first < *other);
}

// How containers compare.
template <class C> bool __are_equal(C &a, const C &b) { return a.size() == b.size() && equal(a.begin(), a.end(), b.begin()); }
template <class C> bool __is_before(const C &a, const C &b) { return lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()); }

template <class I, class J, class O, class Join> O transform(I first, I last, J other, O to, Join join) {
    for (; first != last; ++first, ++other, ++to) *to = join(*first, *other);
    return to;
}

template <class I, class O, class Change> O transform(I first, I last, O to, Change change) {
    for (; first != last; ++first, ++to) *to = change(*first);
    return to;
}

template <class I, class Test> I find_if(I first, I last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}

template <class I, class Test> long count_if(I first, I last, Test test) {
    long found = 0;
    for (; first != last; ++first) found += test(*first) ? 1 : 0;
    return found;
}

template <class I, class Test> bool any_of(I first, I last, Test test) { return find_if(first, last, test) != last; }
template <class I, class Test> bool none_of(I first, I last, Test test) { return !any_of(first, last, test); }
template <class I, class Test> I find_if_not(I first, I last, Test test) {
    return find_if(first, last, [&](auto &value) { return !test(value); });
}
template <class I, class Test> bool all_of(I first, I last, Test test) { return find_if_not(first, last, test) == last; }

template <class I, class Test> I remove_if(I first, I last, Test test) {
    I kept = first;
    for (; first != last; ++first) {
        if (test(*first)) continue;
        if (kept != first) *kept = move(*first);
        ++kept;
    }
    return kept;
}

template <class C, class Test> long erase_if(C &container, Test test) {
    long before = container.size();
    for (auto at = container.begin(); at != container.end();) at = test(*at) ? container.erase(at) : next(at);
    return before - container.size();
}

template <class I, class Equal = equal_to<>> I unique(I first, I last, Equal are_equal = Equal()) {
    if (first == last) return last;
    I kept = first;
    while (++first != last)
        if (!are_equal(*kept, *first) && ++kept != first) *kept = move(*first);
    return ++kept;
}

template <class V> struct __equal_to {
    V wanted;
    template <class T> bool operator()(T &value) { return value == wanted; }
};

template <class I, class V> I find(I first, I last, V value) { return find_if(first, last, __equal_to<V>{value}); }
template <class I, class V> I remove(I first, I last, V value) { return remove_if(first, last, __equal_to<V>{value}); }
int remove(const char *file) { return unlink(file); }
template <class I, class V> long count(I first, I last, V value) { return count_if(first, last, __equal_to<V>{value}); }

template <class I, class V, class Less = less<>> I lower_bound(I first, I last, const V &value, Less is_less = Less()) {
    while (first != last) {
        I middle = first + (last - first) / 2;
        if (is_less(*middle, value)) first = middle + 1;
        else last = middle;
    }
    return first;
}

template <class I, class V, class Less = less<>> I upper_bound(I first, I last, const V &value, Less is_less = Less()) {
    return lower_bound(first, last, value, [&](auto &item, auto &wanted) { return !is_less(wanted, item); });
}

template <class I, class V, class Less = less<>> bool binary_search(I first, I last, const V &value, Less is_less = Less()) {
    return lower_bound(first, last, value, is_less) != upper_bound(first, last, value, is_less);
}

template <class I, class Less = less<>> I min_element(I first, I last, Less is_less = Less()) {
    I best = first;
    for (; first != last; ++first)
        if (is_less(*first, *best)) best = first;
    return best;
}

template <class I, class Less = less<>> I max_element(I first, I last, Less is_less = Less()) {
    return min_element(first, last, [&](auto &a, auto &b) { return is_less(b, a); });
}

template <class I> pair<I, I> minmax_element(I first, I last) {
    return {min_element(first, last), min_element(first, last, [](auto &a, auto &b) { return !(a < b); })};
}

template <class I, class V, class Add> V accumulate(I first, I last, V sum, Add add) {
    for (; first != last; ++first) sum = add(sum, *first);
    return sum;
}

template <class I, class V> V accumulate(I first, I last, V sum) {
    return accumulate(first, last, sum, [](auto &a, auto &b) { return a + b; });
}

template <class I, class Visit> Visit for_each(I first, I last, Visit visit) {
    for (; first != last; ++first) visit(*first);
    return visit;
}

template <class I, class J, class V> V inner_product(I first, I last, J other, V sum) {
    for (; first != last; ++first, ++other) sum = sum + *first * *other;
    return sum;
}

template <class I, class Test, class V> void replace_if(I first, I last, Test test, const V &value) {
    for (; first != last; ++first)
        if (test(*first)) *first = value;
}

template <class A, class B> auto gcd(A a, B b) {
    decltype(a + b) first = a < 0 ? -a : a, second = b < 0 ? -b : b;
    while (second) first = exchange(second, first % second);
    return first;
}
template <class A, class B> auto lcm(A a, B b) { return a && b ? gcd(a, 0) / gcd(a, b) * gcd(b, 0) : 0; }

template <class I, class Test> I stable_partition(I first, I last, Test is_first) {
    vector<typename __value<decltype(*first)>::type> others;
    I middle = first;
    for (; first != last; ++first) {
        if (!is_first(*first)) others.emplace_back(move(*first));
        else if (middle++ != first) *prev(middle) = move(*first);
    }
    first = middle;
    for (auto &item : others) *first = move(item), ++first;
    return middle;
}
template <class I, class Test> I partition(I first, I last, Test is_first) { return stable_partition(first, last, is_first); }

template <class I> bool next_permutation(I first, I last) {
    I tail = last;
    if (tail != first) --tail;
    while (tail != first && !(*prev(tail) < *tail)) --tail;
    reverse(tail, last);
    if (tail == first) return false;
    iter_swap(prev(tail), upper_bound(tail, last, *prev(tail)));
    return true;
}

// Goes through two sorted ranges, and keeps what is only in the first, in both, or only in the second.
template <class A, class B, class To> To __combine(A a, A a_end, B b, B b_end, To to, bool first, bool both, bool second) {
    while (a != a_end || b != b_end) {
        bool in_a = b == b_end || (a != a_end && !(*b < *a)), in_b = a == a_end || (b != b_end && !(*a < *b));
        if (in_a ? (in_b ? both : first) : second) *to = in_a ? *a : *b, ++to;
        if (in_a) ++a;
        if (in_b) ++b;
    }
    return to;
}
template <class A, class B, class To> To set_union(A a, A a_end, B b, B b_end, To to) { return __combine(a, a_end, b, b_end, to, 1, 1, 1); }
template <class A, class B, class To> To set_intersection(A a, A a_end, B b, B b_end, To to) { return __combine(a, a_end, b, b_end, to, 0, 1, 0); }
template <class A, class B, class To> To set_difference(A a, A a_end, B b, B b_end, To to) { return __combine(a, a_end, b, b_end, to, 1, 0, 0); }

template <class I, class Less = less<>> void push_heap(I first, I last, Less is_less = Less()) {
    for (long at = last - first - 1; at > 0 && is_less(first[(at - 1) / 2], first[at]); at = (at - 1) / 2)
        swap(first[at], first[(at - 1) / 2]);
}
template <class I, class Less = less<>> void make_heap(I first, I last, Less is_less = Less()) {
    for (long count = 2; count <= last - first; count++) push_heap(first, first + count, is_less);
}
template <class I, class Less = less<>> void pop_heap(I first, I last, Less is_less = Less()) {
    long count = last - first - 1;
    swap(first[0], first[count]);
    for (long at = 0, child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_less(first[child], first[child + 1]);
        if (!is_less(first[at], first[child])) break;
        swap(first[at], first[child]);
    }
}
