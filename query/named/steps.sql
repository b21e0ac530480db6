-- the witnesses step by step, with the variables that each step changes
-- CSP# process terms, whose names start with @, are left out.
-- :witness  only this one, counted from 1
SELECT witness, side, step, label, rule, line, state,
       (SELECT json_group_object(key, value) FROM json_each(changes) WHERE key NOT GLOB '@*') AS changes
FROM steps WHERE diff_id = :diff AND (:witness IS NULL OR :witness = witness) ORDER BY witness, step;
