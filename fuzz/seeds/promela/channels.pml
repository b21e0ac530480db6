mtype = { ask, tell }
typedef Pair { bit a = 1; short b[2] }
chan line = [0] of { mtype, chan }, pairs = [2] of { Pair }
unsigned u : 3
proctype client(Pair p) provided (u < 7) {
    chan own = [1] of { byte }
    line!ask(own); pairs!!p
    { own??<eval(1)> } unless { timeout -> goto out }
out: for (p in pairs) { assert(p.a) }
}
init {
    Pair p; chan to
    atomic { run client(p); select (u : 1 .. 2) }
end: do
    :: line?ask,to -> d_step { if :: nfull(to) -> to!u :: to?[1] fi }
    :: u == 2 -> progress: u--
    od
}
ltl { [] (client@out -> <> (len(pairs) > 0)) }
never { accept: do :: u != 3 :: else -> break od }
