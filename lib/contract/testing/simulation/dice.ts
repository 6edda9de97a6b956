/** Draws choices from numbers that fast-check made, so that a failing run shrinks. */
export class Dice {
  private position = 0;

  constructor(private readonly numbers: number[]) {}

  below(bound: number) {
    const round = Math.floor(this.position / this.numbers.length);
    return ((this.numbers[this.position++ % this.numbers.length] ?? 0) >> (round % 8)) % bound;
  }

  oneIn(odds: number) {
    return this.below(odds) === odds - 1;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(Math.max(1, items.length))] as T;
  }

  some<T>(items: readonly T[]): T[] {
    return items.filter(() => !this.oneIn(3));
  }
}
