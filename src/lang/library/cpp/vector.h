// <vector>. It grows, and calls its elements' constructors and destructors, as the GNU one does.

template <class T, class Allocator = void> struct vector {
    typedef T value_type, *iterator, &reference;
    typedef const T *const_iterator, &const_reference;
    typedef size_t size_type;
    typedef __reverse<iterator> reverse_iterator;
    typedef __reverse<const_iterator> const_reverse_iterator;

    T *__items = 0;
    size_t __size = 0, __capacity = 0;

    vector() {}
    explicit vector(size_t count) { resize(count); }
    vector(size_t count, const T &value) { resize(count, value); }
    vector(initializer_list<T> values) { insert(end(), values); }
    template <class I> vector(I first, I last) { insert(end(), first, last); }
    vector(vector &&other) { swap(other); }
    vector(const vector &other) { insert(end(), other.begin(), other.end()); }
    ~vector() {
        clear();
        free(__items);
    }
    vector &operator=(vector other) {
        swap(other);
        return *this;
    }

    size_t size() { return __size; }
    size_t capacity() { return __capacity; }
    bool empty() { return __size == 0; }
    T *data() { return __items; }
    T *begin() { return __items; }
    T *end() { return __items + __size; }
    const T *cbegin() { return begin(); }
    const T *cend() { return end(); }
    reverse_iterator rbegin() { return end(); }
    reverse_iterator rend() { return begin(); }
    const_reverse_iterator crbegin() { return cend(); }
    const_reverse_iterator crend() { return cbegin(); }
    T &operator[](size_t index) {
        if (index >= __size) __outside(index);
        return __items[index];
    }
    T &at(size_t index) {
        if (index >= __size)
            throw out_of_range("out of bounds: this reaches element " + to_string((long)index) + " of a vector of " + to_string(__size));
        return __items[index];
    }
    T &front() { return (*this)[0]; }
    T &back() { return (*this)[__size - 1]; }
    void __outside(long index) { __fail("out of bounds: this reaches element %ld of a vector of %ld", index, __size); }

    // Moves the elements to `larger`, which has room for `capacity`.
    void __move_to(T *larger, size_t capacity) {
        if constexpr (__is_plain<T>()) {
            memcpy(larger, __items, __size * sizeof(T));
        } else {
            for (size_t i = 0; i < __size; i++) new (larger + i) T(move(__items[i]));
            for (size_t i = 0; i < __size; i++) __destroy(__items + i);
        }
        free(__items);
        __items = larger;
        __capacity = capacity;
    }
    void reserve(size_t count) {
        if (count > __capacity) __move_to((T *)calloc(count, sizeof(T)), count);
    }
    void __make_room(size_t count) {
        if (__size + count > __capacity) reserve(__size + (count > __size ? count : __size));
    }

    // The new element is built first, since the arguments may be elements that are about to move.
    template <class... A> T &emplace_back(A &&...arguments) {
        if (__size < __capacity) {
            new (__items + __size) T(forward<A>(arguments)...);
        } else {
            T *larger = (T *)calloc(__size ? 2 * __size : 1, sizeof(T));
            new (larger + __size) T(forward<A>(arguments)...);
            __move_to(larger, __size ? 2 * __size : 1);
        }
        return __items[__size++];
    }
    void push_back(const T &value) { emplace_back(value); }
    void push_back(T &&value) { emplace_back(move(value)); }

    size_t __index(const T *place) {
        if ((size_t)(place - __items) > __size) __outside(place - __items);
        return place - __items;
    }
    // Moves the elements from `old_size` on to `index`.
    T *__settle(size_t index, size_t old_size) {
        if (index == old_size) return __items + index;
        if constexpr (__is_plain<T>()) {
            size_t bytes = (__size - old_size) * sizeof(T);
            void *aside = memcpy(malloc(bytes), __items + old_size, bytes);
            memmove((char *)(__items + index) + bytes, __items + index, (old_size - index) * sizeof(T));
            memcpy(__items + index, aside, bytes);
            free(aside);
        } else {
            std::rotate(__items + index, __items + old_size, end());
        }
        return __items + index;
    }
    template <class... A> T *emplace(const T *place, A &&...arguments) {
        size_t index = __index(place);
        emplace_back(forward<A>(arguments)...);
        return __settle(index, __size - 1);
    }
    T *insert(const T *place, const T &value) { return emplace(place, value); }
    T *insert(const T *place, T &&value) { return emplace(place, move(value)); }
    T *insert(const T *place, initializer_list<T> values) { return insert(place, values.begin(), values.end()); }
    T *insert(const T *place, size_t count, const T &value) {
        size_t index = __index(place), old_size = __size;
        resize(__size + count, value);
        return __settle(index, old_size);
    }
    template <class I> T *insert(const T *place, I first, I last) {
        if constexpr (__is_integer<I>() || __is_float<I>()) {
            return insert(place, (size_t)first, (T)last);
        } else {
            size_t index = __index(place), old_size = __size;
            if constexpr (!__is_class<I>()) __make_room(last - first);
            for (; first != last; ++first) emplace_back(*first);
            return __settle(index, old_size);
        }
    }

    T *erase(const T *first, const T *last) {
        if (first < begin() || last > end() || first > last) __outside(first - begin());
        T *to = (T *)first, *from = (T *)last;
        if constexpr (__is_plain<T>()) {
            if constexpr (__is_class<T>())
                for (T *item = to; item < from; item++) __destroy(item);
            memmove(to, from, (end() - from) * sizeof(T));
        } else if (first != last) {
            while (from < end()) *to++ = move(*from++);
            while (to < end()) __destroy(to++);
        }
        __size -= last - first;
        return (T *)first;
    }
    T *erase(const T *place) { return erase(place, place + 1); }
    void pop_back() {
        __destroy(&back());
        __size--;
    }
    void clear() { erase(begin(), end()); }
    void resize(size_t count) {
        if (count < __size) erase(begin() + count, end());
        for (__make_room(count - __size); __size < count; __size++) new (__items + __size) T();
    }
    void resize(size_t count, const T &value) {
        if (count > __capacity && &value >= begin() && &value < end()) return resize(count, T(value));
        if (count < __size) erase(begin() + count, end());
        for (__make_room(count - __size); __size < count; __size++) new (__items + __size) T(value);
    }
    void assign(size_t count, const T &value) { *this = vector(count, value); }
    void assign(initializer_list<T> values) { *this = vector(values); }
    template <class I> void assign(I first, I last) { *this = vector(first, last); }
    void shrink_to_fit() {}
    void swap(vector &other) {
        std::swap(__items, other.__items);
        std::swap(__size, other.__size);
        std::swap(__capacity, other.__capacity);
    }

    bool operator==(const vector &other) { return __are_equal(*this, other); }
    bool operator!=(const vector &other) { return !(*this == other); }
    bool operator<(const vector &other) { return __is_before(*this, other); }
    bool operator>(const vector &other) { return other < *this; }
};

