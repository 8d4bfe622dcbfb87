// <string>. It is a template only so that the streams can mention it without loading it.

template <class C> struct basic_string {
    typedef char value_type, *iterator;
    typedef const char *const_iterator;
    typedef __reverse<iterator> reverse_iterator, const_reverse_iterator;
    typedef size_t size_type;
    static const size_t npos = -1;
    // Null, or `__size` bytes and a zero.
    char *__text = 0;
    size_t __size = 0;

    basic_string() {}
    basic_string(const char *text) { __append(text, strlen(text)); }
    basic_string(const char *text, size_t count) { __append(text, count); }
    basic_string(initializer_list<char> letters) { __append(letters.begin(), letters.size()); }
    basic_string(const basic_string &other, size_t start, size_t count = -1) { append(other.substr(start, count)); }
    template <class I> basic_string(I first, I last) {
        if constexpr (__is_integer<I>()) resize(first, last);
        else
            for (; first != last; ++first) push_back(*first);
    }
    basic_string(size_t count, char letter) { resize(count, letter); }
    basic_string(const basic_string &other) { append(other); }
    basic_string(basic_string &&other) { swap(other); }
    ~basic_string() { free(__text); }
    basic_string &operator=(const basic_string &other) { return replace(0, npos, other); }
    basic_string &operator=(basic_string &&other) { return basic_string(move(other)).swap(*this), *this; }
    basic_string &operator=(char letter) { return *this = basic_string(1, letter); }
    template <class... A> basic_string &assign(const A &...arguments) { return *this = basic_string(arguments...); }
    void swap(basic_string &other) {
        std::swap(__text, other.__text);
        std::swap(__size, other.__size);
    }

    size_t size() { return __size; }
    size_t length() { return __size; }
    bool empty() { return __size == 0; }
    const char *c_str() { return __text ? __text : ""; }
    char *data() { return (char *)c_str(); }
    char *begin() { return data(); }
    char *end() { return data() + __size; }
    const char *cbegin() { return begin(); }
    const char *cend() { return end(); }
    reverse_iterator rbegin() { return end(); }
    reverse_iterator rend() { return begin(); }
    reverse_iterator crbegin() { return end(); }
    reverse_iterator crend() { return begin(); }
    char &operator[](size_t index) { return data()[__check(index)]; }
    char &at(size_t index) {
        if (index >= __size) throw out_of_range("the string has no character " + to_string((long)index));
        return __text[index];
    }
    char &front() { return (*this)[0]; }
    char &back() { return (*this)[__size - 1]; }
    size_t __check(size_t index) {
        if (index > __size) __fail("out of bounds: this reaches character %ld of a string of %ld", index, __size);
        return index;
    }
    size_t __clip(size_t start, size_t count) { return count < __size - __check(start) ? count : __size - start; }

    void reserve(size_t count) {
        if (count >= __bytes_left(__text)) __text = (char *)realloc(__text, count + count / 2 + 1);
    }
    void resize(size_t count, char letter = 0) {
        reserve(count);
        if (count > __size) memset(__text + __size, letter, count - __size);
        __text[__size = count] = 0;
    }
    basic_string &__append(const char *text, size_t count) {
        resize(__size + count);
        memcpy(end() - count, text, count);
        return *this;
    }
    basic_string &append(const basic_string &other) {
        reserve(__size + other.__size);
        return __append(other.c_str(), other.__size);
    }
    // Wherever a string is taken, so are the arguments of its constructors.
    template <class A, class B, class... R> basic_string &append(const A &a, const B &b, const R &...rest) {
        return append(basic_string(a, b, rest...));
    }
    basic_string &operator+=(const basic_string &other) { return append(other); }
    basic_string &operator+=(char letter) {
        push_back(letter);
        return *this;
    }
    void push_back(char letter) { resize(__size + 1, letter); }
    void pop_back() { erase(__size - 1); }
    void clear() { resize(0); }
    basic_string &replace(size_t start, size_t count, basic_string other) {
        other.append(substr(start + __clip(start, count)));
        resize(start);
        return append(other);
    }
    template <class A, class B, class... R> basic_string &replace(size_t start, size_t count, const A &a, const B &b, const R &...rest) {
        return replace(start, count, basic_string(a, b, rest...));
    }
    template <class... A> basic_string &replace(const char *first, const char *last, const A &...text) {
        return replace((size_t)(first - begin()), (size_t)(last - first), text...);
    }
    template <class... A> basic_string &insert(size_t start, const A &...text) { return replace(start, (size_t)0, text...); }
    template <class A, class B> char *insert(const char *place, const A &a, const B &b) {
        size_t start = place - begin();
        return insert(start, a, b).begin() + start;
    }
    basic_string &erase(size_t start = 0, size_t count = -1) { return replace(start, count, ""); }
    char *erase(char *first, char *last) {
        size_t start = first - begin();
        return erase(start, last - first).begin() + start;
    }
    char *erase(char *place) { return erase(place, place + 1); }
    char *insert(const char *place, char letter) { return insert(place, 1, letter); }
    size_t copy(char *to, size_t count, size_t start = 0) { return memcpy(to, c_str() + start, __clip(start, count)), __clip(start, count); }
    template <class T> bool starts_with(const T &part) { return rfind(part, 0) == 0; }
    bool ends_with(char letter) { return __size && back() == letter; }
    bool ends_with(const basic_string &part) { return part.__size <= __size && substr(__size - part.__size) == part; }
    basic_string substr(size_t start = 0, size_t count = -1) {
        if (start > __size) throw out_of_range("the string has no character " + to_string((long)start));
        return basic_string(c_str() + start, __clip(start, count));
    }

    size_t __index(char *place) { return place ? place - c_str() : npos; }
    size_t find(const basic_string &part, size_t start = 0) {
        if (part.empty()) return start > __size ? npos : start;
        for (; (start = find(part[0], start)) != npos && part.__size <= __size - start; start++)
            if (!memcmp(__text + start, part.__text, part.__size)) return start;
        return npos;
    }
    size_t find(const char *part, size_t start, size_t count) { return find(basic_string(part, count), start); }
    size_t find(char letter, size_t start = 0) {
        return start >= __size ? npos : __index((char *)memchr(__text + start, letter, __size - start));
    }
    size_t rfind(const basic_string &part, size_t start = -1) {
        size_t index = part.__size > __size ? npos : min(start, __size - part.__size);
        while (index != npos && memcmp(c_str() + index, part.c_str(), part.__size)) index--;
        return index;
    }
    size_t rfind(char letter, size_t start = -1) { return rfind(basic_string(1, letter), start); }
    // The first place from `start`, going by `step`, at which being one of `letters` is as `wanted`.
    size_t __search(const basic_string &letters, size_t start, int step, bool wanted) {
        for (size_t index = step < 0 ? min(start, __size - 1) : start; index < __size; index += step)
            if ((memchr(letters.c_str(), __text[index], letters.__size) != 0) == wanted) return index;
        return npos;
    }
    template <class T> size_t find_first_of(T letters, size_t start = 0) { return __search(basic_string() + letters, start, 1, true); }
    template <class T> size_t find_first_not_of(T letters, size_t start = 0) { return __search(basic_string() + letters, start, 1, false); }
    template <class T> size_t find_last_of(T letters, size_t start = -1) { return __search(basic_string() + letters, start, -1, true); }
    template <class T> size_t find_last_not_of(T letters, size_t start = -1) { return __search(basic_string() + letters, start, -1, false); }
    int compare(const basic_string &other) {
        int order = memcmp(c_str(), other.c_str(), min(__size, other.__size));
        return order ? order : __size - other.__size;
    }
    template <class... A> int compare(size_t start, size_t count, const A &...text) {
        return substr(start, count).compare(basic_string(text...));
    }
};

