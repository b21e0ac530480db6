-- the labels that were gained or lost
-- A contents diff does not count their transitions, so it has the labels in its summary alone.
WITH contents AS (SELECT summary FROM diffs WHERE diff_id = :diff AND summary ->> 'matching' = 'contents')
SELECT label, iif(new_transitions, 'gained', 'lost') AS change, old_transitions + new_transitions AS transitions
FROM labels
WHERE diff_id = :diff AND (old_transitions = 0 OR new_transitions = 0) AND NOT EXISTS (SELECT * FROM contents)
UNION ALL
SELECT label.value, iif(side.key = 'new_only', 'gained', 'lost'), NULL
FROM contents, json_each(summary, '$.labels') side, json_each(side.value) label
ORDER BY change, label;
