/* N dining philosophers who all take their left fork first. */
#define N 5
#define FIRST _pid
#define SECOND ((_pid + 1) % N)

bit taken[N];

active [N] proctype philosopher() {
    do
    :: atomic { !taken[FIRST] -> taken[FIRST] = 1 }
       atomic { !taken[SECOND] -> taken[SECOND] = 1 }
       taken[FIRST] = 0;
       taken[SECOND] = 0
    od
}
