-- CreateTable
CREATE TABLE "Placement" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "lane" INTEGER NOT NULL,
    "plain" BOOLEAN NOT NULL,
    "fromRank" INTEGER NOT NULL,
    "scale" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Placement_pkey" PRIMARY KEY ("lineageId","id")
);

-- CreateTable
CREATE TABLE "Grid" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Grid_pkey" PRIMARY KEY ("lineageId")
);

-- CreateTable
CREATE TABLE "ImportReceipt" (
    "file" TEXT COLLATE "C" NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "ImportReceipt_pkey" PRIMARY KEY ("file")
);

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
CREATE TABLE "Token" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C",
    "createdAt" TEXT COLLATE "C" NOT NULL,
    "createdBy" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TEXT COLLATE "C",
    "revokedAt" TEXT COLLATE "C",
    "lastUsedAt" TEXT COLLATE "C",

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TokenSession" (
    "hash" TEXT COLLATE "C" NOT NULL,
    "tokenId" TEXT COLLATE "C",
    "adminTokenHash" TEXT COLLATE "C",
    "expiresAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TokenSession_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "createdAt" TEXT COLLATE "C" NOT NULL,
    "createdBy" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SharedKey" (
    "name" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "SharedKey_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "SignInAttempts" (
    "key" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,
    "expiresAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "SignInAttempts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "image" TEXT COLLATE "C",
    "role" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "ipAddress" TEXT COLLATE "C",
    "userAgent" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT COLLATE "C" NOT NULL,
    "providerId" TEXT COLLATE "C" NOT NULL,
    "accountId" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "password" TEXT COLLATE "C",
    "accessToken" TEXT COLLATE "C",
    "refreshToken" TEXT COLLATE "C",
    "idToken" TEXT COLLATE "C",
    "scope" TEXT COLLATE "C",
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT COLLATE "C" NOT NULL,
    "identifier" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "SearchTerm_pkey" PRIMARY KEY ("lineageId","term","kind","key")
);

-- CreateTable
CREATE TABLE "LineageLabel" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "LineageLabel_pkey" PRIMARY KEY ("lineageId","label")
);

-- CreateTable
CREATE TABLE "Mark" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Mark_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "WebhookMessage" (
    "reviewId" TEXT COLLATE "C" NOT NULL,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT COLLATE "C" NOT NULL,
    "failure" TEXT COLLATE "C",

    CONSTRAINT "WebhookMessage_pkey" PRIMARY KEY ("reviewId")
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

-- AddForeignKey
ALTER TABLE "TokenSession" ADD CONSTRAINT "TokenSession_tokenId_fkey" FOREIGN KEY ("tokenId") REFERENCES "Token"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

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

-- The log is append-only. Prisma's schema cannot express triggers.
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