typedef basic_string<char> string;

// A string that searches letters which it does not own.
struct __borrowed : string {
    __borrowed(const char *text, size_t size) { __text = (char *)text, __size = size; }
    ~__borrowed() { __text = 0; }
};

struct string_view {
    static const size_t npos = -1;
    const char *__text = 0;
    size_t __size = 0;

    string_view() {}
    string_view(const char *text) : __text(text), __size(strlen(text)) {}
    string_view(const char *text, size_t size) : __text(text), __size(size) {}
    string_view(const string &text) : __text(text.c_str()), __size(text.size()) {}
    operator string() { return string(__text, __size); }
    __borrowed __string() { return {__text, __size}; }

    size_t size() { return __size; }
    size_t length() { return __size; }
    bool empty() { return __size == 0; }
    const char *data() { return __text; }
    const char *begin() { return __text; }
    const char *end() { return __text + __size; }
    const char &operator[](size_t index) { return __string()[index]; }
    const char &at(size_t index) { return __string().at(index); }
    const char &front() { return (*this)[0]; }
    const char &back() { return (*this)[__size - 1]; }
    void remove_prefix(size_t count) { *this = substr(count); }
    void remove_suffix(size_t count) { __size -= __string().__check(count); }
    string_view substr(size_t start = 0, size_t count = -1) {
        if (start > __size) throw out_of_range("the string has no character " + to_string((long)start));
        return {__text + start, min(count, __size - start)};
    }
    template <class... A> size_t find(const A &...what) { return __string().find(what...); }
    template <class... A> size_t rfind(const A &...what) { return __string().rfind(what...); }
    template <class... A> size_t find_first_of(const A &...what) { return __string().find_first_of(what...); }
    template <class... A> size_t find_first_not_of(const A &...what) { return __string().find_first_not_of(what...); }
    template <class... A> size_t find_last_of(const A &...what) { return __string().find_last_of(what...); }
    template <class... A> size_t find_last_not_of(const A &...what) { return __string().find_last_not_of(what...); }
    template <class... A> int compare(const A &...what) { return __string().compare(what...); }
    template <class T> bool starts_with(const T &part) { return __string().starts_with(part); }
    template <class T> bool ends_with(const T &part) { return __string().ends_with(part); }
};

