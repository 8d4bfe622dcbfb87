// <utility>, <limits>, and the parts of <algorithm> that work on single values.

template <class T> struct initializer_list {
    typedef const T *iterator, *const_iterator;
    const T *__items;
    size_t __size;

    const T *begin() { return __items; }
    const T *end() { return __items + __size; }
    size_t size() { return __size; }
};

template <class T> const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> const T &min(const T &a, const T &b, Less is_less) { return is_less(b, a) ? b : a; }
template <class T, class Less> const T &max(const T &a, const T &b, Less is_less) { return is_less(a, b) ? b : a; }
template <class T> T min(initializer_list<T> all) { return *std::min_element(all.begin(), all.end()); }
template <class T> T max(initializer_list<T> all) { return *std::max_element(all.begin(), all.end()); }
// The same by value. They are also Java's, which a program's own names do not hide.
template <class T> constexpr T __min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T __max(T a, T b) { return a < b ? b : a; }
template <class T> const T &clamp(const T &value, const T &low, const T &high) { return value < low ? low : high < value ? high : value; }
template <class T> T lerp(T from, T to, T share) { return from + share * (to - from); }

template <class T, class U> T exchange(T &variable, U &&value) {
    T old = move(variable);
    variable = forward<U>(value);
    return old;
}

// What can keep the value of a `T`.
template <class T> struct __value { typedef T type; };
template <> struct __value<__bit> { typedef bool type; };

template <class T> void swap(T &a, T &b) {
    typename __value<T>::type kept = move(a);
    a = move(b);
    b = move(kept);
}

template <class T, int N> void swap(T (&a)[N], T (&b)[N]) {
    for (int i = 0; i < N; i++) swap(a[i], b[i]);
}

template <class A, class B> struct pair {
    A first;
    B second;
    pair() : first(), second() {}
    pair(const A &a, const B &b) : first(a), second(b) {}
    template <class C, class D> pair(C &&a, D &&b) : first(forward<C>(a)), second(forward<D>(b)) {}
    // A new entry of a map.
    pair(const A &key, int, int) : first(key), second() {}
    bool operator==(const pair &other) { return first == other.first && second == other.second; }
    bool operator!=(const pair &other) { return !(*this == other); }
    bool operator<(const pair &other) { return first < other.first || (!(other.first < first) && second < other.second); }
    bool operator>(const pair &other) { return other < *this; }
    template <class C, class D> pair(const pair<C, D> &other) : first(other.first), second(other.second) {}
    template <class C, class D> pair(pair<C, D> &&other) : first(move(other.first)), second(move(other.second)) {}
};

template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(move(a), move(b)); }
template <class T, class Less> pair<const T &, const T &> minmax(const T &a, const T &b, Less is_less) {
    if (is_less(b, a)) return {b, a};
    return {a, b};
}
template <class T> pair<const T &, const T &> minmax(const T &a, const T &b) { return minmax(a, b, less<>()); }
template <class T> pair<T, T> minmax(initializer_list<T> all) {
    auto ends = std::minmax_element(all.begin(), all.end());
    return {*ends.first, *ends.second};
}

template <class T = void> struct less {
    template <class A, class B> bool operator()(const A &a, const B &b) const { return a < b; }
};
template <class T = void> struct greater {
    template <class A, class B> bool operator()(const A &a, const B &b) const { return a > b; }
};
template <class T = void> struct equal_to {
    template <class A, class B> bool operator()(const A &a, const B &b) const { return a == b; }
};
template <class T> struct plus {
    T operator()(const T &a, const T &b) const { return a + b; }
};
template <class T> struct multiplies {
    T operator()(const T &a, const T &b) const { return a * b; }
};

template <class T> struct numeric_limits {
    static constexpr T max() {
        if (__is_float<T>()) return sizeof(T) == 4 ? FLT_MAX : DBL_MAX;
        return ULONG_MAX >> (64 - 8 * sizeof(T) + ((T)-1 < 0));
    }
    static constexpr T lowest() { return __is_float<T>() ? -max() : (T)-1 < 0 ? -max() - 1 : 0; }
    static constexpr T min() {
        if (__is_float<T>()) return sizeof(T) == 4 ? FLT_MIN : DBL_MIN;
        return lowest();
    }
    static constexpr T epsilon() { return sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON; }
    static constexpr T infinity() { return __is_float<T>() ? INFINITY : 0; }
    static constexpr T quiet_NaN() { return __is_float<T>() ? NAN : 0; }
};

// The part of `object` that has the type `wanted`, or null. `types` lists the number and offset of each.
void *__find_base(void *object, void *types, long wanted) {
    for (long *type = (long *)types; *type; type += 2)
        if (*type == wanted) return (char *)object + type[1];
    return 0;
}

struct type_info {
    long __number;

    bool operator==(const type_info &other) { return __number == other.__number; }
    bool operator!=(const type_info &other) { return __number != other.__number; }
    size_t hash_code() { return __number; }
    const char *name() {
        long *word = &__number;
        while (*word) word += 2;
        return (const char *)word[1];
    }
};

struct type_index {
    long __number;

    type_index(const type_info &type) : __number(type.__number) {}
    bool operator==(const type_index &other) const { return __number == other.__number; }
    bool operator<(const type_index &other) const { return __number < other.__number; }
};

const type_info &__typeid(void *types) { return *(type_info *)types; }

void __pure_virtual() { __fail("this calls a pure virtual function, which the object's class does not define"); }
