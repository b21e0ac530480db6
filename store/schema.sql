-- Format 1. The views are public and stay as they are; the tables behind them are compact and may change.
-- Every id starts at 1 and is unique in the database. A status is 0 same, 1 changed, 2 removed, 3 added, 4 unknown.

CREATE TABLE diff (
    id INTEGER PRIMARY KEY, old_name TEXT, new_name TEXT, options TEXT,
    sweep INTEGER, parameter TEXT, old_value, new_value,
    initial INTEGER, first_state INTEGER, last_state INTEGER, last_transition INTEGER, mealy INTEGER, summary TEXT
);

-- `cells` holds the index of each attribute's value, at the place that `attribute` gives.
-- `flags` has 1 for open and 2 for a deadlock on the old side, and 4 and 8 on the new.
CREATE TABLE state (
    id INTEGER PRIMARY KEY, diff INTEGER, status INTEGER, flags INTEGER, similarity INTEGER, fragment INTEGER,
    old_id, old_depth INTEGER, old_parent INTEGER, old_cells BLOB,
    new_id, new_depth INTEGER, new_parent INTEGER, new_cells BLOB
);

CREATE TABLE transition (
    source INTEGER, id INTEGER, diff INTEGER, target INTEGER, status INTEGER, frontier_depth INTEGER, fragment INTEGER,
    old_label INTEGER, old_rule INTEGER, new_label INTEGER, new_rule INTEGER,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE label (
    id INTEGER PRIMARY KEY, diff INTEGER, text TEXT, event TEXT, arguments TEXT, old_count INTEGER, new_count INTEGER
);

CREATE TABLE rule (
    id INTEGER PRIMARY KEY, diff INTEGER, side TEXT, name TEXT, file TEXT, line INTEGER, lines TEXT,
    transitions INTEGER, differing INTEGER
);

CREATE TABLE attribute (
    id INTEGER PRIMARY KEY, diff INTEGER, kind TEXT,
    old_name TEXT, old_at INTEGER, old_width INTEGER, new_name TEXT, new_at INTEGER, new_width INTEGER
);

-- Values that count as equal across the sides have the same class.
CREATE TABLE value (
    attribute INTEGER, side INTEGER, cell BLOB, class INTEGER, value, PRIMARY KEY (attribute, side, cell)
) WITHOUT ROWID;

CREATE TABLE fragment (
    id INTEGER PRIMARY KEY, diff INTEGER, states INTEGER, transitions INTEGER, pattern INTEGER, state INTEGER
);

CREATE TABLE pattern (
    id INTEGER PRIMARY KEY, diff INTEGER, hash TEXT, description TEXT,
    fragments INTEGER, states INTEGER, transitions INTEGER, example INTEGER
);

CREATE TABLE source (id INTEGER PRIMARY KEY, diff INTEGER, side TEXT, file TEXT, text TEXT);

CREATE TABLE construct (
    id INTEGER PRIMARY KEY, diff INTEGER, status TEXT, role TEXT, owner INTEGER,
    old_kind TEXT, old_name TEXT, old_text TEXT, old_file TEXT, old_line INTEGER,
    new_kind TEXT, new_name TEXT, new_text TEXT, new_file TEXT, new_line INTEGER
);

CREATE TABLE construct_link (id INTEGER PRIMARY KEY, diff INTEGER, side TEXT, source INTEGER, label TEXT, target INTEGER);

CREATE VIEW diffs AS
SELECT id AS diff_id, old_name, new_name, options, summary, parameter, old_value, new_value,
       sweep, initial, first_state, last_state, mealy
FROM diff;

CREATE VIEW states AS
SELECT diff AS diff_id, id,
       CASE status WHEN 0 THEN 'same' WHEN 1 THEN 'changed' WHEN 2 THEN 'removed' WHEN 3 THEN 'added'
           ELSE 'unknown' END AS status,
       similarity / 100.0 AS similarity, fragment,
       old_id,
       iif(old_id IS NULL, NULL, (
           SELECT json_group_object(a.old_name, v.value) FROM attribute a CROSS JOIN value v
           WHERE a.diff = s.diff AND v.attribute = a.id AND v.side = 0
             AND v.cell = substr(s.old_cells, a.old_at, a.old_width))) AS old_values,
       old_depth, iif(old_id IS NULL, NULL, flags & 1) AS old_open,
       new_id,
       iif(new_id IS NULL, NULL, (
           SELECT json_group_object(a.new_name, v.value) FROM attribute a CROSS JOIN value v
           WHERE a.diff = s.diff AND v.attribute = a.id AND v.side = 1
             AND v.cell = substr(s.new_cells, a.new_at, a.new_width))) AS new_values,
       new_depth, iif(new_id IS NULL, NULL, flags >> 2 & 1) AS new_open,
       old_parent, iif(old_id IS NULL, NULL, flags >> 1 & 1) AS old_deadlock,
       new_parent, iif(new_id IS NULL, NULL, flags >> 3 & 1) AS new_deadlock,
       flags & 10 != 0 AS deadlock
FROM state s;

CREATE VIEW variables AS
SELECT s.diff AS diff_id, s.id AS state, coalesce(a.new_name, a.old_name) AS name, o.value AS old, n.value AS new,
       a.old_name, a.kind, coalesce(o.class != n.class, 0) AS differs
FROM state s
JOIN attribute a ON a.diff = s.diff
LEFT JOIN value o ON o.attribute = a.id AND o.side = 0 AND o.cell = substr(s.old_cells, a.old_at, a.old_width)
LEFT JOIN value n ON n.attribute = a.id AND n.side = 1 AND n.cell = substr(s.new_cells, a.new_at, a.new_width)
WHERE o.value IS NOT NULL OR n.value IS NOT NULL;

CREATE VIEW attributes AS
SELECT diff AS diff_id, coalesce(new_name, old_name) AS name, kind, old_name, new_name FROM attribute;

CREATE VIEW transitions AS
SELECT diff AS diff_id, id, source, target,
       CASE status WHEN 0 THEN 'same' WHEN 1 THEN 'changed' WHEN 2 THEN 'removed' WHEN 3 THEN 'added'
           ELSE 'unknown' END AS status,
       fragment,
       (SELECT text FROM label WHERE id = t.old_label) AS old_label,
       (SELECT name FROM rule WHERE id = t.old_rule) AS old_rule,
       (SELECT line FROM rule WHERE id = t.old_rule) AS old_line,
       (SELECT text FROM label WHERE id = t.new_label) AS new_label,
       (SELECT name FROM rule WHERE id = t.new_rule) AS new_rule,
       (SELECT line FROM rule WHERE id = t.new_rule) AS new_line,
       (SELECT file FROM rule WHERE id = t.old_rule) AS old_file,
       (SELECT file FROM rule WHERE id = t.new_rule) AS new_file,
       (SELECT lines FROM rule WHERE id = t.old_rule) AS old_lines,
       (SELECT lines FROM rule WHERE id = t.new_rule) AS new_lines,
       frontier_depth IS NOT NULL AS frontier, frontier_depth
FROM transition t;

CREATE VIEW labels AS
SELECT diff AS diff_id, text AS label, event, arguments, old_count AS old_transitions, new_count AS new_transitions
FROM label;

CREATE VIEW rules AS
SELECT diff AS diff_id, side, name AS rule, file, line, sum(transitions) AS transitions, sum(differing) AS differing
FROM rule GROUP BY diff, side, file, line, name;

CREATE VIEW fragments AS
SELECT f.diff AS diff_id, f.id, iif(f.pattern IS NULL, 'matched', 'unmatched') AS status, f.states, f.transitions,
       p.hash AS pattern, p.description, f.state
FROM fragment f LEFT JOIN pattern p ON p.id = f.pattern;

CREATE VIEW patterns AS
SELECT diff AS diff_id, hash AS pattern, description, fragments, states, transitions, example FROM pattern;

CREATE VIEW sources AS SELECT diff AS diff_id, side, file, text FROM source;

CREATE VIEW constructs AS
SELECT diff AS diff_id, id, status, role, owner,
       old_kind, old_name, old_text, old_file, old_line, new_kind, new_name, new_text, new_file, new_line
FROM construct;

CREATE VIEW construct_links AS
SELECT diff AS diff_id, source, label, target,
       CASE WHEN min(side) != max(side) THEN 'same' WHEN side = 'old' THEN 'removed' ELSE 'added' END AS status
FROM construct_link GROUP BY diff, source, label, target;

CREATE VIEW edits AS
SELECT d.id AS diff_id, e.key + 1 AS edit,
       e.value ->> 'old_line' AS old_line, e.value ->> 'new_line' AS new_line,
       e.value ->> 'old_text' AS old_text, e.value ->> 'new_text' AS new_text,
       e.value ->> 'old_file' AS old_file, e.value ->> 'new_file' AS new_file, e.value ->> 'what' AS what
FROM diff d, json_each(d.summary, '$.edits') e;

CREATE VIEW blame AS
SELECT d.id AS diff_id, b.key + 1 AS rank,
       b.value ->> 'side' AS side, b.value ->> 'file' AS file, b.value ->> 'line' AS line, b.value ->> 'rule' AS rule,
       b.value ->> 'edited' AS edited, b.value ->> 'transitions' AS transitions
FROM diff d, json_each(d.summary, '$.blame') b;

CREATE VIEW steps AS
SELECT d.id AS diff_id, w.key + 1 AS witness, w.value ->> 'side' AS side, s.key + 1 AS step,
       s.value ->> 'label' AS label,
       iif(w.value ->> 'side' = 'old',
           (SELECT id FROM state WHERE diff = d.id AND old_id = s.value ->> 'state'),
           (SELECT id FROM state WHERE diff = d.id AND new_id = s.value ->> 'state')) AS state,
       s.value ->> 'rule' AS rule, s.value ->> 'line' AS line, s.value -> 'changes' AS changes
FROM diff d, json_each(d.summary, '$.witnesses') w, json_each(w.value, '$.steps') s;
