-- what each commit of a log did, newest first
-- from: log
SELECT diff_id, short_hash AS "commit", date, subject, different, states, blame, nullif(broke, '[]') AS broke,
       nullif(mended, '[]') AS mended, error
FROM commits WHERE log = (SELECT log FROM commits WHERE diff_id = :diff) ORDER BY id;
