// <iostream> and <iomanip>. One class serves for input and output, on top of a FILE.

// Sets the flags in `mask` to `flags`, and any other setting that is not negative.
struct __manipulator {
    int mask, flags, width, precision, fill;
    const char *text;
};

struct ios {
    enum {
        fixed = 1, scientific = 2, floatfield = 3, left = 4, right = 8, internal = 16, adjustfield = 28, dec = 32, hex = 64,
        oct = 128, basefield = 224, showpoint = 256, showpos = 512, boolalpha = 1024, uppercase = 2048, showbase = 4096,
        skipws = 8192, __usual = dec | skipws,
        in = 1, out = 2, app = 4, binary = 8, ate = 16, trunc = 32, beg = 0, cur = 1, end = 2,
        goodbit = 0, badbit = 1, eofbit = 2, failbit = 4
    };
    typedef int openmode, fmtflags, iostate;
    typedef long pos_type;
    // What `rdbuf` gives.
    struct __buffer { ios *stream; };
    struct traits_type { static int eof() { return EOF; } };
    FILE *__file;
    int __flags, __width, __precision, __fill;
    int __state;
    long __last_count;
    // Set by `exceptions`, so that other programs need not compile a `throw`.
    void (*__on_failure)();
    int __thrown_states;
    struct failure : runtime_error { using runtime_error::runtime_error; };

    static void __throw_failure() { throw failure("basic_ios::clear: iostream error"); }
    void exceptions(int states) {
        __on_failure = __throw_failure;
        __thrown_states = states;
        setstate(goodbit);
    }
    static void sync_with_stdio(bool = true) {}
    void tie(void *) {}
    int setf(int flags, int mask = 0) { return this->flags((__flags & ~mask) | flags); }
    void unsetf(int flags) { setf(0, flags); }
    int flags() { return __flags; }
    int flags(int flags) { return exchange(__flags, flags); }
    int precision() { return __precision; }
    long gcount() { return __last_count; }
    __buffer rdbuf() { return {this}; }
    ios &operator<<(__buffer from) {
        char part[4096];
        while (size_t count = from.stream->__file ? fread(part, 1, sizeof part, from.stream->__file) : 0) write(part, count);
        return *this;
    }
    int width(int width) { return exchange(__width, width); }
    int precision(int precision) { return exchange(__precision, precision); }
    char fill(char letter) { return exchange(__fill, letter); }
    int sync() { return 0; }

    int rdstate() { return __state; }
    bool good() { return !__state; }
    bool eof() { return __state & eofbit; }
    bool bad() { return __state & badbit; }
    bool fail() { return __state & (failbit | badbit); }
    explicit operator bool() { return !(__state & (failbit | badbit)); }
    ios &setstate(int states) {
        if ((__state |= states) & __thrown_states) __on_failure();
        return *this;
    }
    void clear(int states = goodbit) {
        __state = goodbit;
        if (__file) clearerr(__file);
        setstate(states);
    }

    ios &write(const char *text, size_t count) {
        if (__file == stdin) __fail("`cin` is for reading, with `>>`");
        if (__file && !__state) fwrite(text, 1, count, __file);
        return __file || !count ? *this : setstate(badbit);
    }
    ios &put(char letter) { return write(&letter, 1); }
    ios &flush() { return *this; }
    // `sign` is how many letters come before the padding of `internal`.
    ios &__pad(const char *text, int count, int sign = 0) {
        int side = __flags & adjustfield, before = side == left ? count : side == internal ? sign : 0;
        if (before) write(text, before);
        for (; __width > count; __width--) put(__fill);
        __width = 0;
        return write(text + before, count - before);
    }
    template <class T> ios &__number(const char *conversion, int precision, bool is_long_form, T value) {
        char format[16], text[512];
        sprintf(format, "%%%s%s.*%s", __flags & showpos ? "+" : "", is_long_form ? "#" : "", conversion);
        snprintf(text, sizeof text, format, precision, value);
        if (__flags & uppercase)
            for (char *letter = text; *letter; letter++) *letter = toupper(*letter);
        return __pad(text, strlen(text), *text == '0' && tolower(text[1]) == 'x' ? 2 : *text == '+' || *text == '-');
    }
    int __radix() { return (__flags & basefield) == hex ? 16 : (__flags & basefield) == oct ? 8 : 10; }
    ios &__integer(const char *decimal, long value) {
        return __number(__radix() == 16 ? "lx" : __radix() == 8 ? "lo" : decimal, 1, __flags & showbase, value);
    }
    ios &operator<<(short value) { return __integer("ld", __radix() == 10 ? value : (unsigned short)value); }
    ios &operator<<(int value) { return __integer("ld", __radix() == 10 ? value : (long)(unsigned)value); }
    ios &operator<<(unsigned value) { return __integer("lu", value); }
    ios &operator<<(long value) { return __integer("ld", value); }
    ios &operator<<(unsigned long value) { return __integer("lu", value); }
    ios &operator<<(double value) {
        if ((__flags & floatfield) == floatfield) __fail("`fixed` with `scientific` asks for hexadecimal floats, which are not supported");
        return __number(__flags & fixed ? "f" : __flags & scientific ? "e" : "g", __precision, __flags & showpoint, value);
    }
    ios &operator<<(bool value) { return *this << (__flags & boolalpha ? value ? "true" : "false" : value ? "1" : "0"); }
    ios &operator<<(char letter) { return __pad(&letter, 1); }
    ios &operator<<(signed char letter) { return *this << (char)letter; }
    ios &operator<<(unsigned char letter) { return *this << (char)letter; }
    ios &operator<<(const char *text) { return text ? __pad(text, strlen(text)) : setstate(badbit); }
    ios &operator<<(const unsigned char *text) { return *this << (const char *)text; }
    ios &operator<<(const void *pointer) { return pointer ? __number("p", 1, false, pointer) : *this << "0"; }
    ios &operator<<(const __manipulator &change) {
        return (*this >> change).write(change.text, strlen(change.text));
    }

