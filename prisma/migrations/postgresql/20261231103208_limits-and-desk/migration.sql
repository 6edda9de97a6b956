-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "assignee" TEXT COLLATE "C" NOT NULL DEFAULT '',
ADD COLUMN     "grouping" TEXT COLLATE "C" NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "Notice" (
    "channel" TEXT COLLATE "C" NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "type" TEXT COLLATE "C" NOT NULL,
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT COLLATE "C" NOT NULL,
    "failure" TEXT COLLATE "C",

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("channel","id")
);

-- CreateTable
CREATE TABLE "Presence" (
    "reviewId" TEXT COLLATE "C" NOT NULL,
    "actorId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "seenAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Presence_pkey" PRIMARY KEY ("reviewId","actorId")
);

-- CreateTable
CREATE TABLE "Spending" (
    "topic" TEXT COLLATE "C" NOT NULL,
    "at" TEXT COLLATE "C" NOT NULL,
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "action" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Spending_pkey" PRIMARY KEY ("topic","at","lineageId","key")
);

-- CreateTable
CREATE TABLE "RunningTotal" (
    "id" TEXT COLLATE "C" NOT NULL,
    "owner" TEXT COLLATE "C" NOT NULL,
    "policy" TEXT COLLATE "C" NOT NULL,
    "after" TEXT COLLATE "C" NOT NULL,
    "sum" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "RunningTotal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Refusal" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "act" TEXT COLLATE "C" NOT NULL,
    "fleetId" TEXT COLLATE "C" NOT NULL,
    "incarnationId" TEXT COLLATE "C" NOT NULL,
    "code" TEXT COLLATE "C" NOT NULL,
    "action" TEXT COLLATE "C" NOT NULL,
    "target" TEXT COLLATE "C" NOT NULL,
    "creditor" TEXT COLLATE "C",
    "value" TEXT COLLATE "C",
    "unit" TEXT COLLATE "C",
    "count" INTEGER NOT NULL,
    "firstAt" TEXT COLLATE "C" NOT NULL,
    "lastAt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Refusal_pkey" PRIMARY KEY ("lineageId","id")
);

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

-- CreateIndex
CREATE INDEX "Review_status_grouping_openedAt_lineageId_seq_idx" ON "Review"("status", "grouping", "openedAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Review_status_assignee_openedAt_lineageId_seq_idx" ON "Review"("status", "assignee", "openedAt", "lineageId", "seq");

-- The webhook's unsent messages become notices.
INSERT INTO "Notice" ("channel", "id", "type", "lineageId", "key", "attempts", "dueAt", "failure")
SELECT 'webhook', m."reviewId", 'review.opened', r."lineageId", m."reviewId", m."attempts", m."dueAt", m."failure"
FROM "WebhookMessage" AS m JOIN "Review" AS r ON r."key" = m."reviewId";

-- DropTable
DROP TABLE "WebhookMessage";
