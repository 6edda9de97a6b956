-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN "rebuiltAt" TEXT;
