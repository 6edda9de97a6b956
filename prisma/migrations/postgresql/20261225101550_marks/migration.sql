-- DropIndex
DROP INDEX "Replay_createdAt_idx";

-- DropIndex
DROP INDEX "Replay_lineageId_idx";

-- CreateTable
CREATE TABLE "Mark" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Mark_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateIndex
CREATE INDEX "Mark_key_idx" ON "Mark"("key");

-- CreateIndex
CREATE INDEX "Replay_lineageId_createdAt_idx" ON "Replay"("lineageId", "createdAt");
