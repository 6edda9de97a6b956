-- CreateTable
CREATE TABLE "Placement" (
    "lineageId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "lane" INTEGER NOT NULL,
    "plain" BOOLEAN NOT NULL,
    "fromRank" INTEGER NOT NULL,
    "scale" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "id")
);

-- CreateTable
CREATE TABLE "Grid" (
    "lineageId" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "ImportReceipt" (
    "file" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Lineage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL,
    "hash" TEXT,
    "state" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "recordedAt" TEXT NOT NULL,
    "lastActivityAt" TEXT NOT NULL,
    "incarnations" INTEGER NOT NULL,
    "liveBranches" INTEGER NOT NULL,
    "quarantined" INTEGER NOT NULL,
    "openCommitments" INTEGER NOT NULL,
    "unconfirmedEffects" INTEGER NOT NULL,
    "openReviews" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "Event" (
    "lineageId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "v" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "occurredAt" TEXT NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "dataDigest" TEXT NOT NULL,
    "prev" TEXT,
    "hash" TEXT NOT NULL,
    "salt" TEXT,
    "data" TEXT,

    PRIMARY KEY ("lineageId", "seq")
);

-- CreateTable
CREATE TABLE "Replay" (
    "callerId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "lineageId" TEXT NOT NULL,
    "requestDigest" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,

    PRIMARY KEY ("callerId", "key")
);

-- CreateTable
CREATE TABLE "Credential" (
    "keyId" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "lineageId" TEXT NOT NULL,
    "incarnationId" TEXT NOT NULL,
    "usedAt" TEXT,
    "endedAt" TEXT
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "label" TEXT,
    "createdAt" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TEXT,
    "revokedAt" TEXT,
    "lastUsedAt" TEXT
);

-- CreateTable
CREATE TABLE "TokenSession" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "tokenId" TEXT,
    "adminTokenHash" TEXT,
    "expiresAt" TEXT NOT NULL,
    CONSTRAINT "TokenSession_tokenId_fkey" FOREIGN KEY ("tokenId") REFERENCES "Token" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SharedKey" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SignInAttempts" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "count" INTEGER NOT NULL,
    "expiresAt" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "scope" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Incarnation" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "status" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key"),
    CONSTRAINT "Incarnation_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Claim" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Branch" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Commitment" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "creditor" TEXT NOT NULL,
    "dueAt" TEXT,

    PRIMARY KEY ("lineageId", "key"),
    CONSTRAINT "Commitment_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Preference" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Effect" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "status" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key"),
    CONSTRAINT "Effect_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Act" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Inheritance" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Policy" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Identity" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Review" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "openedAt" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key"),
    CONSTRAINT "Review_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PastState" (
    "lineageId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "untilSeq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "kind", "key", "untilSeq")
);

-- CreateTable
CREATE TABLE "Membership" (
    "lineageId" TEXT NOT NULL,
    "groupName" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fromSeq" INTEGER NOT NULL,
    "untilSeq" INTEGER,
    "bucket" INTEGER NOT NULL,

    PRIMARY KEY ("lineageId", "groupName", "bucket", "fromSeq", "key")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SearchTerm" (
    "lineageId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "term" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "term", "kind", "key"),
    CONSTRAINT "SearchTerm_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "LineageLabel" (
    "lineageId" TEXT NOT NULL,
    "label" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "label"),
    CONSTRAINT "LineageLabel_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Mark" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "WebhookMessage" (
    "reviewId" TEXT NOT NULL PRIMARY KEY,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT NOT NULL,
    "failure" TEXT
);

-- CreateIndex
CREATE INDEX "Placement_lineageId_seq_idx" ON "Placement"("lineageId", "seq");

-- CreateIndex
CREATE INDEX "Placement_lineageId_rank_lane_idx" ON "Placement"("lineageId", "rank", "lane");

-- CreateIndex
CREATE INDEX "Placement_lineageId_plain_rank_lane_idx" ON "Placement"("lineageId", "plain", "rank", "lane");

-- CreateIndex
CREATE INDEX "Placement_lineageId_scale_rank_idx" ON "Placement"("lineageId", "scale", "rank");

-- CreateIndex
CREATE INDEX "Lineage_listed_recordedAt_id_idx" ON "Lineage"("listed", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_listed_lastActivityAt_id_idx" ON "Lineage"("listed", "lastActivityAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_source_recordedAt_id_idx" ON "Lineage"("source", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Replay_lineageId_createdAt_idx" ON "Replay"("lineageId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Credential_hash_key" ON "Credential"("hash");

-- CreateIndex
CREATE INDEX "Credential_lineageId_incarnationId_idx" ON "Credential"("lineageId", "incarnationId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_createdAt_id_idx" ON "Token"("createdAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_email_key" ON "Invitation"("email");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE INDEX "Incarnation_lineageId_ordinal_idx" ON "Incarnation"("lineageId", "ordinal");

-- CreateIndex
CREATE INDEX "Incarnation_status_lineageId_ordinal_idx" ON "Incarnation"("status", "lineageId", "ordinal");

-- CreateIndex
CREATE UNIQUE INDEX "Claim_key_key" ON "Claim"("key");

-- CreateIndex
CREATE INDEX "Commitment_lineageId_seq_idx" ON "Commitment"("lineageId", "seq");

-- CreateIndex
CREATE INDEX "Commitment_lineageId_status_seq_idx" ON "Commitment"("lineageId", "status", "seq");

-- CreateIndex
CREATE INDEX "Commitment_creditor_lineageId_seq_idx" ON "Commitment"("creditor", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Commitment_status_creditor_lineageId_seq_idx" ON "Commitment"("status", "creditor", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Commitment_status_dueAt_lineageId_seq_idx" ON "Commitment"("status", "dueAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Effect_lineageId_seq_idx" ON "Effect"("lineageId", "seq");

-- CreateIndex
CREATE INDEX "Effect_status_lineageId_seq_idx" ON "Effect"("status", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Review_lineageId_seq_idx" ON "Review"("lineageId", "seq");

-- CreateIndex
CREATE INDEX "Review_status_openedAt_lineageId_seq_idx" ON "Review"("status", "openedAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Review_openedAt_lineageId_seq_idx" ON "Review"("openedAt", "lineageId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Review_key_key" ON "Review"("key");

-- CreateIndex
CREATE INDEX "SearchTerm_term_lineageId_kind_key_idx" ON "SearchTerm"("term", "lineageId", "kind", "key");

-- CreateIndex
CREATE INDEX "LineageLabel_label_lineageId_idx" ON "LineageLabel"("label", "lineageId");

-- CreateIndex
CREATE INDEX "Mark_key_idx" ON "Mark"("key");

-- CreateIndex
CREATE INDEX "WebhookMessage_dueAt_idx" ON "WebhookMessage"("dueAt");

-- The log is append-only. Prisma's schema cannot express triggers.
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
