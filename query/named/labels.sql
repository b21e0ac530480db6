-- the labels that were gained or lost
SELECT label, iif(new_transitions, 'gained', 'lost') AS change, old_transitions + new_transitions AS transitions
FROM labels WHERE diff_id = :diff AND (old_transitions = 0 OR new_transitions = 0) ORDER BY change, label;
