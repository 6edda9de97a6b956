-- DropIndex
DROP INDEX "Replay_createdAt_idx";

-- DropIndex
DROP INDEX "Replay_lineageId_idx";

-- CreateTable
CREATE TABLE "Mark" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateIndex
CREATE INDEX "Mark_key_idx" ON "Mark"("key");

-- CreateIndex
CREATE INDEX "Replay_lineageId_createdAt_idx" ON "Replay"("lineageId", "createdAt");
