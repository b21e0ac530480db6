/* What three of the dining programs share. The philosophers' processes come next. No neighbours eat at once. */
#define ME (_pid - N)
#define RIGHT ((ME + 1) % N)
chan take = [0] of { byte };
chan drop = [0] of { byte };
bool eating[N];

active [N] proctype Fork() { do :: take?eval(_pid); drop?eval(_pid) od }

inline dine() {
    take!ME; take!RIGHT;
    d_step { eating[ME] = true; assert(!eating[RIGHT] && !eating[(ME + N - 1) % N]) }
    eating[ME] = false;
    drop!ME; drop!RIGHT
}
