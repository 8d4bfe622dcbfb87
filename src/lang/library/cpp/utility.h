template <class T> T min(T a, T b) { return b < a ? b : a; }
