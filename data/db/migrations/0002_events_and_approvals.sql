-- Entries now hold typed events, which format 1 can't read. Its own are converted as they are
-- read, so that an upgrade never has to rewrite a ledger.

-- The GM who let a player's request through.
ALTER TABLE entries ADD approver INTEGER;
-- Where a request that waits for a GM is shown.
ALTER TABLE pending ADD message_id INTEGER;
-- The skills and blows of the armoury's weapons.
ALTER TABLE campaigns ADD handling TEXT NOT NULL DEFAULT '[]';
