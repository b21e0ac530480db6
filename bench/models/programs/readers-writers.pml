/* readers-writers.csp. A writer is alone. A rendezvous cannot have a guard, so the message is matched against it. */
chan startRead = [0] of { bool };
chan endRead = [0] of { bool };
chan startWrite = [0] of { bool };
chan endWrite = [0] of { bool };
byte reading, writing;

active [N] proctype Reader() {
    do :: startRead!true; d_step { reading++; assert(!writing) } reading--; endRead!true od
}

active [N] proctype Writer() {
    do :: skip; startWrite!true; d_step { writing++; assert(writing == 1 && !reading) } writing--; endWrite!true od
}

active proctype Control() {
    byte readers;
    do
    :: atomic { startRead?_; readers++ }
    :: atomic { endRead?_; readers-- }
    :: startWrite?eval(readers == 0); endWrite?_
    od
}
