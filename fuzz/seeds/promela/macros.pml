#define N 2
#define SET(v, ...) v = __VA_ARGS__
#define NAME(a) x##a
#if defined(N) && (N << 1) % 3 ? 'a' : 0
byte NAME(1)[N] = { 1, 0 };
#else
#error it's off
#endif
inline swap(a, b) { byte t = a; a = b; b = t; return t }
active [N] proctype p() { SET(x1[_pid], \
    1); x1[0] = swap(x1[0], x1[1]); printf("%d\n", __LINE__) }
