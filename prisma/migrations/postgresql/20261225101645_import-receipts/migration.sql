-- CreateTable
CREATE TABLE "ImportReceipt" (
    "file" TEXT COLLATE "C" NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "ImportReceipt_pkey" PRIMARY KEY ("file")
);
