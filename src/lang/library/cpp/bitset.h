// <bitset>, with a byte for each bit.

template <int N> struct bitset {
    array<bool, N> __bits = {};

    bitset(unsigned long value = 0) {
        for (int i = 0; i < N && i < 64; i++) __bits[i] = value >> i & 1;
    }
    __bit operator[](size_t index) { return __bit(__bits[index]); }
    bool operator[](size_t index) const { return __bits[index]; }
    bool test(size_t index) { return __bits[index]; }
    bitset &set(size_t index, bool value = true) { return __bits[index] = value, *this; }
    bitset &reset(size_t index) { return set(index, false); }
    bitset &flip(size_t index) { return set(index, !test(index)); }
    bitset &set() { return __bits.fill(true), *this; }
    bitset &reset() { return __bits.fill(false), *this; }
    size_t size() { return N; }
    size_t count() { return std::count(__bits.begin(), __bits.end(), true); }
    bool any() { return count(); }
    bool none() { return !count(); }
    bool all() { return count() == N; }
    bool operator==(const bitset &other) { return __bits == other.__bits; }
    unsigned long to_ulong() {
        unsigned long value = 0;
        for (int i = N; i--;) value = value << 1 | __bits[i];
        return value;
    }
    string to_string() {
        string text;
        for (int i = N; i--;) text += char('0' + __bits[i]);
        return text;
    }
};

template <int N> ios &operator<<(ios &stream, bitset<N> bits) { return stream << bits.to_string(); }
