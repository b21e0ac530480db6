-- the views with their columns, and the variables with their values
-- `side` is set if only one side has the variable. Numbers are given as a range, and texts up to the eighth.
SELECT 'view' AS kind, m.name, NULL AS side, (SELECT group_concat(name, ', ') FROM pragma_table_info(m.name)) AS contents
FROM sqlite_master m WHERE type = 'view'
UNION ALL
SELECT kind, coalesce(new_name, old_name), iif(old_name IS NULL, 'new', iif(new_name IS NULL, 'old', NULL)),
       (SELECT CASE WHEN typeof(max(value)) = 'integer' THEN min(value) || iif(count(*) > 1, '..' || max(value), '')
                    ELSE group_concat(iif(length(value) > 40, substr(value, 1, 37) || '...', value), ', ')
                             FILTER (WHERE n <= 8) || iif(count(*) > 8, ' and ' || (count(*) - 8) || ' more', '') END
        FROM (SELECT value, row_number() OVER (ORDER BY min(cell)) AS n FROM value WHERE attribute = a.id GROUP BY value))
FROM attribute a WHERE diff = :diff;
