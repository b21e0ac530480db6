-- a shortest path from the initial state to a state
-- `changes` has the variables that a step changes.
-- :state  (required) its id; with :side, the number or name that it has on that side
-- :side   old or new; without it the path is the new side's, if that has the state
WITH RECURSIVE way(state, parent, depth, new) AS (
    SELECT id, iif(new, new_parent, old_parent), iif(new, new_depth, old_depth), new
    FROM (SELECT *, coalesce(:side = 'new', new_id IS NOT NULL) AS new FROM states
          WHERE id = CASE :side WHEN 'old' THEN (SELECT id FROM states WHERE diff_id = :diff AND old_id = :state)
                                WHEN 'new' THEN (SELECT id FROM states WHERE diff_id = :diff AND new_id = :state)
                                ELSE :state END)
    UNION ALL
    SELECT s.id, iif(new, s.new_parent, s.old_parent), depth - 1, new FROM way JOIN states s ON s.id = way.parent
)
SELECT depth AS step, iif(way.new, t.new_label, t.old_label) AS label, iif(way.new, t.new_rule, t.old_rule) AS rule,
       iif(way.new, t.new_line, t.old_line) AS line, t.status, way.state,
       (SELECT json_group_object(b.name, iif(way.new, b.new, b.old))
        FROM variables b
        WHERE b.state = way.state AND b.kind != 'control' AND iif(way.new, b.new, b.old) IS NOT (
            SELECT iif(way.new, a.new, a.old) FROM variables a WHERE a.state = way.parent AND a.name = b.name)) AS changes
FROM way CROSS JOIN transitions t
    ON t.source = way.parent AND +t.target = way.state AND iif(way.new, t.new_label, t.old_label) IS NOT NULL
GROUP BY depth
ORDER BY depth;
