-- DropIndex
DROP INDEX "Commitment_status_dueAt_idx";

-- CreateIndex
CREATE INDEX "Commitment_status_creditor_lineageId_seq_idx" ON "Commitment"("status", "creditor", "lineageId", "seq");

-- CreateIndex
CREATE INDEX "Commitment_status_dueAt_lineageId_seq_idx" ON "Commitment"("status", "dueAt", "lineageId", "seq");
