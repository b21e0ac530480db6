-- Mealy machines: each matched state and input that gets two different outputs
-- `reachable` is 0 if no sequence of inputs leads both machines to that state, so that no test can show the difference.
WITH RECURSIVE together(old, new) AS (
    SELECT (SELECT id FROM states WHERE diff_id = :diff AND old_depth = 0),
           (SELECT id FROM states WHERE diff_id = :diff AND new_depth = 0)
    UNION
    SELECT o.target, n.target
    FROM together
    CROSS JOIN transitions o ON o.source = together.old
    CROSS JOIN labels ol ON ol.diff_id = :diff AND ol.label = o.old_label
    CROSS JOIN transitions n ON n.source = together.new
    CROSS JOIN labels nl ON nl.diff_id = :diff AND nl.label = n.new_label AND nl.event = ol.event
)
SELECT s.id AS state, s.old_id, s.new_id, ol.event AS input, ol.arguments AS old_output, nl.arguments AS new_output,
       s.id IN (SELECT old FROM together WHERE old = new) AS reachable
FROM transitions o
CROSS JOIN transitions n ON n.source = o.source AND n.status IN ('changed', 'added')
CROSS JOIN labels ol ON ol.diff_id = :diff AND ol.label = o.old_label
CROSS JOIN labels nl ON nl.diff_id = :diff AND nl.label = n.new_label
CROSS JOIN states s ON s.id = o.source
WHERE (SELECT mealy FROM diffs WHERE diff_id = :diff)
  AND o.diff_id = :diff AND o.frontier AND o.status IN ('changed', 'removed')
  AND ol.event = nl.event AND ol.arguments != nl.arguments
ORDER BY reachable DESC, o.frontier_depth, state, input;
