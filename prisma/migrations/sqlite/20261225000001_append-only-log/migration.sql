-- A migration that rebuilds "Event" drops these triggers, and must create them again.

CREATE TRIGGER "Event_no_delete" BEFORE DELETE ON "Event"
BEGIN
    SELECT RAISE(ABORT, 'The log is append-only: an event cannot be deleted.');
END;

CREATE TRIGGER "Event_erasure_only" BEFORE UPDATE ON "Event"
WHEN NEW."salt" IS NOT NULL OR NEW."data" IS NOT NULL
    OR (NEW."lineageId", NEW."seq", NEW."v", NEW."type", NEW."at", NEW."occurredAt", NEW."actorKind", NEW."actorId", NEW."dataDigest", NEW."prev", NEW."hash")
    IS NOT (OLD."lineageId", OLD."seq", OLD."v", OLD."type", OLD."at", OLD."occurredAt", OLD."actorKind", OLD."actorId", OLD."dataDigest", OLD."prev", OLD."hash")
BEGIN
    SELECT RAISE(ABORT, 'The log is append-only: an event can only have its salt and data erased.');
END;
