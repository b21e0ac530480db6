-- the states that satisfy a condition on their variables
-- :where  (required) comparisons joined by `and`, as in 'H > 0 and HL[1] != H and P_0 = CS'; each has a variable, one
--         of = == != < <= > >=, and a variable, a number or a text
-- :side   old or new, the default
-- :limit  at most so many rows; the default is 100
WITH parts AS MATERIALIZED (
    SELECT key, value FROM json_each('[' || replace(replace(json_quote(:where), ' && ', '","'), ' and ', '","') || ']')
), comparisons AS MATERIALIZED (
    SELECT c.key AS n, c.value AS text, op.value AS op, min(instr(c.value, op.value) * 10 - length(op.value))
    FROM parts c, json_each('["=", "==", "!=", "<", "<=", ">", ">="]') op
    WHERE instr(c.value, op.value)
    GROUP BY c.key
), terms AS MATERIALIZED (
    SELECT op, name, other, iif(CAST(other AS INTEGER) || '' = other, CAST(other AS INTEGER), other) AS constant
    FROM (SELECT op, trim(substr(text, 1, instr(text, op) - 1)) AS name,
                 trim(substr(text, instr(text, op) + length(op))) AS other FROM comparisons)
)
SELECT s.id AS state, s.status, iif(:side IS 'old', s.old_depth, s.new_depth) AS depth,
       iif(:side IS 'old', s.old_values, s.new_values) AS "values"
FROM states s
WHERE s.diff_id = :diff AND iif(:side IS 'old', s.old_id, s.new_id) IS NOT NULL
  AND (SELECT count(*) FROM terms) = (SELECT count(*) FROM parts)
  AND NOT EXISTS (
    SELECT * FROM terms
    WHERE NOT coalesce((
        SELECT CASE op WHEN '<' THEN a < b WHEN '<=' THEN a <= b WHEN '>' THEN a > b WHEN '>=' THEN a >= b
                       WHEN '!=' THEN a != b ELSE a = b END
        FROM (SELECT (SELECT iif(:side IS 'old', old, new) FROM variables v WHERE v.state = s.id AND v.name = terms.name) AS a,
                     coalesce((SELECT iif(:side IS 'old', old, new) FROM variables v WHERE v.state = s.id AND v.name = other),
                              constant) AS b)), 0))
LIMIT coalesce(:limit, 100);
