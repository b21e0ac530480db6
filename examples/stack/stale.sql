-- pushes and pops that a process takes although the head has moved since it read it
-- For each side and kind: how many there are, and that side's number for the state to which the nearest leads.
WITH moves AS (
    SELECT 'old' AS side, source, target, old_label AS label FROM transitions WHERE diff_id = :diff
    UNION ALL
    SELECT 'new', source, target, new_label FROM transitions WHERE diff_id = :diff
), heads AS (
    SELECT side, target, substr(label, 1, instr(label, '.') - 1) AS event,
           iif(side = 'old', old_depth, new_depth) AS depth,
           iif(side = 'old', old_values, new_values) ->> 'H' AS head,
           iif(side = 'old', old_values, new_values) ->> ('$."HL[' || substr(label, instr(label, '.') + 1, 1) || ']"') AS seen
    FROM moves JOIN states ON id = source
    WHERE label GLOB 'push.*' OR label GLOB 'pop.*.[1-9]*'
)
SELECT side, event, iif(head < seen, 'fell', 'rose') AS head, count(*) AS transitions,
       min(depth) + 1 AS steps,
       (SELECT iif(side = 'old', old_id, new_id) FROM states WHERE id = target) AS example
FROM heads WHERE head != seen
GROUP BY 1, 2, 3;
