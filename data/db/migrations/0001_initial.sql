CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;
-- The highest entry id that an erasure may have freed.
INSERT INTO facts VALUES ('last entry', 0);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    -- When the bot was found to be gone from it.
    removed_at INTEGER
);

-- The only place that holds Discord user ids. Other tables hold `people.id`, which is never
-- reused, so deleting a row here makes that person's entries anonymous.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    discord_id INTEGER NOT NULL,
    UNIQUE (server_id, discord_id)
);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- Empty for the server's default campaign.
    name_key TEXT NOT NULL,
    gm_role INTEGER,
    gm_channel INTEGER,
    rules TEXT NOT NULL,
    armoury TEXT NOT NULL,
    UNIQUE (server_id, name_key)
);

-- A channel or category that plays a campaign.
CREATE TABLE bindings (
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (server_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX bindings_by_campaign ON bindings (campaign_id);

CREATE TABLE scenes (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene TEXT NOT NULL,
    PRIMARY KEY (campaign_id, channel_id)
);

-- Apart from the scene, so that an undo never points the board at an older message.
CREATE TABLE boards (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, channel_id)
) WITHOUT ROWID;

-- `sheet` is the truth. The columns before it are copies, for looking characters up.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    group_name TEXT NOT NULL,
    group_key TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    is_player INTEGER NOT NULL,
    owner INTEGER,
    -- When the first blow that is still to be assessed landed.
    waiting_since INTEGER,
    sheet TEXT NOT NULL
);
CREATE UNIQUE INDEX characters_by_name ON characters (campaign_id, name_key, hidden);
CREATE INDEX characters_by_group ON characters (campaign_id, group_key, hidden);
CREATE INDEX characters_by_owner ON characters (campaign_id, is_player, owner);
CREATE INDEX characters_waiting ON characters (campaign_id) WHERE waiting_since IS NOT NULL;

CREATE TABLE wounds (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    wound TEXT NOT NULL,
    PRIMARY KEY (campaign_id, character_id, id)
) WITHOUT ROWID;

CREATE TABLE active_characters (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, person)
) WITHOUT ROWID;

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- Random, so that gaps show nothing.
    ref TEXT NOT NULL,
    interaction_id INTEGER UNIQUE,
    channel_id INTEGER NOT NULL,
    actor INTEGER,
    at INTEGER NOT NULL,
    disclosure TEXT NOT NULL CHECK (disclosure IN ('all', 'outcome', 'nothing')),
    kind TEXT NOT NULL,
    by_gm INTEGER NOT NULL,
    rolled INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    posted INTEGER NOT NULL,
    message_id INTEGER,
    body TEXT NOT NULL,
    UNIQUE (campaign_id, ref)
);
CREATE INDEX entries_by_campaign ON entries (campaign_id);
CREATE INDEX blind_rolls ON entries (campaign_id) WHERE kind = 'blind';

-- The characters that each entry names, for filtering the history.
CREATE TABLE mentions (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, character_id, entry_id)
) WITHOUT ROWID;

CREATE TABLE changes (
    entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    entity TEXT NOT NULL,
    entity_id INTEGER NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (entry_id, entity, entity_id)
) WITHOUT ROWID;

-- An entry that settled a blow, and the earlier entry that dealt it.
CREATE TABLE assessments (
    entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    origin_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, origin_id)
) WITHOUT ROWID;
CREATE INDEX assessments_by_origin ON assessments (origin_id);

-- Requests that wait for a button.
CREATE TABLE pending (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    token TEXT NOT NULL,
    kind TEXT NOT NULL,
    interaction_id INTEGER UNIQUE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign_id, token)
);
