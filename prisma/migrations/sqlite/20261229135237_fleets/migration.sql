-- AlterTable
ALTER TABLE "LineageLabel" ADD COLUMN "fleetId" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Token" ADD COLUMN "fleet" TEXT;

-- CreateTable
CREATE TABLE "Fleet" (
    "lineageId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "state" TEXT NOT NULL,

    PRIMARY KEY ("lineageId", "key")
);

-- CreateTable
CREATE TABLE "Filing" (
    "topic" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "lineageId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    PRIMARY KEY ("topic", "at", "lineageId", "kind", "key")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "FleetTally" (
    "fleetId" TEXT NOT NULL,
    "part" INTEGER NOT NULL,
    "lineages" INTEGER NOT NULL,

    PRIMARY KEY ("fleetId", "part")
);

-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN "fleetId" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Effect" ADD COLUMN "occurredAt" TEXT NOT NULL DEFAULT '';
UPDATE "Effect" SET "occurredAt" = "state" ->> 'occurredAt';

-- CreateIndex
CREATE INDEX "Effect_occurredAt_lineageId_seq_idx" ON "Effect"("occurredAt", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Lineage_fleetId_recordedAt_id_idx" ON "Lineage"("fleetId", "recordedAt", "id");

-- CreateIndex
CREATE INDEX "Lineage_fleetId_lastActivityAt_id_idx" ON "Lineage"("fleetId", "lastActivityAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Fleet_key_key" ON "Fleet"("key");

-- CreateIndex
CREATE INDEX "Filing_lineageId_key_idx" ON "Filing"("lineageId", "key");


-- CreateIndex
CREATE INDEX "LineageLabel_fleetId_label_idx" ON "LineageLabel"("fleetId", "label");
