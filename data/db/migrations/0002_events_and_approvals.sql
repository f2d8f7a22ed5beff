-- Entries now hold typed events, which format 1 can't read. Its own are converted as they are
-- read, so that an upgrade never has to rewrite a ledger.

-- The GM who let a player's request through.
ALTER TABLE entries ADD approver INTEGER;
-- The request, for as long as its Again button works.
ALTER TABLE entries ADD again TEXT;
-- Where a request that waits for a GM is shown.
ALTER TABLE pending ADD message_id INTEGER;
-- The skills and blows of the armoury's weapons.
ALTER TABLE campaigns ADD handling TEXT NOT NULL DEFAULT '[]';

-- The turn that each scene's panel shows. Apart from the scene, as its board is.
CREATE TABLE panels (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    mark TEXT NOT NULL,
    -- When the turn began.
    since INTEGER NOT NULL,
    -- Whether a clock runs on it, which is only so for a player's turn.
    timed INTEGER NOT NULL,
    -- How many turns in a row the clock has passed before this one.
    skipped INTEGER NOT NULL,
    reminded INTEGER NOT NULL,
    message_id INTEGER,
    -- A digest of what the message says.
    shown TEXT NOT NULL,
    PRIMARY KEY (campaign_id, channel_id)
) WITHOUT ROWID;

-- Game time, in turns.
ALTER TABLE campaigns ADD clock INTEGER NOT NULL DEFAULT 0;

-- What the GM has prepared: creatures and encounters. An id is a hash of the name.
CREATE TABLE shelves (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entity TEXT NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (campaign_id, entity, id)
) WITHOUT ROWID;

-- A write that is too long for one transaction. It holds its server until it is done.
CREATE TABLE long_writes (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL UNIQUE,
    -- The id that its entry is to have.
    entry_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'sealed', 'dropped'))
);

-- Its statements, a few to a row, in the order in which they are to run.
CREATE TABLE backlog (
    id INTEGER PRIMARY KEY,
    long_write INTEGER NOT NULL REFERENCES long_writes,
    -- Either these run if it is sealed, or they take something back if it is dropped.
    if_sealed INTEGER NOT NULL,
    batch BLOB NOT NULL
);
CREATE INDEX backlog_by_write ON backlog (long_write);

-- Without these, erasing a person would read every server's rows.
CREATE INDEX pending_by_person ON pending (person);
CREATE INDEX active_by_person ON active_characters (person);

-- The body of a request that holds a whole file, packed. Its own `body` is then empty.
CREATE TABLE pending_parts (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL,
    token TEXT NOT NULL,
    part BLOB NOT NULL,
    FOREIGN KEY (campaign_id, token) REFERENCES pending (campaign_id, token) ON DELETE CASCADE
);
CREATE INDEX parts_by_request ON pending_parts (campaign_id, token);
