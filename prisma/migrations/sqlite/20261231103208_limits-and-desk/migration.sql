-- CreateTable
CREATE TABLE "Notice" (
    "channel" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT NOT NULL,
    "failure" TEXT,

    PRIMARY KEY ("channel", "id")
);

-- CreateTable
CREATE TABLE "Presence" (
    "reviewId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "seenAt" TEXT NOT NULL,

    PRIMARY KEY ("reviewId", "actorId")
);

-- CreateTable
CREATE TABLE "Spending" (
    "topic" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("topic", "at", "lineageId", "key")
);

-- CreateTable
CREATE TABLE "RunningTotal" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "owner" TEXT NOT NULL,
    "policy" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "sum" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Refusal" (
    "lineageId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "act" TEXT NOT NULL,
    "fleetId" TEXT NOT NULL,
    "incarnationId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "creditor" TEXT,
    "value" TEXT,
    "unit" TEXT,
    "count" INTEGER NOT NULL,
    "firstAt" TEXT NOT NULL,
    "lastAt" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "id")
);

-- AlterTable
ALTER TABLE "Review" ADD COLUMN "grouping" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Review" ADD COLUMN "assignee" TEXT NOT NULL DEFAULT '';

-- CreateIndex
CREATE INDEX "Review_status_grouping_openedAt_lineageId_seq_idx" ON "Review"("status", "grouping", "openedAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Review_status_assignee_openedAt_lineageId_seq_idx" ON "Review"("status", "assignee", "openedAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Notice_channel_dueAt_idx" ON "Notice"("channel", "dueAt");

-- CreateIndex
CREATE INDEX "Presence_seenAt_idx" ON "Presence"("seenAt");

-- CreateIndex
CREATE INDEX "Spending_lineageId_key_idx" ON "Spending"("lineageId", "key");

-- CreateIndex
CREATE INDEX "RunningTotal_owner_idx" ON "RunningTotal"("owner");

-- CreateIndex
CREATE INDEX "Refusal_lineageId_lastAt_id_idx" ON "Refusal"("lineageId", "lastAt", "id");

-- CreateIndex
CREATE INDEX "Refusal_fleetId_lastAt_lineageId_id_idx" ON "Refusal"("fleetId", "lastAt", "lineageId", "id");

-- CreateIndex
CREATE INDEX "Refusal_lastAt_lineageId_id_idx" ON "Refusal"("lastAt", "lineageId", "id");

-- The webhook's unsent messages become notices.
INSERT INTO "Notice" ("channel", "id", "type", "lineageId", "key", "attempts", "dueAt", "failure")
SELECT 'webhook', m."reviewId", 'review.opened', r."lineageId", m."reviewId", m."attempts", m."dueAt", m."failure"
FROM "WebhookMessage" AS m JOIN "Review" AS r ON r."key" = m."reviewId";

-- DropTable
DROP TABLE "WebhookMessage";
