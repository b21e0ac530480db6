-- the witnesses step by step, with the variables that each step changes
-- :witness  only this one, counted from 1
SELECT witness, side, step, label, line, state, changes
FROM steps WHERE diff_id = :diff AND (:witness IS NULL OR :witness = witness) ORDER BY witness, step;
