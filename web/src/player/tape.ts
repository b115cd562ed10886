/**
 * Writes to some slots, which can be wound to any point. Each is played by swapping its value with the slot's,
 * so playing it again undoes it, and a seek costs only the writes in between.
 */
export class Tape {
  readonly slots: Int32Array;
  #played = 0;

  /** Each write is two words: the slot and the value. */
  constructor(
    slots: number,
    readonly writes: Int32Array,
  ) {
    this.slots = new Int32Array(slots);
  }

  seek(count: number): Int32Array {
    const { slots, writes } = this;
    const step = count > this.#played ? 2 : -2;
    const offset = Math.min(step, 0);
    for (let at = 2 * this.#played + offset, end = 2 * count + offset; at !== end; at += step) {
      const slot = writes[at] ?? 0;
      const old = slots[slot] ?? 0;
      slots[slot] = writes[at + 1] ?? 0;
      writes[at + 1] = old;
    }
    this.#played = count;
    return slots;
  }
}
