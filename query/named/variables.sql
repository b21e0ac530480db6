-- which variables differ between matched states, and how
-- A row for each variable and pair of values; `example` is a state.
-- :name  only this variable
SELECT v.name, v.old, v.new, count(*) AS states, min(s.id) AS example
FROM states s CROSS JOIN variables v ON v.state = s.id
WHERE s.diff_id = :diff AND s.status = 'changed' AND v.differs AND (:name IS NULL OR :name = v.name)
GROUP BY v.name, v.old, v.new
ORDER BY states DESC, v.name;
