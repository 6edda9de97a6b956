-- CreateTable
CREATE TABLE "ImportReceipt" (
    "file" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL
);
