-- AlterTable
ALTER TABLE "Lineage" ADD COLUMN     "termsVersion" INTEGER;
