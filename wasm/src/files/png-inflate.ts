// What fast-png imports as fflate; see package.mjs. fflate's own stream allocates over 300 KB for
// each file, which takes longer than all the rest of reading a small one.
import { unzlibSync } from "fflate";

import { join } from "./contents.js";

export { unzlibSync, zlibSync } from "fflate";

let scratch: Uint8Array<ArrayBuffer> | undefined;

export class Unzlib {
  readonly #packed: Uint8Array[] = [];

  constructor(private readonly receive: (bytes: Uint8Array, final: boolean) => void) {}

  /** The receiver copies what it is given. */
  push(piece: Uint8Array, final: boolean): void {
    this.#packed.push(piece);
    if (final) {
      const packed = join(this.#packed);
      const out = (scratch ??= new Uint8Array(2 ** 17));
      const start = packed.length < out.length ? unzlibSync(packed, { out }) : out;
      this.receive(start.length < out.length ? start : unzlibSync(packed), true);
    }
  }
}
