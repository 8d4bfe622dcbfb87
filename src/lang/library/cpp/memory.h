// <memory>: the smart pointers.

// What all of them can do with the pointer that they hold.
template <class T> struct __pointer {
    T *__target = 0;
    T *get() const { return __target; }
    T &operator*() const { return *__target; }
    T *operator->() const { return __target; }
    explicit operator bool() { return __target; }
    bool operator==(void *null) { return __target == null; }
    bool operator!=(void *null) { return __target != null; }
    template <class U> bool operator==(const __pointer<U> &other) { return __target == other.__target; }
    template <class U> bool operator!=(const __pointer<U> &other) { return __target != other.__target; }
    bool operator<(const __pointer &other) { return __target < other.__target; }
};

// What a `unique_ptr<T>` points to, and how that is made and deleted.
template <class T> struct __owned {
    typedef T type;
    template <class... A> static T *make(A &&...arguments) { return new T(std::forward<A>(arguments)...); }
    static void release(T *target) { delete target; }
};

template <class T> struct __owned<T[]> {
    typedef T type;
    static T *make(size_t count) { return new T[count]; }
    static void release(T *target) { delete[] target; }
};

template <class T> struct __deleter {
    void operator()(typename __owned<T>::type *target) { __owned<T>::release(target); }
};

template <class T, class Deleter = __deleter<T>> struct unique_ptr : __pointer<typename __owned<T>::type> {
    typedef typename __owned<T>::type element_type;
    Deleter __delete;
    unique_ptr(element_type *target = 0) { __target = target; }
    unique_ptr(element_type *target, Deleter deleter) : __delete(deleter) { __target = target; }
    unique_ptr(unique_ptr &&other) : __delete(other.__delete) { __target = other.release(); }
    template <class U> unique_ptr(unique_ptr<U> &other) { __target = other.release(); }
    ~unique_ptr() { reset(); }
    unique_ptr &operator=(unique_ptr &&other) {
        reset(other.release());
        __delete = other.__delete;
        return *this;
    }
    element_type &operator[](size_t index) const { return __target[index]; }
    element_type *release() {
        element_type *target = __target;
        __target = 0;
        return target;
    }
    void reset(element_type *target = 0) {
        std::swap(target, __target);
        if (target) __delete(target);
    }
    void swap(unique_ptr &other) { std::swap(__target, other.__target); }
};

template <class T, class... A> unique_ptr<T> make_unique(A &&...arguments) {
    return __owned<T>::make(std::forward<A>(arguments)...);
}

template <class T> using auto_ptr = unique_ptr<T>;

// Counts the pointers to an object. All the strong ones together count as one weak one.
struct __count {
    long strong = 1, weak = 1;
    virtual ~__count() {}
    virtual void destroy() = 0;
    void drop_weak() {
        if (--weak == 0) delete this;
    }
};

template <class T, class Deleter> struct __count_of : __count {
    T *target;
    Deleter deleter;

    __count_of(T *target, Deleter deleter) : target(target), deleter(deleter) {}
    void destroy() { deleter(target); }
};

struct __self_aware {};

template <class T> struct shared_ptr : __pointer<T> {
    __count *__users = 0;
    shared_ptr(void *null = 0) {}
    template <class U> explicit shared_ptr(U *target) : shared_ptr(target, __deleter<U>()) {}
    template <class U, class Deleter> shared_ptr(U *target, Deleter deleter) : __users(new __count_of<U, Deleter>(target, deleter)) {
        __target = target;
        if constexpr (__is_base_of<__self_aware, U>()) target->__self = {__users, target, 0};
    }
    shared_ptr(__count *users, T *target, int) : __users(target ? users : 0) {
        __target = target;
        if (__users) __users->strong++;
    }
    shared_ptr(const shared_ptr &other) : shared_ptr(other.__users, other.__target, 0) {}
    shared_ptr(shared_ptr &&other) { swap(other); }
    template <class U> shared_ptr(const shared_ptr<U> &other) : shared_ptr(other.__users, other.__target, 0) {}
    template <class U> shared_ptr(unique_ptr<U> &other) { reset(other.release()); }
    ~shared_ptr() {
        if (!__users || --__users->strong) return;
        __users->destroy();
        __users->drop_weak();
    }
    shared_ptr &operator=(shared_ptr other) {
        swap(other);
        return *this;
    }
    void reset() { *this = shared_ptr(); }
    template <class U> void reset(U *target) { *this = target ? shared_ptr(target) : shared_ptr(); }
    long use_count() { return __users ? __users->strong : 0; }
    void swap(shared_ptr &other) {
        std::swap(__target, other.__target);
        std::swap(__users, other.__users);
    }
};

template <class T> struct weak_ptr {
    T *__target = 0;
    __count *__users = 0;
    weak_ptr() {}
    weak_ptr(__count *users, T *target, int = 0) : __target(target), __users(users) {
        if (users) users->weak++;
    }
    weak_ptr(const weak_ptr &other) : weak_ptr(other.__users, other.__target) {}
    template <class U> weak_ptr(const shared_ptr<U> &other) : weak_ptr(other.__users, other.__target) {}
    ~weak_ptr() {
        if (__users) __users->drop_weak();
    }
    weak_ptr &operator=(weak_ptr other) {
        std::swap(__target, other.__target);
        std::swap(__users, other.__users);
        return *this;
    }
    void reset() { *this = weak_ptr(); }
    long use_count() { return __users ? __users->strong : 0; }
    bool expired() { return use_count() == 0; }
    shared_ptr<T> lock() { return shared_ptr<T>(__users, expired() ? 0 : __target, 0); }
};

template <class T> struct enable_shared_from_this : __self_aware {
    weak_ptr<T> __self;

    shared_ptr<T> shared_from_this() { return __self.lock(); }
    weak_ptr<T> weak_from_this() { return __self; }
};

template <class T, class... A> shared_ptr<T> make_shared(A &&...arguments) {
    return shared_ptr<T>(new T(std::forward<A>(arguments)...));
}

template <class T, class U> shared_ptr<T> static_pointer_cast(const shared_ptr<U> &from) {
    return shared_ptr<T>(from.__users, (T *)from.__target, 0);
}

template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U> &from) {
    return shared_ptr<T>(from.__users, dynamic_cast<T *>(from.__target), 0);
}
