// <algorithm> and <numeric>, for arrays and the library's containers, whose iterators are pointers.

// Stable, as the GNU qsort is. It moves elements by copying their bytes.
template <class Less> void __merge_sort(char *items, char *spare, size_t count, size_t size, Less &is_less) {
    if (count < 2) return;
    char *middle = items + count / 2 * size, *end = items + count * size;
    __merge_sort(items, spare, count / 2, size, is_less);
    __merge_sort(middle, spare, count - count / 2, size, is_less);
    char *left = items, *right = middle, *to = spare;
    for (; left < middle; to += size) {
        char *&from = right < end && is_less(right, left) ? right : left;
        memcpy(to, from, size);
        from += size;
    }
    memcpy(items, spare, to - spare);
}

template <class Less> void __sort(void *items, size_t count, size_t size, Less is_less) {
    char *spare = (char *)calloc(count, size);
    __merge_sort((char *)items, spare, count, size, is_less);
    free(spare);
}

struct __by_sign {
    int (*compare)(void *, void *);
    bool operator()(void *a, void *b) { return compare(b, a) > 0; }
};

template <class T, class Less> struct __by_value {
    Less is_less;
    bool operator()(void *a, void *b) { return is_less(*(T *)a, *(T *)b); }
};

void qsort(void *items, size_t count, size_t size, int (*compare)(void *, void *)) {
    __by_sign order = {compare};
    __sort(items, count, size, order);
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

template <class T, class Less> void sort(T *first, T *last, Less is_less) {
    __by_value<T, Less> order = {is_less};
    __sort(first, last - first, sizeof(T), order);
}

template <class T> void sort(T *first, T *last) { sort(first, last, less<T>()); }
template <class T> void stable_sort(T *first, T *last) { sort(first, last); }
template <class T, class Less> void stable_sort(T *first, T *last, Less is_less) { sort(first, last, is_less); }

template <class T> void reverse(T *first, T *last) {
    for (; last - first > 1; first++, last--) swap(*first, last[-1]);
}

template <class T> void random_shuffle(T *first, T *last) {
    for (long i = 1; i < last - first; i++) swap(first[i], first[rand() % (i + 1)]);
}

template <class T, class V> void fill(T *first, T *last, V value) {
    for (; first < last; first++) *first = value;
}

template <class T, class V> void fill_n(T *first, long count, V value) { fill(first, first + count, value); }

template <class T, class U> U *copy(T *first, T *last, U *to) {
    while (first < last) *to++ = *first++;
    return to;
}

template <class T, class Test> T *find_if(T *first, T *last, Test test) {
    while (first < last && !test(*first)) first++;
    return first;
}

template <class T, class Test> long count_if(T *first, T *last, Test test) {
    long found = 0;
    for (; first < last; first++) found += test(*first) ? 1 : 0;
    return found;
}

template <class T, class Test> T *remove_if(T *first, T *last, Test test) {
    T *kept = first;
    for (; first < last; first++)
        if (!test(*first)) *kept++ = *first;
    return kept;
}

template <class V> struct __equal_to {
    V wanted;
    template <class T> bool operator()(T &value) { return value == wanted; }
};

template <class T, class V> T *find(T *first, T *last, V value) { return find_if(first, last, __equal_to<V>{value}); }
template <class T, class V> T *remove(T *first, T *last, V value) { return remove_if(first, last, __equal_to<V>{value}); }
int remove(const char *file) { return unlink(file); }
template <class T, class V> long count(T *first, T *last, V value) { return count_if(first, last, __equal_to<V>{value}); }

template <class T, class Less> T *min_element(T *first, T *last, Less is_less) {
    T *best = first;
    for (; first < last; first++)
        if (is_less(*first, *best)) best = first;
    return best;
}

template <class T, class Less> T *max_element(T *first, T *last, Less is_less) {
    T *best = first;
    for (; first < last; first++)
        if (is_less(*best, *first)) best = first;
    return best;
}

template <class T> T *min_element(T *first, T *last) { return min_element(first, last, less<T>()); }
template <class T> T *max_element(T *first, T *last) { return max_element(first, last, less<T>()); }

template <class T, class V> V accumulate(T *first, T *last, V sum) {
    for (; first < last; first++) sum = sum + *first;
    return sum;
}

template <class T, class Visit> void for_each(T *first, T *last, Visit visit) {
    for (; first < last; first++) visit(*first);
}

template <class T> long distance(T *first, T *last) { return last - first; }
template <class T, int N> T *begin(T (&items)[N]) { return items; }
template <class T, int N> T *end(T (&items)[N]) { return items + N; }
template <class C> auto begin(C &container) { return container.begin(); }
template <class C> auto end(C &container) { return container.end(); }
