// What the tests need of the boot ROM, which rp2040js does not come with: its check of the
// second-stage loader, and its flash functions, which here also insist on being used as the datasheet says.

import assert from "node:assert/strict";

const flashStart = 0x10000000;
const ramStart = 0x20000000;
const lookUp = 0x100;
const functions = ["IF", "EX", "RE", "RP", "FC"];

/** @param {Uint8Array} loader */
function checksum(loader) {
  let crc = -1;
  for (const byte of loader) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

export class Rom {
  /** How many more bytes are programmed before the power fails. */
  bytesBeforeCut = Number.POSITIVE_INFINITY;
  /** Between leaving XIP and the loader's setting it up again, the flash cannot be read. */
  #flashOff = false;
  #calls = "";

  /** @param {import("rp2040js").RP2040} chip */
  constructor(chip) {
    this.chip = chip;
    chip.bootrom.fill(0x47704770); // every function just returns, once serve has done its work
    chip.bootrom[0x18 / 4] = lookUp + 1;
    assert.equal(checksum(chip.flash.subarray(0, 252)), chip.flashView.getUint32(252, true), "the loader's checksum");
    const copy = 0x20041f00;
    chip.sram.set(chip.flash.subarray(0, 256), copy - ramStart);
    Object.assign(chip.core, { PC: copy, LR: 0, SP: copy });
  }

  /** Does what the ROM would at the next instruction. */
  serve() {
    const { core, flash, sram } = this.chip;
    if (core.PC >= flashStart) {
      if (this.#flashOff && core.PC < ramStart) this.#resume();
      return;
    }
    const [first, second, third] = core.registers;
    if (core.PC === lookUp) {
      const number = functions.indexOf(String.fromCharCode(second & 255, second >> 8));
      assert(number >= 0, "an unknown ROM function");
      core.registers[0] = lookUp + 16 * (number + 1) + 1;
      return;
    }
    const name = functions[(core.PC - lookUp) / 16 - 1];
    assert(name && core.PM, `a jump to ${core.PC}, or a flash call with interrupts on`);
    this.#calls += name;
    if (name === "EX") {
      this.#flashOff = true;
      this.chip.writeUint32(0x18000008, 0);
    } else if (name === "RE") {
      assert(first % 4096 === 0 && second % 4096 === 0, "erasing is by whole sectors");
      flash.fill(0xff, first, first + second);
    } else if (name === "RP") {
      assert(first % 256 === 0 && third % 256 === 0 && second >= ramStart, "programming is by whole pages, from RAM");
      for (let i = 0; i < third && this.bytesBeforeCut-- > 0; i++) flash[first + i] &= sram[second - ramStart + i];
    }
  }

  #resume() {
    assert.equal(this.#calls, functions.join(""), "the calls made before running from flash again");
    assert.equal(this.chip.readUint32(0x18000008), 1, "the flash interface is set up again");
    this.#flashOff = false;
    this.#calls = "";
  }
}
