-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN "rebuiltAt" TEXT;
ALTER TABLE "Lineage" ADD COLUMN "tablesVersion" INTEGER;
