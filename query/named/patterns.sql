-- the shapes of change, commonest first
-- `example` is a fragment, which `specdiff viz --fragment` draws.
SELECT pattern, fragments, states, transitions, example, description
FROM patterns WHERE diff_id = :diff ORDER BY fragments DESC, example;
