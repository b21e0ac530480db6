-- the deadlocks that were gained or lost, nearest first
-- `path` shows the way to one.
SELECT id AS state, iif(new_deadlock, 'gained', 'lost') AS deadlock, iif(new_deadlock, new_depth, old_depth) AS depth,
       iif(new_deadlock, new_values, old_values) AS "values"
FROM states
WHERE diff_id = :diff AND deadlock AND status != 'unknown'
  AND coalesce(old_deadlock, 0) != coalesce(new_deadlock, 0) AND NOT coalesce(old_open, 0) AND NOT coalesce(new_open, 0)
ORDER BY depth, id;
