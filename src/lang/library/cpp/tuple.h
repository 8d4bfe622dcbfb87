// <tuple>: a first value, and a tuple of the rest.

template <class... T> struct tuple {
    tuple() {}
    bool operator==(const tuple &other) { return true; }
    bool operator<(const tuple &other) { return false; }
};

template <class H, class... T> struct tuple<H, T...> {
    H __first;
    tuple<T...> __parts;
    tuple() : __first() {}
    tuple(H first, T... rest) : __first(first), __parts(rest...) {}
    template <class G, class... U> tuple(const tuple<G, U...> &other) : __first(other.__first), __parts(other.__parts) {}
    template <class G, class... U> void operator=(const tuple<G, U...> &other) {
        __first = other.__first;
        __parts = other.__parts;
    }
    template <class A, class B> void operator=(const pair<A, B> &other) { __first = other.first, __parts.__first = other.second; }
    tuple &operator=(const tuple &other) {
        __first = other.__first;
        __parts = other.__parts;
        return *this;
    }
    bool operator==(const tuple &other) { return __first == other.__first && __parts == other.__parts; }
    bool operator!=(const tuple &other) { return !(*this == other); }
    bool operator>(const tuple &other) { return other < *this; }
    bool operator<(const tuple &other) { return __first < other.__first || (!(other.__first < __first) && __parts < other.__parts); }
};

template <int N> struct __part {
    template <class T> static auto &of(T &whole) { return __part<N - 1>::of(whole.__parts); }
};

template <> struct __part<0> {
    template <class T> static auto &of(T &whole) { return whole.__first; }
};

template <int N, class... T> auto &get(tuple<T...> &whole) { return __part<N>::of(whole); }
template <int N, class... T> const auto &get(const tuple<T...> &whole) { return __part<N>::of(whole); }
template <int N, class A, class B> auto &get(pair<A, B> &whole) {
    if constexpr (N == 0) return whole.first;
    else return whole.second;
}
template <int I, class T, int N> T &get(array<T, N> &whole) { return whole[I]; }
template <int I, class T, int N> const T &get(const array<T, N> &whole) { return whole[I]; }

struct __ignored {
    template <class T> void operator=(const T &) {}
};
__ignored ignore;

template <class... T> tuple<T...> make_tuple(T... values) { return tuple<T...>(values...); }
template <class... T> tuple<T &...> tie(T &...variables) { return tuple<T &...>(variables...); }
