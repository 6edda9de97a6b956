-- AlterTable
ALTER TABLE "Effect" ADD COLUMN     "occurredAt" TEXT COLLATE "C" NOT NULL DEFAULT '';
UPDATE "Effect" SET "occurredAt" = "state"::json ->> 'occurredAt';

-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN     "fleetId" TEXT COLLATE "C" NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "LineageLabel" ADD COLUMN     "fleetId" TEXT COLLATE "C" NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Token" ADD COLUMN     "fleet" TEXT COLLATE "C";

-- CreateTable
CREATE TABLE "Fleet" (
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Fleet_pkey" PRIMARY KEY ("lineageId","key")
);

-- CreateTable
CREATE TABLE "Filing" (
    "topic" TEXT COLLATE "C" NOT NULL,
    "at" TEXT COLLATE "C" NOT NULL,
    "lineageId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Filing_pkey" PRIMARY KEY ("topic","at","lineageId","kind","key")
);

-- CreateTable
CREATE TABLE "FleetTally" (
    "fleetId" TEXT COLLATE "C" NOT NULL,
    "part" INTEGER NOT NULL,
    "lineages" INTEGER NOT NULL,

    CONSTRAINT "FleetTally_pkey" PRIMARY KEY ("fleetId","part")
);

-- CreateIndex
CREATE UNIQUE INDEX "Fleet_key_key" ON "Fleet"("key");

-- CreateIndex
CREATE INDEX "Filing_lineageId_key_idx" ON "Filing"("lineageId", "key");

-- CreateIndex
CREATE INDEX "Effect_occurredAt_lineageId_seq_idx" ON "Effect"("occurredAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Lineage_fleetId_recordedAt_id_idx" ON "Lineage"("fleetId", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_fleetId_lastActivityAt_id_idx" ON "Lineage"("fleetId", "lastActivityAt", "id");


-- CreateIndex
CREATE INDEX "LineageLabel_fleetId_label_idx" ON "LineageLabel"("fleetId", "label");
