-- the transitions at which behaviour parts, nearest first
-- Every other difference follows from these.
-- :line  only those of this line
SELECT source AS state, coalesce(new_label, old_label) AS label, status, coalesce(new_line, old_line) AS line,
       coalesce(new_rule, old_rule) AS rule, target, frontier_depth AS depth
FROM transitions
WHERE diff_id = :diff AND frontier AND (:line IS NULL OR :line = line)
ORDER BY frontier_depth;
