-- the rules at which behaviour parts, likeliest cause first
-- In an LTS file a rule is a label, and has no line.
SELECT side, file, line, rule, edited, transitions FROM blame WHERE diff_id = :diff ORDER BY rank;