    ios &operator>>(const __manipulator &change) {
        __flags = (__flags & ~change.mask) | change.flags;
        if (change.width >= 0) __width = change.width;
        if (change.precision >= 0) __precision = change.precision;
        if (change.fill >= 0) __fill = change.fill;
        return *this;
    }
    // Each read starts with this, and one that has got past it ends with `__finish`.
    bool __is_ready() {
        if (__file == stdout) __fail("`cout` is for writing, with `<<`");
        if (__state || !__file) setstate(__state ? failbit : failbit | eofbit);
        return !__state;
    }
    ios &__finish(bool succeeded) { return setstate((succeeded ? 0 : failbit) | (feof(__file) ? eofbit : 0)); }
    int __next() { return ungetc(fgetc(__file), __file); }
    ios &__scan(const char *format, void *to) { return __is_ready() ? __finish(fscanf(__file, format, to) == 1) : *this; }
    template <class T> ios &__read(T &number) {
        if (!__is_ready()) return *this;
        if constexpr (__is_float<T>()) {
            double real = 0;
            int count = fscanf(__file, "%lf", &real);
            if (count != EOF) number = isfinite(real) ? real : 0;
            return __finish(count == 1 && isfinite(real));
        } else {
            long whole = 0;
            int count = fscanf(__file, __radix() == 10 ? "%lld" : __radix() == 16 ? "%llx" : "%llo", &whole);
            // A number that is too large gives the nearest that fits. An unsigned one may have a minus sign.
            bool is_signed = (T)-1 < 0, fits = (T)whole == whole || (!is_signed && (T)-whole == -whole);
            if (count != EOF) number = fits ? whole : is_signed && whole < 0 ? numeric_limits<T>::lowest() : numeric_limits<T>::max();
            return __finish(count == 1 && fits);
        }
    }
    ios &operator>>(bool &truth) {
        if (!(__flags & boolalpha)) return __read(truth);
        char word[6] = "";
        truth = __scan(" %5[a-z]", word) && !strcmp(word, "true");
        return truth || !strcmp(word, "false") ? *this : setstate(failbit);
    }
    ios &operator>>(short &number) { return __read(number); }
    ios &operator>>(unsigned short &number) { return __read(number); }
    ios &operator>>(int &number) { return __read(number); }
    ios &operator>>(unsigned &number) { return __read(number); }
    ios &operator>>(long &number) { return __read(number); }
    ios &operator>>(unsigned long &number) { return __read(number); }
    ios &operator>>(float &number) { return __read(number); }
    ios &operator>>(double &number) { return __read(number); }
    ios &operator>>(char &letter) { return __scan(__flags & skipws ? " %c" : "%c", &letter); }
    ios &operator>>(signed char &letter) { return *this >> (char &)letter; }
    ios &operator>>(unsigned char &letter) { return *this >> (char &)letter; }
    ios &operator>>(char *word) {
        char format[16];
        sprintf(format, __width > 1 ? "%%%ds" : "%%s", width(0) - 1);
        return __scan(format, word);
    }
    int peek() {
        int letter = __is_ready() ? __next() : EOF;
        return letter != EOF || __state ? letter : (setstate(eofbit), EOF);
    }
    int get() {
        char letter;
        return get(letter) ? (unsigned char)letter : EOF;
    }
    ios &get(char &letter) { return read(&letter, 1); }
    ios &read(char *to, size_t count) {
        __last_count = 0;
        return __is_ready() ? __finish((__last_count = fread(to, 1, count, __file)) == count) : *this;
    }
    ios &ignore(long count = 1, int last = EOF) {
        __last_count = 0;
        if (!__is_ready()) return *this;
        for (int letter = 256; __last_count < count && letter != last && (letter = fgetc(__file)) != EOF;) __last_count++;
        return __finish(true);
    }
    // Reads as much as fits of what comes before `last`.
    bool __read_text(char *to, long size, unsigned char last) {
        to[__last_count = 0] = 0;
        if (!__is_ready()) return false;
        to[__last_count = fread(to, 1, min(size - 1, (long)__count_until(__file, last)), __file)] = 0;
        return true;
    }
    ios &get(char *to, long size, char last = '\n') {
        return __read_text(to, size, last) ? (__next(), __finish(__last_count > 0)) : *this;
    }
    ios &getline(char *to, long size, char last = '\n') {
        if (!__read_text(to, size, last)) return *this;
        int next = __next();
        if (next == (unsigned char)last) fgetc(__file), __last_count++;
        return __finish(next == EOF ? __last_count > 0 : next == (unsigned char)last);
    }
    ios &seekg(long offset, int from = beg) {
        __state &= ~eofbit;
        return __is_ready() ? __finish(fseek(__file, offset, from) == 0) : *this;
    }
    ios &putback(char letter) {
        __state &= ~eofbit;
        return __is_ready() ? __finish(ungetc((unsigned char)letter, __file) != EOF) : *this;
    }
    ios &unget() { return seekg(-1, cur); }
    long tellg() { return __is_ready() ? ftell(__file) : -1; }
};

