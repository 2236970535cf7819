// Unpacks the program. Browsers have no LZMA of their own, and gzip would make a page a third larger.
/* exported unpackLzma */

/** A probability is of a 0, out of 2 to this power. */
const PRECISION = 11;
/** Places in a decoder's state. */
const RANGE = 0;
const CODE = 1;

/** @param {number} count */
const evenOdds = (count) => new Uint16Array(count).fill(1 << (PRECISION - 1));

/** Reads bits by probabilities, which it adjusts. Its numbers are unsigned, but are kept in signed form, for speed. */
class RangeDecoder {
  /** Not fields, in which a browser would keep numbers of 32 bits as doubles. */
  #state = Int32Array.of(-1, 0);
  #next = 5;
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#state[CODE] = new DataView(bytes.buffer, bytes.byteOffset).getInt32(1);
  }

  #refill() {
    if (this.#state[RANGE] >>> 24) return;
    this.#state[RANGE] <<= 8;
    this.#state[CODE] = (this.#state[CODE] << 8) | this.#bytes[this.#next++];
  }

  /**
   * @param {Uint16Array} odds
   * @param {number} index
   */
  bit(odds, index) {
    const chance = odds[index];
    const bound = Math.imul(this.#state[RANGE] >>> PRECISION, chance);
    // Flipping the top bits makes a signed comparison an unsigned one.
    const isZero = (this.#state[CODE] ^ (1 << 31)) < (bound ^ (1 << 31));
    if (isZero) {
      this.#state[RANGE] = bound;
      odds[index] = chance + (((1 << PRECISION) - chance) >> 5);
    } else {
      this.#state[RANGE] -= bound;
      this.#state[CODE] -= bound;
      odds[index] = chance - (chance >> 5);
    }
    this.#refill();
    return isZero ? 0 : 1;
  }

  /**
   * A number of some bits, highest first, by the tree of probabilities that follows `root`.
   * @param {Uint16Array} odds
   * @param {number} root
   * @param {number} bits
   */
  tree(odds, root, bits) {
    let node = 1;
    while (node >> bits === 0) node = (node << 1) | this.bit(odds, root + node);
    return node - (1 << bits);
  }

  /**
   * The same, lowest bit first.
   * @param {Uint16Array} odds
   * @param {number} root
   * @param {number} bits
   */
  reversedTree(odds, root, bits) {
    let value = 0;
    for (let place = 0, node = 1; place < bits; place++) {
      node = (node << 1) | this.bit(odds, root + node);
      value |= (node & 1) << place;
    }
    return value;
  }

  /** @param {number} bits Each as likely to be 0 as 1. */
  plain(bits) {
    let value = 0;
    for (let place = 0; place < bits; place++) {
      this.#state[RANGE] >>>= 1;
      const isOne = this.#state[CODE] >>> 0 >= this.#state[RANGE];
      if (isOne) this.#state[CODE] -= this.#state[RANGE];
      value = (value << 1) | Number(isOne);
      this.#refill();
    }
    return value;
  }

  /**
   * A byte, which is likely to begin as `likely` does, unless that is -1.
   * @param {Uint16Array} odds
   * @param {number} root
   * @param {number} likely
   */
  literal(odds, root, likely) {
    let node = 1;
    for (let place = 7, agrees = likely >= 0; agrees && place >= 0; place--) {
      const expected = (likely >> place) & 1;
      node = (node << 1) | this.bit(odds, root + ((1 + expected) << 8) + node);
      agrees = (node & 1) === expected;
    }
    while (node < 256) node = (node << 1) | this.bit(odds, root + node);
    return node - 256;
  }

  /** @param {Uint16Array} odds */
  length(odds) {
    if (!this.bit(odds, 0)) return 2 + this.tree(odds, 8, 3);
    return this.bit(odds, 1) ? 18 + this.tree(odds, 256, 8) : 10 + this.tree(odds, 16, 3);
  }
}

/** @param {Uint8Array} file In the `.lzma` format, with its size, and with lc = 3, lp = 0 and pb = 0. */
function unpackLzma(file) {
  const output = new Uint8Array(new DataView(file.buffer, file.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(file.subarray(13));
  const [isMatch, isRepeat, isOlder, isLong, isThird, isFourth] = Array(6).fill(12).map(evenOdds);
  const [literals, lengths, repeatLengths, slots, lowBits, lastBits] = [8 * 768, 512, 512, 256, 128, 16].map(evenOdds);

  /** @param {number} length */
  const newDistance = (length) => {
    const slot = decoder.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + base + decoder.reversedTree(lowBits, base - slot, bits);
    return 1 + base + (decoder.plain(bits - 4) << 4) + decoder.reversedTree(lastBits, 0, 4);
  };

  const distances = Int32Array.of(1, 1, 1, 1);
  // The state stands for the kinds of the last few steps. It is under 7 after a literal.
  for (let at = 0, state = 0; at < output.length; ) {
    const followsLiteral = state < 7;
    if (!decoder.bit(isMatch, state)) {
      output[at] = decoder.literal(literals, at && 768 * (output[at - 1] >> 5), followsLiteral ? -1 : output[at - distances[0]]);
      at++;
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      continue;
    }
    let [length, distance, age] = [1, 0, 3];
    if (decoder.bit(isRepeat, state)) {
      age = decoder.bit(isOlder, state) && 1 + (decoder.bit(isThird, state) && 1 + decoder.bit(isFourth, state));
      if (age || decoder.bit(isLong, state)) length = decoder.length(repeatLengths);
      distance = distances[age];
      state = followsLiteral ? (length > 1 ? 8 : 9) : 11;
    } else {
      length = decoder.length(lengths);
      distance = newDistance(length);
      state = followsLiteral ? 7 : 10;
    }
    for (; age > 0; age--) distances[age] = distances[age - 1];
    distances[0] = distance;
    for (const end = at + length; at < end; at++) output[at] = output[at - distance];
  }
  return output;
}
