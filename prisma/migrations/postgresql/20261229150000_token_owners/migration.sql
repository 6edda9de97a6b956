-- AlterTable
ALTER TABLE "Token" ADD COLUMN     "ownerId" TEXT COLLATE "C";
