// <list>. Its elements never move, and its iterators stay valid.

struct __link {
    __link *previous, *next;
};

template <class T> struct __node : __link {
    T value;

    template <class... A> __node(int, A &&...arguments) : value(forward<A>(arguments)...) {}
};

struct __place {
    __link *__at;

    bool operator==(const __place &other) { return __at == other.__at; }
    bool operator!=(const __place &other) { return __at != other.__at; }
};

template <class T> struct __cursor : __place {
    __cursor() {}
    __cursor(const __place &place) { __at = place.__at; }
    __cursor(__link *at) { __at = at; }
    T &operator*() const { return *(T *)(__at + 1); }
    T *operator->() const { return (T *)(__at + 1); }
    __cursor &operator++() { return __at = __at->next, *this; }
    __cursor &operator--() { return __at = __at->previous, *this; }
    __cursor operator++(int) { return (++*this).__at->previous; }
    __cursor operator--(int) { return (--*this).__at->next; }
};

template <class T> struct list {
    typedef __cursor<T> iterator;
    typedef __cursor<const T> const_iterator;
    typedef __reverse<iterator> reverse_iterator;
    typedef __reverse<const_iterator> const_reverse_iterator;
    typedef T value_type;
    typedef size_t size_type;

    // The links form a ring through this one, which has no value.
    __link *__end = new __link;
    size_t __size = 0;

    list() { __end->previous = __end->next = __end; }
    explicit list(size_t count, const T &value = T()) : list() { resize(count, value); }
    template <class I> list(I first, I last) : list() { insert(end(), first, last); }
    list(initializer_list<T> values) : list(values.begin(), values.end()) {}
    list(const list &other) : list(other.begin(), other.end()) {}
    list(list &&other) : list() { swap(other); }
    ~list() {
        clear();
        delete __end;
    }
    list &operator=(list other) {
        swap(other);
        return *this;
    }
    void swap(list &other) {
        std::swap(__end, other.__end);
        std::swap(__size, other.__size);
    }

    size_t size() { return __size; }
    bool empty() { return __size == 0; }
    iterator begin() { return __end->next; }
    iterator end() { return __end; }
    const_iterator begin() const { return __end->next; }
    const_iterator end() const { return __end; }
    const_iterator cbegin() { return begin(); }
    const_iterator cend() { return end(); }
    reverse_iterator rbegin() { return end(); }
    reverse_iterator rend() { return begin(); }
    bool operator==(const list &other) { return __are_equal(*this, other); }
    bool operator!=(const list &other) { return !(*this == other); }
    T &front() { return *begin(); }
    T &back() { return *--end(); }

    iterator __attach(__place place, __link *link) {
        *link = {place.__at->previous, place.__at};
        link->previous->next = link->next->previous = link;
        __size++;
        return link;
    }
    __link *__detach(__link *link) {
        if (link == __end) __fail("there is no element here to erase");
        (link->previous->next = link->next)->previous = link->previous;
        __size--;
        return link;
    }

    template <class... A> iterator emplace(__place place, A &&...arguments) {
        return __attach(place, new __node<T>(0, forward<A>(arguments)...));
    }
    template <class... A> T &emplace_back(A &&...arguments) { return *emplace(end(), forward<A>(arguments)...); }
    template <class... A> T &emplace_front(A &&...arguments) { return *emplace(begin(), forward<A>(arguments)...); }
    iterator insert(__place place, const T &value) { return emplace(place, value); }
    iterator insert(__place place, T &&value) { return emplace(place, move(value)); }
    template <class I> void insert(__place place, I first, I last) {
        if constexpr (__is_integer<I>())
            while (first-- > 0) emplace(place, last);
        else
            for (; first != last; ++first) emplace(place, *first);
    }
    void push_back(const T &value) { emplace_back(value); }
    void push_back(T &&value) { emplace_back(move(value)); }
    void push_front(const T &value) { emplace_front(value); }
    void push_front(T &&value) { emplace_front(move(value)); }
    void splice(__place place, list &other) {
        while (other.__size) __attach(place, other.__detach(other.__end->next));
    }

    void splice(__place place, list &other, __place moved) {
        if (place.__at != moved.__at) __attach(place, other.__detach(moved.__at));
    }

    iterator erase(__place place) {
        __link *next = place.__at->next;
        delete (__node<T> *)__detach(place.__at);
        return next;
    }
    iterator erase(__place first, __place last) {
        while (first != last) first = erase(first);
        return last;
    }
    void pop_back() { erase(--end()); }
    void pop_front() { erase(begin()); }
    void clear() { erase(begin(), end()); }
    void resize(size_t count, const T &value = T()) {
        while (__size > count) pop_back();
        while (__size < count) push_back(value);
    }
    template <class A, class B> void assign(const A &a, const B &b) { *this = list(a, b); }
    void remove(T value) {
        remove_if([&](T &item) { return item == value; });
    }
    template <class Test> void remove_if(Test test) {
        for (iterator at = begin(); at != end();) at = test(*at) ? erase(at) : ++at;
    }
    void unique() { erase(std::unique(begin(), end()), end()); }

    void reverse() {
        __link *link = __end;
        do std::swap(link->previous, link->next);
        while ((link = link->previous) != __end);
    }
    template <class Less> void sort(Less is_less) {
        for (auto place : __sorted_places(begin(), end(), is_less)) __attach(end(), __detach(place.__at));
    }
    void sort() { sort(less<T>()); }
    void merge(list &other) {
        if (this != &other) splice(end(), other), sort();
    }
};

template <class T> using forward_list = list<T>;
