-- A line "STAGE MILLISECONDS" for each stage that the present attempt has entered. Workers need no new right for it,
-- and cannot make it grow without end.
-- No default: PostgreSQL 17 refuses one on this table, whose row type is_leased takes.
ALTER TABLE runs ADD COLUMN stage_starts text;

CREATE FUNCTION note_stage_start() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  IF NEW.stage IS NULL THEN
    NEW.stage_starts = '';
  ELSIF coalesce(length(OLD.stage_starts), 0) < 16384 THEN
    NEW.stage_starts = concat(OLD.stage_starts, NEW.stage, ' ', now_ms(), chr(10));
  END IF;
  RETURN NEW;
END $$;
REVOKE ALL ON FUNCTION note_stage_start FROM PUBLIC;
CREATE TRIGGER note_stage_start BEFORE UPDATE OF stage ON runs
FOR EACH ROW WHEN (NEW.stage IS DISTINCT FROM OLD.stage) EXECUTE FUNCTION note_stage_start();

-- What a decision is found by. Earlier rows get theirs at the next search.
ALTER TABLE decisions
  ADD COLUMN created_at   text COLLATE "C",
  ADD COLUMN verdict      text,
  ADD COLUMN is_trial     bigint,
  ADD COLUMN outcome      text,
  ADD COLUMN decider      text,
  ADD COLUMN host         text,
  ADD COLUMN conversation text,
  ADD COLUMN words        text;
CREATE INDEX decisions_to_index ON decisions (number) WHERE verdict IS NULL;