// It keeps a byte for each element, but hands out `__bit`s, as the standard says.
template <> struct vector<bool> : vector<bool, bool> {
    typedef vector<bool, bool> __bytes;
    typedef __bit reference;
    typedef bool const_reference;
    typedef __bit_iterator<__bit> iterator;
    typedef __bit_iterator<bool> const_iterator;
    typedef __bit_iterator<__bit, -1> reverse_iterator;
    typedef __bit_iterator<bool, -1> const_reverse_iterator;
    using __bytes::__bytes;

    __bit operator[](size_t index) { return __bit(__bytes::operator[](index)); }
    __bit at(size_t index) { return __bit(__bytes::at(index)); }
    __bit front() { return __bit(__bytes::front()); }
    __bit back() { return __bit(__bytes::back()); }
    bool operator[](size_t index) const { return __bytes::operator[](index); }
    bool at(size_t index) const { return __bytes::at(index); }
    bool front() const { return __bytes::front(); }
    bool back() const { return __bytes::back(); }

    iterator begin() { return __items; }
    iterator end() { return __items + __size; }
    reverse_iterator rbegin() { return __items + __size; }
    reverse_iterator rend() { return __items; }
    const_iterator begin() const { return __items; }
    const_iterator end() const { return __items + __size; }
    const_reverse_iterator rbegin() const { return __items + __size; }
    const_reverse_iterator rend() const { return __items; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    const_reverse_iterator crbegin() const { return rbegin(); }
    const_reverse_iterator crend() const { return rend(); }

    template <class... A> iterator insert(const_iterator place, A... what) { return __bytes::insert(place.__at, what...); }
    iterator insert(const_iterator place, initializer_list<bool> values) { return __bytes::insert(place.__at, values); }
    iterator emplace(const_iterator place, bool value) { return insert(place, value); }
    __bit emplace_back(bool value = false) { return __bit(__bytes::emplace_back(value)); }
    iterator erase(const_iterator first, const_iterator last) { return __bytes::erase(first.__at, last.__at); }
    iterator erase(const_iterator place) { return erase(place, place + 1); }
    void flip() {
        for (__bit each : *this) each.flip();
    }
};
