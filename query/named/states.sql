-- the states that satisfy a condition on their variables
-- `satisfies` is specdiff's own function, so other clients cannot run this query.
-- :where  (required) a condition as `check --never` takes it, such as 'P_0.CS && HL[1] != H + 1'
-- :side   old or new, the default
-- :limit  at most so many rows; the default is 100
SELECT id AS state, status, iif(:side IS 'old', old_depth, new_depth) AS depth,
       iif(:side IS 'old', old_values, new_values) AS "values"
FROM states
WHERE iif(diff_id = :diff AND iif(:side IS 'old', old_id, new_id) IS NOT NULL, satisfies(id, :side, :where), 0)
LIMIT coalesce(:limit, 100);
