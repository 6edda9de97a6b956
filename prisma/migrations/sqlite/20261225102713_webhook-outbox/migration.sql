-- CreateTable
CREATE TABLE "WebhookMessage" (
    "reviewId" TEXT NOT NULL PRIMARY KEY,
    "attempts" INTEGER NOT NULL,
    "dueAt" TEXT NOT NULL,
    "failure" TEXT
);

-- CreateIndex
CREATE INDEX "WebhookMessage_dueAt_idx" ON "WebhookMessage"("dueAt");
