-- Made after the first diff's rows, which is quicker than keeping them up row by row.
CREATE INDEX IF NOT EXISTS state_by_old_id ON state (old_id, diff) WHERE old_id IS NOT NULL;
CREATE INDEX IF NOT EXISTS state_by_new_id ON state (new_id, diff) WHERE new_id IS NOT NULL;
CREATE INDEX IF NOT EXISTS state_by_fragment ON state (fragment);
CREATE INDEX IF NOT EXISTS state_deadlocked ON state (diff) WHERE flags & 10 != 0;
CREATE INDEX IF NOT EXISTS transition_by_target ON transition (target);
CREATE INDEX IF NOT EXISTS transition_on_frontier ON transition (diff, frontier_depth) WHERE frontier_depth IS NOT NULL;
CREATE INDEX IF NOT EXISTS fragment_by_pattern ON fragment (pattern);
CREATE INDEX IF NOT EXISTS attribute_by_name ON attribute (diff, coalesce(new_name, old_name));
CREATE INDEX IF NOT EXISTS label_by_text ON label (text, diff);
