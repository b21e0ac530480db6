-- matched states where both sides have a label, and go different ways with it
-- One row for each state and label of which at least one transition is unmatched. The targets are state ids.
WITH parting AS (
    SELECT source, coalesce(old_label, new_label) AS label, min(frontier_depth) AS depth
    FROM transitions
    WHERE diff_id = :diff AND frontier AND status IN ('removed', 'added')
    GROUP BY source, label
), targets AS MATERIALIZED (
    SELECT source AS state, label, depth,
           (SELECT group_concat(target, ' ') FROM transitions
            WHERE source = parting.source AND old_label = parting.label) AS old_targets,
           (SELECT group_concat(target, ' ') FROM transitions
            WHERE source = parting.source AND new_label = parting.label) AS new_targets
    FROM parting
)
SELECT * FROM targets WHERE old_targets IS NOT NULL AND new_targets IS NOT NULL ORDER BY depth, state, label;
