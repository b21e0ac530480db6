-- what was edited in the model
SELECT what, old_line, trim(old_text) AS old_text, new_line, trim(new_text) AS new_text
FROM edits WHERE diff_id = :diff ORDER BY edit;
