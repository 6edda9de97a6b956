-- CreateTable
CREATE TABLE "WebhookMessage" (
    "reviewId" TEXT COLLATE "C" NOT NULL,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT COLLATE "C" NOT NULL,
    "failure" TEXT COLLATE "C",

    CONSTRAINT "WebhookMessage_pkey" PRIMARY KEY ("reviewId")
);

-- CreateIndex
CREATE INDEX "WebhookMessage_dueAt_idx" ON "WebhookMessage"("dueAt");
