// <array>, <deque>, <queue> and <stack>.

template <class T, int N> struct array {
    typedef T *iterator, *const_iterator;
    T __items[N];
    T &operator[](size_t index) {
        if (index >= N) __fail("out of bounds: this reaches element %ld of an array of %d", index, N);
        return __items[index];
    }
    T &at(size_t index) { return (*this)[index]; }
    T &front() { return at(0); }
    T &back() { return at(N - 1); }
    T *data() { return __items; }
    T *begin() { return __items; }
    T *end() { return __items + N; }
    size_t size() { return N; }
    bool empty() { return N == 0; }
    void fill(T value) { std::fill(begin(), end(), value); }
};

template <class T> struct deque : vector<T> {
    deque() {}
    deque(size_t count) { resize(count); }
    deque(size_t count, const T &value) { resize(count, value); }
    void push_front(T value) { insert(begin(), value); }
    void pop_front() { erase(begin()); }
};

template <class T> struct stack {
    vector<T> __items;
    stack() {}
    void push(T value) { __items.push_back(value); }
    void pop() { __items.pop_back(); }
    T &top() { return __items.back(); }
    size_t size() { return __items.size(); }
    bool empty() { return __items.empty(); }
};

template <class T> struct queue {
    vector<T> __items;
    // How many have been popped. They are erased once they are half of all.
    size_t __popped = 0;
    queue() {}
    void push(T value) { __items.push_back(value); }
    void pop() {
        if (2 * ++__popped < __items.size()) return;
        __items.erase(__items.begin(), __items.begin() + __popped);
        __popped = 0;
    }
    T &front() { return __items[__popped]; }
    T &back() { return __items.back(); }
    size_t size() { return __items.size() - __popped; }
    bool empty() { return size() == 0; }
};
