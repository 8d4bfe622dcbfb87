// What `vector<bool>` and `bitset` give in place of a `bool &`. A copy refers to the same element.

struct __bit {
    bool *__at;

    explicit __bit(bool &element) : __at(&element) {}
    operator bool() const { return *__at; }
    __bit &operator=(bool value) { return *__at = value, *this; }
    __bit &operator=(const __bit &other) { return *__at = *other.__at, *this; }
    bool operator~() const { return !*__at; }
    void flip() { *__at = !*__at; }
};

// `Element` is `__bit` or `bool`, and `STEP` is -1 in a reverse iterator.
template <class Element, int STEP = 1> struct __bit_iterator {
    bool *__at;

    __bit_iterator(bool *at = 0) : __at(at) {}
    template <class E> __bit_iterator(const __bit_iterator<E, STEP> &other) : __at(other.__at) {}
    __bit_iterator<Element> base() const { return __at; }
    Element operator[](long index) const { return Element(__at[STEP * index - (STEP < 0)]); }
    Element operator*() const { return (*this)[0]; }
    __bit_iterator operator+(long count) const { return __at + STEP * count; }
    __bit_iterator operator-(long count) const { return *this + -count; }
    long operator-(__bit_iterator other) const { return STEP * (__at - other.__at); }
    __bit_iterator &operator+=(long count) { return *this = *this + count; }
    __bit_iterator &operator-=(long count) { return *this += -count; }
    __bit_iterator &operator++() { return *this += 1; }
    __bit_iterator &operator--() { return *this -= 1; }
    __bit_iterator operator++(int) { return ++*this - 1; }
    __bit_iterator operator--(int) { return --*this + 1; }
    bool operator==(__bit_iterator other) const { return __at == other.__at; }
    bool operator!=(__bit_iterator other) const { return __at != other.__at; }
    bool operator<(__bit_iterator other) const { return *this - other < 0; }
    bool operator>(__bit_iterator other) const { return other < *this; }
    bool operator<=(__bit_iterator other) const { return !(other < *this); }
    bool operator>=(__bit_iterator other) const { return !(*this < other); }
};
