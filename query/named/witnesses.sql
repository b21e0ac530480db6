-- a shortest trace for each disagreement, as test cases
-- `old` and `new` are the labels along which each side goes, as JSON arrays. Mealy machines have a row for each kind of
-- disagreement; other systems have one for each direction, or as many as `diff --witnesses` asked for.
WITH cases AS (
    SELECT k.key AS n, k.value ->> 'side' AS side, k.value -> 'old' AS old, k.value -> 'new' AS new
    FROM diffs, json_each(summary, '$.disagreements') k
    WHERE diff_id = :diff AND k.type = 'object'
), directions AS (
    SELECT w.key AS n, w.value ->> 'side' AS side,
           (SELECT json_group_array(coalesce(value ->> 'shown', value ->> 'label')) FROM json_each(w.value, '$.steps')
            WHERE coalesce(value ->> 'shown', value ->> 'label') != 'tau') AS own,
           (SELECT json_group_array(coalesce(value ->> 'shown', value ->> 'label')) FROM json_each(w.value, '$.other_steps')
            WHERE coalesce(value ->> 'shown', value ->> 'label') != 'tau') AS other
    FROM diffs, json_each(summary, '$.witnesses') w
    WHERE diff_id = :diff AND NOT EXISTS (SELECT * FROM cases)
)
SELECT n + 1 AS witness, side, old, new FROM cases
UNION ALL
SELECT n + 1, side, iif(side = 'old', own, other), iif(side = 'new', own, other) FROM directions;
