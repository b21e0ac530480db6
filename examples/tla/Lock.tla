-------------------------------- MODULE Lock --------------------------------
(* A server grants a lock to one client at a time, in the order of their requests. *)
EXTENDS Naturals, Sequences
CONSTANTS Clients, Lease
VARIABLES phase, queue, free

Init == /\ phase = [c \in Clients |-> "idle"]
        /\ queue = <<>>
        /\ free = TRUE

Ask(c) == /\ phase[c] = "idle"
          /\ phase' = [phase EXCEPT ![c] = "waiting"]
          /\ queue' = Append(queue, [from |-> c, lease |-> Lease])
          /\ UNCHANGED free

Grant == /\ queue # <<>>
         /\ free
         /\ phase' = [phase EXCEPT ![Head(queue).from] = "holding"]
         /\ queue' = Tail(queue)
         /\ free' = FALSE

Leave(c) == /\ phase[c] = "holding"
            /\ phase' = [phase EXCEPT ![c] = "idle"]
            /\ free' = TRUE
            /\ UNCHANGED queue

Next == Grant \/ \E c \in Clients : Ask(c) \/ Leave(c)

Exclusive == \A c, d \in Clients : phase[c] = "holding" /\ phase[d] = "holding" => c = d
=============================================================================
