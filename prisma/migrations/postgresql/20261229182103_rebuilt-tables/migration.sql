-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN     "rebuiltAt" TEXT COLLATE "C",
ADD COLUMN     "tablesVersion" INTEGER;
