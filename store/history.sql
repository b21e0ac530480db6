-- A database gets these with its first log.

CREATE TABLE IF NOT EXISTS history (
    id INTEGER PRIMARY KEY, log INTEGER, diff INTEGER, hash TEXT, short_hash TEXT, date TEXT, author TEXT, subject TEXT,
    file TEXT, headline TEXT, blame TEXT, broke TEXT, unsettled TEXT, failing TEXT, mended TEXT, error TEXT
);

CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, file TEXT, headline TEXT, shown INTEGER);

CREATE VIEW IF NOT EXISTS commits AS
SELECT h.diff AS diff_id, h.id, log, hash, short_hash, date, author, subject, file,
       summary ->> 'different' AS different, headline, blame,
       summary ->> '$.new.states' AS states, summary ->> '$.new.transitions' AS transitions,
       summary ->> '$.new.complete' AS complete, broke, unsettled, failing, mended, error
FROM history h LEFT JOIN diff d ON d.id = h.diff;

CREATE VIEW IF NOT EXISTS logs AS SELECT shown AS diff_id, id, file, headline FROM log;
