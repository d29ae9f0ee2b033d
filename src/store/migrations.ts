/** Append only, once released. A workspace's format version is the number of these that it has had. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    step TEXT NOT NULL,
    key TEXT NOT NULL,
    options TEXT NOT NULL,
    inputs TEXT NOT NULL,
    outputs TEXT NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    result TEXT,
    started TEXT NOT NULL
  );
  CREATE TABLE records (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (run, key)
  );
  CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    run INTEGER NOT NULL REFERENCES runs,
    published INTEGER NOT NULL DEFAULT 0,
    hash TEXT,
    details TEXT
  );
  CREATE UNIQUE INDEX item_names ON items (name) WHERE published;
  CREATE TABLE reads (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    item INTEGER NOT NULL,
    PRIMARY KEY (item, run)
  ) WITHOUT ROWID;
  CREATE TABLE samples (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    origin TEXT NOT NULL,
    topic TEXT,
    parent TEXT,
    family TEXT NOT NULL,
    real_ancestors TEXT,
    provenance TEXT NOT NULL,
    text TEXT NOT NULL
  );
  CREATE INDEX sample_parents ON samples (parent) WHERE parent IS NOT NULL;
  CREATE TABLE members (
    item INTEGER NOT NULL,
    position INTEGER NOT NULL,
    sample INTEGER NOT NULL,
    label TEXT,
    weight REAL NOT NULL,
    dropped TEXT,
    tags TEXT,
    PRIMARY KEY (item, position)
  ) WITHOUT ROWID;
  CREATE INDEX member_samples ON members (sample);
  CREATE TABLE quarantine (sample INTEGER PRIMARY KEY REFERENCES samples ON DELETE CASCADE, bar INTEGER NOT NULL);
  CREATE TABLE bars (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    real INTEGER NOT NULL,
    owner TEXT NOT NULL,
    UNIQUE (digest, real, owner)
  );
  CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    name TEXT NOT NULL,
    questionnaire TEXT NOT NULL,
    UNIQUE (item, name)
  );
  CREATE TABLE review_queues (
    review INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    name TEXT NOT NULL,
    samples TEXT NOT NULL,
    size INTEGER NOT NULL,
    UNIQUE (review, name)
  );
  CREATE TABLE decisions (
    review INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    sample TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    intended TEXT,
    decision TEXT NOT NULL,
    UNIQUE (review, sample, reviewer)
  );
  CREATE TABLE avoided_topics (reviewer TEXT PRIMARY KEY, topics TEXT NOT NULL);
  `,
];