struct __skip_space {} ws;
ios &operator>>(ios &stream, __skip_space) {
    if (!stream.__is_ready()) return stream;
    while (isspace(stream.__next())) fgetc(stream.__file);
    return stream.__finish(true);
}

typedef ios ios_base, istream, ostream, iostream;

ios cin = {stdin, ios::__usual, 0, 6, ' '}, cout = {stdout, ios::__usual, 0, 6, ' '}, cerr = {stderr, ios::__usual, 0, 6, ' '},
    clog = {stderr, ios::__usual, 0, 6, ' '};

const char ends = 0;

__manipulator endl = {0, 0, -1, -1, -1, "\n"}, flush = {0, 0, -1, -1, -1, ""}, internal = {ios::adjustfield, ios::internal, -1, -1, -1, ""},
              fixed = {ios::floatfield, ios::fixed, -1, -1, -1, ""},
              scientific = {ios::floatfield, ios::scientific, -1, -1, -1, ""},
              defaultfloat = {ios::floatfield, 0, -1, -1, -1, ""},
              left = {ios::adjustfield, ios::left, -1, -1, -1, ""}, right = {ios::adjustfield, ios::right, -1, -1, -1, ""},
              showbase = {0, ios::showbase, -1, -1, -1, ""}, noshowbase = {ios::showbase, 0, -1, -1, -1, ""},
              skipws = {0, ios::skipws, -1, -1, -1, ""}, noskipws = {ios::skipws, 0, -1, -1, -1, ""},
              dec = {ios::basefield, ios::dec, -1, -1, -1, ""}, hex = {ios::basefield, ios::hex, -1, -1, -1, ""},
              oct = {ios::basefield, ios::oct, -1, -1, -1, ""},
              showpoint = {0, ios::showpoint, -1, -1, -1, ""}, noshowpoint = {ios::showpoint, 0, -1, -1, -1, ""},
              showpos = {0, ios::showpos, -1, -1, -1, ""}, noshowpos = {ios::showpos, 0, -1, -1, -1, ""},
              boolalpha = {0, ios::boolalpha, -1, -1, -1, ""}, noboolalpha = {ios::boolalpha, 0, -1, -1, -1, ""},
              uppercase = {0, ios::uppercase, -1, -1, -1, ""}, nouppercase = {ios::uppercase, 0, -1, -1, -1, ""};

__manipulator setw(int width) { return {0, 0, width, -1, -1, ""}; }
__manipulator setprecision(int precision) { return {0, 0, -1, precision, -1, ""}; }
__manipulator setfill(unsigned char letter) { return {0, 0, -1, -1, letter, ""}; }
__manipulator setiosflags(int flags) { return {0, flags, -1, -1, -1, ""}; }
__manipulator resetiosflags(int flags) { return {flags, 0, -1, -1, -1, ""}; }

template <class C> ios &operator<<(ios &stream, const basic_string<C> &text) { return stream.__pad(text.c_str(), text.size()); }

// Reads up to the byte `last`, or with EOF up to white space.
template <class C> void __read_until(ios &stream, basic_string<C> &text, int last) {
    text.resize(__count_until(stream.__file, last));
    fread(text.__text, 1, text.__size, stream.__file);
}

template <class C> ios &getline(ios &stream, basic_string<C> &line, char last = '\n') {
    if (!stream.__is_ready()) return stream;
    __read_until(stream, line, (unsigned char)last);
    return stream.__finish(fgetc(stream.__file) != EOF || line.__size > 0);
}

template <class C> ios &operator>>(ios &stream, basic_string<C> &word) {
    char first;
    if (!(stream >> first)) return stream;
    ungetc((unsigned char)first, stream.__file);
    __read_until(stream, word, EOF);
    return stream.__finish(true);
}
