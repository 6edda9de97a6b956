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

-- CreateIndex
CREATE INDEX "Placement_lineageId_seq_idx" ON "Placement"("lineageId", "seq");

-- CreateIndex
CREATE INDEX "Placement_lineageId_rank_lane_idx" ON "Placement"("lineageId", "rank", "lane");

-- CreateIndex
CREATE INDEX "Placement_lineageId_plain_rank_lane_idx" ON "Placement"("lineageId", "plain", "rank", "lane");

-- CreateIndex
CREATE INDEX "Placement_lineageId_scale_rank_idx" ON "Placement"("lineageId", "scale", "rank");
