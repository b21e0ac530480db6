-- where else a pattern of change occurs, in every diff of the database
-- `state` is the fragment's state nearest to the start.
-- :pattern  (required) its hash from `patterns`, or enough of the start of that
SELECT diff_id, old_name, new_name, old_value, new_value, id AS fragment, states, transitions, state
FROM fragments JOIN diffs USING (diff_id)
WHERE substr(pattern, 1, length(:pattern)) = CAST(:pattern AS TEXT)
ORDER BY diff_id, fragment;
