import type { Receipt } from "./world";

/** The outside world. Like a careless bank, it pays whenever it is asked, and checks no key. */
export class PaymentCounter {
  private readonly receipts: Receipt[] = [];

  get payments(): number {
    return this.receipts.length;
  }

  get latestReceipt(): Receipt | undefined {
    return this.receipts.at(-1);
  }

  pay(): Receipt {
    const receipt = { payment: this.receipts.length + 1 };
    this.receipts.push(receipt);
    return receipt;
  }
}
