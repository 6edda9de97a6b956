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
);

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
);

-- CreateTable
CREATE TABLE "SearchTerm" (
    "lineageId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "term" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "kind", "key", "term"),
    CONSTRAINT "SearchTerm_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LineageLabel" (
    "lineageId" TEXT NOT NULL,
    "label" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "label"),
    CONSTRAINT "LineageLabel_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Lineage_listed_recordedAt_id_idx" ON "Lineage"("listed", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_listed_lastActivityAt_id_idx" ON "Lineage"("listed", "lastActivityAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_source_recordedAt_id_idx" ON "Lineage"("source", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Replay_lineageId_idx" ON "Replay"("lineageId");

-- CreateIndex
CREATE INDEX "Replay_createdAt_idx" ON "Replay"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Credential_hash_key" ON "Credential"("hash");

-- CreateIndex
CREATE INDEX "Credential_lineageId_incarnationId_idx" ON "Credential"("lineageId", "incarnationId");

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
CREATE INDEX "Commitment_status_dueAt_idx" ON "Commitment"("status", "dueAt");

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
CREATE INDEX "SearchTerm_lineageId_term_kind_key_idx" ON "SearchTerm"("lineageId", "term", "kind", "key");

-- CreateIndex
CREATE INDEX "LineageLabel_label_lineageId_idx" ON "LineageLabel"("label", "lineageId");
