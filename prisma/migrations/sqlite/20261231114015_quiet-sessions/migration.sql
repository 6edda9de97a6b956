-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN "lastRecordAt" TEXT NOT NULL DEFAULT '';

-- CreateIndex
CREATE INDEX "Lineage_fleetId_lastRecordAt_id_idx" ON "Lineage"("fleetId", "lastRecordAt", "id");
