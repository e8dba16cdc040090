-- Runs unchanged on SQLite and PostgreSQL. Times are milliseconds since 1970.

CREATE TABLE saltmill_credentials (
  id         TEXT PRIMARY KEY, -- tenant/subject; a tenant's name has no slash
  hash       TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL   -- when the password was last set or imported
);

-- Subjects and sources are digests, because users sometimes type a password as their name.
CREATE TABLE saltmill_throttles (
  subject       TEXT NOT NULL, -- empty in a source's count
  source        TEXT NOT NULL, -- empty in a subject's general count
  failures      INTEGER NOT NULL,
  since         BIGINT NOT NULL,
  pending       INTEGER NOT NULL,
  pending_until BIGINT NOT NULL,
  lock_mark     INTEGER NOT NULL,
  expires_at    BIGINT NOT NULL,
  PRIMARY KEY (subject, source)
);

CREATE INDEX saltmill_throttles_expiry ON saltmill_throttles (expires_at);