template <class S> S &operator<<(S &stream, const string_view &text) { return stream.__pad(text.__text, text.__size), stream; }

string operator+(string left, const string &right) { return left += right; }
string operator+(string left, char right) { return left += right; }
string operator+(char left, const string &right) { return string(1, left) += right; }
bool operator==(const string &left, const string &right) { return left.compare(right) == 0; }
bool operator!=(const string &left, const string &right) { return left.compare(right) != 0; }
bool operator<(const string &left, const string &right) { return left.compare(right) < 0; }
bool operator>(const string &left, const string &right) { return left.compare(right) > 0; }
bool operator<=(const string &left, const string &right) { return left.compare(right) <= 0; }
bool operator>=(const string &left, const string &right) { return left.compare(right) >= 0; }

template <class Number> string to_string(Number number) {
    typedef decltype(+number) T;
    char text[320];
    sprintf(text, (T)0.5 == 0.5 ? "%f" : (T)-1 < 0 ? "%ld" : "%lu", +number);
    return text;
}

// Checks that `caller` has read a number from `text` up to `end`, and says how many characters that took.
void __note_number(const char *caller, const string &text, char *end, size_t *used) {
    if (end == text.c_str()) throw invalid_argument(caller);
    if (used) *used = end - text.c_str();
}

long stol(const string &text, size_t *used = 0, int radix = 10, const char *caller = "stol") {
    char *end;
    long number = strtol(text.c_str(), &end, radix);
    __note_number(caller, text, end, used);
    unsigned long all = strtoul(text.c_str(), 0, radix);
    if (all != number) throw out_of_range(caller);
    return number;
}

long long stoll(const string &text, size_t *used = 0, int radix = 10) { return stol(text, used, radix, "stoll"); }

unsigned long stoul(const string &text, size_t *used = 0, int radix = 10) {
    char *end;
    unsigned long number = strtoul(text.c_str(), &end, radix);
    __note_number("stoul", text, end, used);
    return number;
}
unsigned long long stoull(const string &text, size_t *used = 0, int radix = 10) { return stoul(text, used, radix); }

int stoi(const string &text, size_t *used = 0, int radix = 10) {
    long number = stol(text, used, radix, "stoi");
    if (number != (int)number) throw out_of_range("stoi");
    return number;
}

double stod(const string &text, size_t *used = 0, const char *caller = "stod") {
    char *end;
    double number = strtod(text.c_str(), &end);
    __note_number(caller, text, end, used);
    return number;
}

float stof(const string &text, size_t *used = 0) { return stod(text, used, "stof"); }
double stold(const string &text, size_t *used = 0) { return stod(text, used, "stold"); }

namespace string_literals {}
