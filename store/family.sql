-- A database of a family has these. A list of members is a JSON array of their positions, which count from 0.

CREATE TABLE family (options TEXT, summary TEXT);

CREATE TABLE member (
    position INTEGER PRIMARY KEY, name TEXT, title TEXT, class TEXT, states INTEGER, transitions INTEGER, initial INTEGER
);

CREATE TABLE merged_state (
    id INTEGER PRIMARY KEY, depth INTEGER, arrival INTEGER, members TEXT, who TEXT, names TEXT, shows TEXT
);

CREATE TABLE merged_transition (
    id INTEGER PRIMARY KEY, source INTEGER, label TEXT, target INTEGER, members TEXT, who TEXT, disputed INTEGER
);

CREATE VIEW families AS SELECT options, summary FROM family;

CREATE VIEW members AS SELECT position, name, title, class, states, transitions, initial FROM member;

CREATE VIEW merged_states AS SELECT id, depth, arrival, members, who, names, shows FROM merged_state;

CREATE VIEW merged_transitions AS SELECT id, source, label, target, members, who, disputed FROM merged_transition;
