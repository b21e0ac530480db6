/* cyclic.csp. Task 0 does not start again before it has finished. */
chan pass = [0] of { byte };

inline turn() {
    d_step { assert(_pid != 0 || !running); running = true }
    if
    :: running = false; pass!(_pid + 1) % N
    :: pass!(_pid + 1) % N; running = false
    fi
}

active proctype First() { bool running; do :: turn(); pass?eval(_pid) od }
active [N - 1] proctype Cell() { bool running; do :: pass?eval(_pid); turn() od }
