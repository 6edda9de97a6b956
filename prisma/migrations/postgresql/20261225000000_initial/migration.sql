-- CreateTable
CREATE TABLE "Lineage" (
    "id" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT COLLATE "C",
    "state" TEXT COLLATE "C" NOT NULL,
    "source" TEXT COLLATE "C" NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "recordedAt" TEXT COLLATE "C" NOT NULL,
    "lastActivityAt" TEXT COLLATE "C" NOT NULL,
    "incarnations" INTEGER NOT NULL,
    "liveBranches" INTEGER NOT NULL,
    "quarantined" INTEGER NOT NULL,
    "openCommitments" INTEGER NOT NULL,
    "unconfirmedEffects" INTEGER NOT NULL,
    "openReviews" INTEGER NOT NULL,

    CONSTRAINT "Lineage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "v" INTEGER NOT NULL,
    "type" TEXT COLLATE "C" NOT NULL,
    "at" TEXT COLLATE "C" NOT NULL,
    "occurredAt" TEXT COLLATE "C" NOT NULL,
    "actorKind" TEXT COLLATE "C" NOT NULL,
    "actorId" TEXT COLLATE "C" NOT NULL,
    "dataDigest" TEXT COLLATE "C" NOT NULL,
    "prev" TEXT COLLATE "C",
    "hash" TEXT COLLATE "C" NOT NULL,
    "salt" TEXT COLLATE "C",
    "data" TEXT COLLATE "C",

    CONSTRAINT "Event_pkey" PRIMARY KEY ("lineageId","seq")
);

-- CreateTable
CREATE TABLE "Replay" (
    "callerId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "requestDigest" TEXT COLLATE "C" NOT NULL,
    "answer" TEXT COLLATE "C" NOT NULL,
    "createdAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("callerId","key")
);

-- CreateTable
CREATE TABLE "Credential" (
    "keyId" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "incarnationId" TEXT COLLATE "C" NOT NULL,
    "usedAt" TEXT COLLATE "C",
    "endedAt" TEXT COLLATE "C",

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("keyId")
);

-- CreateTable
CREATE TABLE "Incarnation" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Incarnation_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Claim" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Branch" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Branch_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Commitment" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "creditor" TEXT COLLATE "C" NOT NULL,
    "dueAt" TEXT COLLATE "C",

    CONSTRAINT "Commitment_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Preference" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Preference_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Effect" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Effect_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Act" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Act_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Inheritance" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Inheritance_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Handoff_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Policy" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Identity" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Review" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "openedAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "PastState" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "untilSeq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "PastState_pkey" PRIMARY KEY ("lineageId","kind","key","untilSeq")
);

-- CreateTable
CREATE TABLE "Membership" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "groupName" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "fromSeq" INTEGER NOT NULL,
    "untilSeq" INTEGER,
    "bucket" INTEGER NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("lineageId","groupName","bucket","fromSeq","key")
);

-- CreateTable
CREATE TABLE "SearchTerm" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "term" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "SearchTerm_pkey" PRIMARY KEY ("lineageId","kind","key","term")
);

-- CreateTable
CREATE TABLE "LineageLabel" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "LineageLabel_pkey" PRIMARY KEY ("lineageId","label")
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

-- AddForeignKey
ALTER TABLE "Incarnation" ADD CONSTRAINT "Incarnation_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Commitment" ADD CONSTRAINT "Commitment_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Effect" ADD CONSTRAINT "Effect_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchTerm" ADD CONSTRAINT "SearchTerm_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LineageLabel" ADD CONSTRAINT "LineageLabel_lineageId_fkey" FOREIGN KEY ("lineageId") REFERENCES "Lineage"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
