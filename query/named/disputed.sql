-- the transitions on which the members of a family disagree, nearest first
-- from: family
-- :member only those that the member with this title, name or class has
SELECT depth, source, label, target, t.who
FROM merged_transitions t JOIN merged_states s ON s.id = source
WHERE disputed AND (:member IS NULL OR EXISTS (
    SELECT 1 FROM json_each(t.members) JOIN members ON position = value WHERE '' || :member IN (title, name, class)))
ORDER BY depth IS NULL, depth, source, label;
