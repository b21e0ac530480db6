byte x;
active proctype P() { again: x = (x + 1) % 4; goto again }
ltl a { x == 2 responds to P@again after x > 0 until x == 3 && never (x > 3) between x and !x }
ltl b { []<> x -> (always (x -> (x == 1 precedes x == 2)) before x == 3) }
