/* memory.csp. No block has two holders. */
#define BLOCKS 2
chan allocate = [0] of { byte };
chan release = [0] of { byte };
chan free = [BLOCKS] of { byte };
chan released = [BLOCKS] of { byte };
byte holders[BLOCKS];
bool dirty[BLOCKS], leaked;

inline use(b) {
    atomic { allocate?b; holders[b]++; leaked = leaked || dirty[b]; assert(holders[b] <= 1) }
    dirty[b] = true;
    release!b
}
inline give_back(b) { atomic { release?b; holders[b]-- } released!b }
inline wipe(b) { released?b; dirty[b] = false; free!b }

active [N] proctype User() { do :: skip; if :: use(0) :: use(1) fi od }
active proctype Allocator() { do :: free?0; allocate!0 :: free?1; allocate!1 od }
active proctype Releaser() { do :: give_back(0) :: give_back(1) od }
active proctype Collector() { free!0; free!1; do :: wipe(0) :: wipe(1) od }
