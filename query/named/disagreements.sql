-- Mealy machines: each matched state and input that gets two different outputs
SELECT s.id AS state, s.old_id, s.new_id, ol.event AS input, ol.arguments AS old_output, nl.arguments AS new_output
FROM transitions o
CROSS JOIN transitions n ON n.source = o.source AND n.status IN ('changed', 'added')
CROSS JOIN labels ol ON ol.diff_id = :diff AND ol.label = o.old_label
CROSS JOIN labels nl ON nl.diff_id = :diff AND nl.label = n.new_label
CROSS JOIN states s ON s.id = o.source
WHERE (SELECT mealy FROM diffs WHERE diff_id = :diff)
  AND o.diff_id = :diff AND o.frontier AND o.status IN ('changed', 'removed')
  AND ol.event = nl.event AND ol.arguments != nl.arguments
ORDER BY o.frontier_depth, state, input;
