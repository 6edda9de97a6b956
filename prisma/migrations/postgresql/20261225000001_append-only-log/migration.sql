CREATE FUNCTION "refuse_event_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The log is append-only: an event can only have its salt and data erased.';
END;
$$;

CREATE TRIGGER "Event_no_delete" BEFORE DELETE OR TRUNCATE ON "Event"
FOR EACH STATEMENT EXECUTE FUNCTION "refuse_event_change"();

CREATE TRIGGER "Event_erasure_only" BEFORE UPDATE ON "Event"
FOR EACH ROW WHEN (
    NEW."salt" IS NOT NULL OR NEW."data" IS NOT NULL
    OR (NEW."lineageId", NEW."seq", NEW."v", NEW."type", NEW."at", NEW."occurredAt", NEW."actorKind", NEW."actorId", NEW."dataDigest", NEW."prev", NEW."hash")
    IS DISTINCT FROM (OLD."lineageId", OLD."seq", OLD."v", OLD."type", OLD."at", OLD."occurredAt", OLD."actorKind", OLD."actorId", OLD."dataDigest", OLD."prev", OLD."hash")
) EXECUTE FUNCTION "refuse_event_change"();
