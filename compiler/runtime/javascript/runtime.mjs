// The tabard runtime for JavaScript, for browsers and Node. It checks a bundle, binds it to the schema by name, and then
// reads each value from the bytes when it is asked for.

/** An absent value is empty. A list's, a map's or a record's first item has its parts, and a reference has its key and field.
 * @typedef {any[]} Literal */
/** @typedef {[name: string, isTable: boolean, isOptional: boolean, key: string, firstColumn: number, columnCount: number]} ExpectedShape */
/** @typedef {[name: string, kind: number, isOptional: boolean, bits: number, target: number, isUnique: boolean, fallback: Literal]} ExpectedColumn */
/** @typedef {{name: string, isTable: boolean, ignoresCase: boolean, rows: number, fields: Column[], key: Column[], index: Packed}} Shape */
/** What a column stores: a number, UTF-8, or null. @typedef {number | bigint | Uint8Array | null} Cell */
/** @typedef {(row: number) => any} Reader */

/** Each enumeration starts with what an unfamiliar member reads as. @type {[ExpectedShape[], ExpectedColumn[], string[][]]} */
const schema = [[], [], []];

const [BOOLEAN, INTEGER, UNSIGNED, REAL, STRING, DICE, ASSET, ENUMERATION, FLAGS, RECORD, REFERENCE, LIST, MAP] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
const NONE = 0xffffffff;
const [decoder, encoder] = [new TextDecoder("utf-8", { ignoreBOM: true }), new TextEncoder()];

export class BundleError extends Error {
  /** @param {string} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.name = "BundleError";
    this.kind = kind;
  }
}

/** @param {boolean} holds */
function insist(holds) {
  if (!holds) throw new BundleError("damaged", "the bundle is damaged: its structure is inconsistent");
}

/** @param {bigint} number @returns {number | bigint} */
const narrowed = (number) => (Number.isSafeInteger(Number(number)) ? Number(number) : number);

// ---- The bundle

/** CRC-32 as zlib has it, eight bytes a step. @param {DataView} view @param {number} at @returns {number} */
function checksumFrom(view, at) {
  const table = new Int32Array(2048);
  for (let byte = 0; byte < 256; ++byte) {
    table[byte] = byte;
    for (let bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >>> 1) ^ (table[byte] & 1 ? 0xedb88320 : 0);
  }
  for (let i = 256; i < 2048; ++i) table[i] = (table[i - 256] >>> 8) ^ table[table[i - 256] & 255];
  // An engine optimises a function that it sees called again sooner than one long loop.
  const stretch = (/** @type {number} */ sum, /** @type {number} */ from, /** @type {number} */ end) => {
    for (; from < end; from += 8) {
      const low = view.getInt32(from, true) ^ sum;
      const high = view.getInt32(from + 4, true);
      sum = table[1792 + (low & 255)] ^ table[1536 + ((low >>> 8) & 255)] ^ table[1280 + ((low >>> 16) & 255)] ^ table[1024 + (low >>> 24)] ^
        table[768 + (high & 255)] ^ table[512 + ((high >>> 8) & 255)] ^ table[256 + ((high >>> 16) & 255)] ^ table[high >>> 24];
    }
    return sum;
  };
  let sum = -1;
  for (; at + 1024 <= view.byteLength; at += 1024) sum = stretch(sum, at, at + 1024);
  for (; at < view.byteLength; ++at) sum = (sum >>> 8) ^ table[(sum ^ view.getUint8(at)) & 255];
  return ~sum >>> 0;
}

/** Unsigned integers of one width, back to back. */
class Packed {
  /** @param {DataView} view @param {number} start @param {number} count @param {number} bits */
  constructor(view, start, count, bits) {
    this.view = view;
    this.start = start;
    this.count = count;
    this.bits = bits;
  }

  /** Exact up to 53 bits. @param {number} index @returns {number} */
  at(index) {
    if (this.bits > 25) return Number(this.wideAt(index));
    const bit = index * this.bits;
    return index < this.count ? (this.view.getUint32(this.start + Math.floor(bit / 8), true) >>> bit % 8) & ((1 << this.bits) - 1) : 0;
  }

  /** @param {number} index @returns {bigint} */
  wideAt(index) {
    const bit = index * this.bits;
    return index < this.count ? BigInt.asUintN(this.bits, this.view.getBigUint64(this.start + Math.floor(bit / 8), true) >> BigInt(bit % 8)) : 0n;
  }
}

/** One field's value in every record, or the items of all its lists. No read leaves the bundle, whatever the row. */
class Column {
  /** @param {Bundle} bundle @param {number} at */
  constructor(bundle, at) {
    const [bytes, word] = [bundle.bytes, (/** @type {number} */ offset) => bundle.word(at + offset)];
    this.bundle = bundle;
    this.name = bundle.name(at);
    this.kind = bytes[at + 8];
    this.parameter = bytes[at + 10];
    this.cells = bundle.packed(word(32), word(16), bytes[at + 11]);
    this.dictionary = bundle.packed(word(36), word(40), bytes[at + 12]);
    this.presence = word(28) === NONE ? null : bundle.packed(word(28), word(16), 1);
    this.lowest = bundle.view.getBigUint64(at + 48, true);
    this.highest = bundle.view.getBigUint64(at + 56, true);
    this.isSigned = this.kind === INTEGER || (this.kind === REAL && this.parameter !== 255);
    this.base = this.typed(this.lowest);
    this.isSmall = Math.max(this.cells.bits, this.dictionary.bits) <= 52 && Math.abs(Number(this.base)) < 2 ** 52;
    /** @type {{name: string, value: bigint}[]} */
    this.members = [];
    // The bundle sets those of these that the kind has.
    this.target = /** @type {Shape} */ (/** @type {unknown} */ (null));
    /** @type {Column | null} */
    this.targetField = null;
    /** @type {Column[]} A list's or a map's values, and then a map's keys; an asset's file. */
    this.children = [];
    /** @type {Packed | null} */
    this.index = null;
    insist(this.kind >= BOOLEAN && this.kind <= MAP);
    insist(this.kind === REAL ? this.parameter <= 9 || this.parameter === 255 : this.parameter <= (this.kind <= UNSIGNED && this.kind !== BOOLEAN ? 64 : 32));
  }

  /** @param {bigint} bits @returns {number | bigint} */
  typed(bits) {
    return narrowed(this.isSigned ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits));
  }

  /** @param {number} row @returns {boolean} */
  has(row) {
    return row < this.cells.count && (this.presence === null || this.presence.at(row) === 1);
  }

  /** @param {number} row @returns {number | bigint} */
  cell(row) {
    const hasDictionary = this.dictionary.count > 0;
    const [array, index] = hasDictionary ? [this.dictionary, this.cells.at(row)] : [this.cells, row];
    return this.isSmall ? Number(this.base) + array.at(index) : this.typed(this.lowest + array.wideAt(index));
  }

  /** @param {number} row @returns {Uint8Array} */
  utf8(row) {
    const span = BigInt(this.cell(row));
    const [offset, size] = [Number(span >> BigInt(this.parameter)), Number(BigInt.asUintN(this.parameter, span))];
    const text = this.bundle.text;
    return offset + size < text.length ? text.subarray(offset, offset + size) : text.subarray(0, 0);
  }

  /** The rows of a list's items. @param {number} row @returns {number[]} */
  items(row) {
    const first = row > 0 ? Number(this.cell(row - 1)) : 0;
    return Array.from({ length: Number(this.cell(row)) - first }, (_, i) => first + i);
  }
}

/** It refuses any bundle that could lead a read out of its bytes, into a circle, or to more records than it could hold. */
class Bundle {
  /** @param {Uint8Array} bytes @param {boolean} verifies */
  constructor(bytes, verifies) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.checkHeader(verifies);
    /** @type {Map<string, Uint8Array>} */
    this.sections = new Map();
    insist(this.word(20) <= 256 && 32 + this.word(20) * 12 <= bytes.length);
    for (let at = 20 + this.word(20) * 12; at >= 32; at -= 12) this.sections.set(String.fromCharCode(...bytes.subarray(at, at + 4)), this.slice(bytes, at + 4));
    this.text = this.section("TEXT");
    insist(this.text.at(-1) === 0);
    this.rows = 0;
    this.assets = this.entries("ASET", 8).map((at) => this.slice(this.section("BLOB"), at));
    const members = this.entries("MEMB", 16);
    let used = 0;
    this.enumerations = this.entries("ENUM", 20).map((at) => {
      insist(this.word(at + 12) === used && used + this.word(at + 16) <= members.length);
      return members.slice(used, (used += this.word(at + 16))).map((one) => ({ name: this.name(one), value: this.view.getBigUint64(one + 8, true) }));
    });
    this.columns = this.entries("COLS", 64).map((at) => new Column(this, at));
    /** @type {Set<Column>} */
    this.owned = new Set();
    const keys = this.entries("KEYS", 4);
    this.shapes = this.entries("SHAP", 44).map((at) => this.readShape(at, keys));
    this.entries("COLS", 64).forEach((at, number) => this.linkColumn(at, number));
    for (const at of this.entries("UNIQ", 16)) itemAt(this.columns, this.word(at)).index = this.indexAt(at + 4);
    /** @type {Map<Shape, Uint8Array>} */
    const held = new Map();
    for (const column of this.columns) this.checkCells(column, held);
  }

  /** @param {boolean} verifies */
  checkHeader(verifies) {
    const { bytes } = this;
    if (bytes.length >= 4 && this.word(0) === 0xfd2fb528) throw new BundleError("compressed", "the bundle is a zstd frame: decompress it first");
    if ([0x89, 84, 66, 68, 13, 10, 26, 10].some((byte, i) => i < bytes.length && bytes[i] !== byte)) throw new BundleError("foreign", "this is not a tabard bundle");
    const size = bytes.length < 32 ? Infinity : Number(this.view.getBigUint64(24, true));
    if (bytes.length < size) throw new BundleError("truncated", "the bundle is truncated");
    if (bytes.length > size) throw new BundleError("damaged", "the bundle is damaged: it is longer than its header says");
    if (verifies && checksumFrom(this.view, 12) !== this.word(8)) throw new BundleError("damaged", "the bundle is damaged: its checksum is wrong");
    if ((this.word(12) & 0xffff) > 1 || this.word(16) !== 0) throw new BundleError("newer", "the bundle is newer than this program can read");
    insist((this.word(12) & 0xffff) !== 0);
  }

  /** @param {number} at @returns {number} */
  word(at) {
    return this.view.getUint32(at, true);
  }

  /** @param {Uint8Array} whole @param {number} span @returns {Uint8Array} */
  slice(whole, span) {
    insist(this.word(span) + this.word(span + 4) <= whole.length);
    return whole.subarray(this.word(span), this.word(span) + this.word(span + 4));
  }

  /** @param {number} span @returns {string} */
  name(span) {
    return decoder.decode(this.slice(this.text, span));
  }

  /** @param {string} tag @returns {Uint8Array} */
  section(tag) {
    return this.sections.get(tag) ?? this.bytes.subarray(0, 0);
  }

  /** Their offsets in the bundle. @param {string} tag @param {number} size @returns {number[]} */
  entries(tag, size) {
    const section = this.section(tag);
    return Array.from({ length: Math.floor(section.length / size) }, (_, i) => section.byteOffset - this.bytes.byteOffset + i * size);
  }

  /** A load takes eight bytes, which must lie inside the section even at the last value.
   * @param {number} offset @param {number} count @param {number} bits @returns {Packed} */
  packed(offset, count, bits) {
    const data = this.section("DATA");
    insist((bits <= 57 || bits === 64) && offset + Math.ceil((count * bits) / 8) + 8 <= data.length);
    return new Packed(this.view, data.byteOffset - this.bytes.byteOffset + offset, count, bits);
  }

  /** @param {number} at @returns {Packed} */
  indexAt(at) {
    return this.packed(this.word(at + 4), this.word(at), this.word(at + 8));
  }

  /** Rows that take no bits must still be paid for, or a tiny file could keep its reader busy for ever. @param {number} count */
  payFor(count) {
    insist((this.rows += count) <= this.bytes.length * 8);
  }

  /** Each column belongs to one shape or to one earlier column. @param {number} first @param {number} count @returns {Column[]} */
  claim(first, count) {
    const [columns, before] = [this.columns.slice(first, first + count), this.owned.size];
    for (const column of columns) this.owned.add(column);
    insist(first <= this.columns.length && this.owned.size === before + count);
    return columns;
  }

  /** @param {number} at @param {number[]} keys @returns {Shape} */
  readShape(at, keys) {
    const [flags, rows, first, count, firstKey, keyCount] = [8, 12, 16, 20, 24, 28].map((offset) => this.word(at + offset));
    const fields = this.claim(first, count);
    this.payFor(rows);
    insist(keyCount <= count && firstKey + keyCount <= keys.length && fields.every((field) => field.cells.count === rows));
    const key = keys.slice(firstKey, firstKey + keyCount).map((entry) => itemAt(fields, this.word(entry)));
    return { name: this.name(at), isTable: (flags & 1) !== 0, ignoresCase: (flags & 2) !== 0, rows, fields, key, index: this.indexAt(at + 32) };
  }

  /** @param {number} at @param {number} number */
  linkColumn(at, number) {
    const [column, target, child, field] = [this.columns[number], this.word(at + 20), this.word(at + 24), this.word(at + 44)];
    insist(this.owned.has(column));
    if (column.kind === ENUMERATION || column.kind === FLAGS) column.members = itemAt(this.enumerations, target);
    if (column.kind === RECORD || column.kind === REFERENCE) {
      column.target = itemAt(this.shapes, target);
      insist(column.target.isTable === (column.kind === REFERENCE));
      if (field !== NONE) column.targetField = itemAt(column.target.fields, field);
    }
    if (column.kind >= LIST || (column.kind === ASSET && child !== NONE)) {
      insist(child > number);
      column.children = this.claim(child, column.kind === MAP ? 2 : 1);
    }
  }

  /** @param {Column} column @param {Map<Shape, Uint8Array>} held */
  checkCells(column, held) {
    if (column.kind >= LIST) {
      const items = column.children[0].cells.count;
      this.payFor(items);
      let end = 0;
      for (let row = 0; row < column.cells.count; ++row) insist(end <= (end = Number(column.cell(row))));
      insist(end <= items && column.children.every((child) => child.cells.count === items));
    } else if (column.kind === RECORD) {
      // A nested record lies in one place only, so none can hold itself.
      const isHeld = held.get(column.target) ?? new Uint8Array(column.target.rows);
      held.set(column.target, isHeld);
      for (let row = 0; row < column.cells.count; ++row) {
        if (!column.has(row)) continue;
        const nested = Number(column.cell(row));
        insist(isHeld[nested] === 0);
        isHeld[nested] = 1;
      }
    }
  }
}

/** @template Item @param {Item[]} items @param {number} index @returns {Item} */
function itemAt(items, index) {
  insist(index < items.length);
  return items[index];
}

// ---- Finding records

/** Each record's shape in its bundle, which a default's has not, and its row. */
const [SHAPE, ROW] = [Symbol("shape"), Symbol("row")];

/** @param {bigint} hash @param {bigint} word @returns {bigint} */
function mix(hash, word) {
  const product = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n);
  return product ^ (product >> 32n);
}

/** @param {bigint} hash @param {Cell} cell @param {boolean} ignoresCase @returns {bigint} */
function mixCell(hash, cell, ignoresCase) {
  if (!(cell instanceof Uint8Array)) return mix(hash, BigInt.asUintN(64, BigInt(cell ?? 0)));
  hash = mix(hash, BigInt(cell.length));
  const half = (/** @type {number} */ at) => BigInt((cell[at] | (cell[at + 1] << 8) | (cell[at + 2] << 16) | (cell[at + 3] << 24) | (ignoresCase ? 0x20202020 : 0)) >>> 0);
  for (let at = 0; at <= cell.length; at += 8) hash = mix(hash, half(at) | (half(at + 4) << 32n));
  return hash;
}

/** @param {Column} column @param {number} row @param {Cell} cell @param {boolean} ignoresCase @returns {boolean} */
function holds(column, row, cell, ignoresCase) {
  if (cell === null || !column.has(row)) return cell === null && !column.has(row);
  if (!(cell instanceof Uint8Array)) return column.cell(row) === cell;
  const fold = (/** @type {number} */ byte) => (ignoresCase && byte >= 65 && byte <= 90 ? byte + 32 : byte);
  const held = column.utf8(row);
  return held.length === cell.length && held.every((byte, i) => fold(byte) === fold(cell[i]));
}

/** What the column stores for what the caller gave; undefined if no cell could be that.
 * @param {Column} column @param {any} part @param {number} depth @returns {Cell | undefined} */
function cellFor(column, part, depth) {
  if (part === null || part === undefined) return null;
  if (column.kind === STRING) return typeof part === "string" ? encoder.encode(part) : undefined;
  if (column.kind === BOOLEAN) return typeof part === "boolean" ? +part : undefined;
  if (column.kind <= UNSIGNED) return typeof part === "bigint" || Number.isInteger(part) ? narrowed(BigInt(part)) : undefined;
  let found = -1;
  if (column.kind === ENUMERATION && typeof part === "string") found = column.members.findIndex(({ name }) => name.toLowerCase() === part.toLowerCase());
  if (column.kind === REFERENCE && depth <= 32) found = rowReferredTo(column.target, column.targetField, part, depth + 1);
  return found < 0 ? undefined : found;
}

/** The first row that has these values in these columns, or -1. Without an index it goes through the table.
 * @param {Shape} table @param {Column[]} columns @param {any[]} parts @param {number} depth @returns {number} */
function findRow(table, columns, parts, depth) {
  if (parts.length !== columns.length || !parts.length) return -1;
  const cells = /** @type {Cell[]} */ (columns.map((column, i) => cellFor(column, parts[i], depth)));
  if (cells.some((cell) => cell === undefined) || (cells.length === 1 && cells[0] === null)) return -1;
  const isIt = (/** @type {number} */ row) => columns.every((column, i) => holds(column, row, cells[i], table.ignoresCase));
  const index = columns.length === table.key.length && columns[0] === table.key[0] ? table.index : columns[0].index;
  if (index === null) {
    for (let row = 0; row < table.rows; ++row) if (isIt(row)) return row;
    return -1;
  }
  const hash = cells.reduce((/** @type {bigint} */ sum, cell) => mixCell(sum, cell, table.ignoresCase), 0n);
  const first = Number(((mix(hash, 0n) >> 32n) * BigInt(index.count)) >> 32n);
  for (let tried = 0; tried < index.count; ++tried) {
    const entry = index.at((first + tried) % index.count);
    const row = Math.floor(entry / 16) - 1;
    if (row < 0 || row >= table.rows) break;
    if (entry % 16 === Number(hash & 15n) && isIt(row)) return row;
  }
  return -1;
}

/** As any bundle would understand it. @param {Column | undefined} column @param {number} row @returns {unknown} */
function partAt(column, row) {
  if (!column?.has(row)) return column ? null : {};
  if (column.kind === STRING) return decoder.decode(column.utf8(row));
  if (column.kind === ENUMERATION) return column.members[Number(column.cell(row))]?.name ?? "";
  if (column.kind === REFERENCE) return { [SHAPE]: column.target, [ROW]: Number(column.cell(row)) };
  return column.kind === BOOLEAN ? column.cell(row) !== 0 : column.cell(row);
}

/** The row of a record, or of what content writes for it; -1 if there is none. One of another bundle is found by its key.
 * @param {Shape} table @param {Column | null} by @param {any} part @param {number} depth @returns {number} */
function rowReferredTo(table, by, part, depth) {
  if (typeof part !== "object") return findRow(table, by ? [by] : table.key, [part], depth);
  /** @type {Shape | undefined} */
  const own = part?.[SHAPE];
  if (!own?.isTable || own.name !== table.name || part[ROW] >= own.rows) return -1;
  if (own === table) return part[ROW];
  const columns = table.key.length || !by ? table.key : [by];
  return findRow(table, columns, columns.map(({ name }) => partAt(own.fields.find((field) => field.name === name), part[ROW])), depth);
}

/** @param {Column} column @param {number} row @param {Shape} table @param {number} target @param {number} depth @returns {boolean} */
function refersTo(column, row, table, target, depth) {
  if (column.kind < RECORD || !column.has(row) || depth > 1000) return false;
  if (column.kind === REFERENCE) return column.target === table && column.cell(row) === target;
  if (column.kind === RECORD) return column.target.fields.some((field) => refersTo(field, Number(column.cell(row)), table, target, depth + 1));
  return column.items(row).some((item) => column.children.some((child) => refersTo(child, item, table, target, depth + 1)));
}

// ---- Values

class Dice {
  /** Each is a count, sides and a factor; a constant is a die of one side. @type {number[][]} */
  #terms = [];

  /** It stops at a term that is malformed. @param {string} notation */
  constructor(notation) {
    this.notation = notation;
    const [, low, high] = (/^(\d{1,9})-(\d{1,9})$/.exec(notation) ?? []).map(Number);
    if (high >= low) this.#terms = [[1, high - low + 1, 1], [1, 1, low - 1]];
    for (const [, sign, count, sides, constant, times] of high === undefined ? notation.matchAll(/(^|[-+])(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))(?:x(\d{1,9}))?/gy) : []) {
      if (+count > 1e6 || +sides < 1) break;
      this.#terms.push([+(count || 1), +(sides ?? 1), +(constant ?? 1) * +(times ?? 1) * (sign === "-" ? -1 : 1)]);
    }
  }

  get lowest() {
    return this.#terms.reduce((sum, [count, sides, factor]) => sum + count * factor * (factor < 0 ? sides : 1), 0);
  }

  get highest() {
    return this.#terms.reduce((sum, [count, sides, factor]) => sum + count * factor * (factor < 0 ? 1 : sides), 0);
  }

  get mean() {
    return (this.lowest + this.highest) / 2;
  }

  /** @param {(sides: number) => number} die @returns {number} */
  roll(die = (sides) => Math.floor(Math.random() * sides) + 1) {
    let total = 0;
    for (const [count, sides, factor] of this.#terms) for (let i = 0; i < count; ++i) total += (sides === 1 ? 1 : die(sides)) * factor;
    return total;
  }

  toString() {
    return this.notation;
  }
}

class MapView extends Map {
  #resolve;

  /** @param {[unknown, unknown][]} entries @param {(key: unknown) => unknown} resolve Gives the key that the map would have. */
  constructor(entries, resolve) {
    super(entries);
    this.#resolve = resolve;
  }

  /** @param {unknown} key */
  get(key) {
    return super.get(this.#resolve(key));
  }

  /** @param {unknown} key */
  has(key) {
    return super.has(this.#resolve(key));
  }
}

/** So that a record is one object however it is reached, and a list is made once. @param {Reader} read @returns {Reader} */
function remembering(read) {
  const known = new Map();
  return (row) => known.get(row) ?? known.set(row, read(row)).get(row);
}

/** @param {object} target @param {string} name @param {PropertyDescriptor} descriptor */
const define = (target, name, descriptor) => Object.defineProperty(target, name, { enumerable: true, ...descriptor });

/** @param {any} record @returns {number} */
export const rowOf = (record) => record[ROW];
/** @param {any} record @returns {string | null} */
export const tableOf = (record) => (record[SHAPE]?.isTable ? record[SHAPE].name : null);

// ---- Binding by name

const [expectedShapes, expectedColumns, expectedMembers] = schema;

class Binding {
  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.bundle = bundle;
    this.shapes = expectedShapes.map(([name, isTable]) => bundle.shapes.filter((shape) => shape.name === name && shape.isTable === isTable).pop());
    const prototypes = this.shapes.map((shape) => ({ [SHAPE]: shape }));
    /** By shape. @type {Reader[]} */
    this.records = prototypes.map((prototype) => remembering((row) => Object.create(prototype, { [ROW]: { value: row } })));
    expectedShapes.forEach(([name, , isOptional, key, first, count], number) => {
      const shape = this.shapes[number];
      if (!shape && !isOptional) throw new BundleError("incompatible", `the bundle has no table ${name}`);
      if (!shape) return;
      if (key && shape.key.map((part) => `${part.name},`).join("") !== key) throw new BundleError("incompatible", `the bundle's ${name} has another key`);
      const fields = new Map([...shape.fields].reverse().map((field) => [field.name, field]));
      for (const expected of expectedColumns.slice(first, first + count)) {
        const read = this.readerOf(expected, fields.get(expected[0]), `the bundle's ${name}.${expected[0]}`);
        define(prototypes[number], expected[0], { get() { return read(rowOf(this)); } });
      }
    });
  }

  /** @param {ExpectedColumn} expected @param {Column | undefined} column @param {string} subject @returns {Reader} */
  readerOf(expected, column, subject) {
    const [, kind, isOptional, bits, target, , literal] = expected;
    const refusal = (/** @type {string} */ problem) => new BundleError("incompatible", `${subject} ${problem}`);
    const fallback = literal.length && (!column || column.presence) ? this.valueOf(expected, literal) : undefined;
    if (!column && !isOptional && fallback === undefined) throw refusal("is missing");
    if (!column) return () => fallback ?? null;
    const areIntegers = [kind, column.kind].every((one) => one === INTEGER || one === UNSIGNED);
    if (column.kind !== kind && !areIntegers) throw refusal("has another type");
    if (column.presence?.count && !isOptional && fallback === undefined) throw refusal("is absent from some records");
    const fits = (/** @type {bigint} */ stored) => {
      const value = BigInt(column.typed(stored));
      return value === (kind === INTEGER ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
    };
    if (areIntegers && !(fits(column.lowest) && fits(column.highest))) throw refusal("has values that do not fit");
    if (column.target && column.target.name !== expectedShapes[target][0]) throw refusal("has another type");
    const read = this.cellReaderOf(kind, target, column, subject);
    const absent = isOptional ? null : (fallback ?? null);
    return (row) => (column.has(row) ? read(row) : absent);
  }

  /** @param {number} kind @param {number} target @param {Column} column @param {string} subject @returns {Reader} */
  cellReaderOf(kind, target, column, subject) {
    const text = (/** @type {number} */ row) => decoder.decode(column.utf8(row));
    const [unrecognised, ...known] = kind === ENUMERATION || kind === FLAGS ? expectedMembers[target] : [];
    const [items, keys] = kind >= LIST ? column.children.map((child, i) => this.readerOf(expectedColumns[target + i], child, subject)) : [];
    switch (kind) {
      case BOOLEAN: return (row) => column.cell(row) !== 0;
      case REAL: return (row) => (column.parameter === 255 ? new Float64Array(BigUint64Array.of(BigInt(column.cell(row))).buffer)[0] : Number(column.cell(row)) / +`1e${column.parameter}`);
      case STRING: return text;
      case DICE: return remembering((row) => new Dice(text(row)));
      case ASSET: return (row) => ({ path: text(row), bytes: (column.children[0]?.has(row) && this.bundle.assets[Number(column.children[0].cell(row))]) || new Uint8Array() });
      case ENUMERATION: {
        const familiar = new Set(known);
        const names = column.members.map(({ name }) => (familiar.has(name) ? name : unrecognised));
        return (row) => names[Number(column.cell(row))] ?? unrecognised;
      }
      case FLAGS: {
        const masks = new Map(column.members.map(({ name, value }) => [name, value]));
        return (row) => known.filter((name) => masks.get(name) && (~BigInt(column.cell(row)) & (masks.get(name) ?? 0n)) === 0n);
      }
      case RECORD: case REFERENCE: return (row) => (column.cell(row) < column.target.rows ? this.records[target](Number(column.cell(row))) : null);
      case LIST: return remembering((row) => Object.freeze(column.items(row).map((item) => items(item))));
      case MAP: return remembering((row) => this.mapOf(column.items(row).map((item) => [keys(item), items(item)]), expectedColumns[target + 1], column.children[1].targetField?.name));
      default: return (row) => column.cell(row);
    }
  }

  /** @param {number} table @param {string | undefined} by @param {unknown} part @returns {object | undefined} */
  recordFor(table, by, part) {
    const shape = this.shapes[table];
    const field = by ? shape?.fields.find(({ name }) => name === by) : null;
    const row = shape && field !== undefined ? rowReferredTo(shape, field, part, 0) : -1;
    return row < 0 ? undefined : this.records[table](row);
  }

  /** @param {[unknown, unknown][]} entries @param {ExpectedColumn} keys @param {string | undefined} by @returns {MapView} */
  mapOf(entries, [, kind, , , target], by) {
    if (kind === REFERENCE) return new MapView(entries, (key) => this.recordFor(target, by, key));
    return new MapView(entries, (key) => (typeof key === "bigint" ? narrowed(key) : key));
  }

  /** Undefined if it refers to a record that the bundle lacks. @param {ExpectedColumn} expected @param {Literal} literal @returns {any} */
  valueOf([, kind, , , target], [value = null, by]) {
    if (value === null) return null;
    if (kind === DICE) return new Dice(value);
    if (kind === ASSET) return { path: value, bytes: new Uint8Array() };
    if (kind === REFERENCE) return this.recordFor(target, by, value);
    if (kind < RECORD) return value;
    const columnOf = (/** @type {number} */ i) => expectedColumns[kind === RECORD ? expectedShapes[target][4] + i : target + (kind === MAP ? i % 2 : 0)];
    const parts = /** @type {Literal[]} */ (value).map((part, i) => this.valueOf(columnOf(i), part));
    if (parts.includes(undefined)) return undefined;
    if (kind === LIST) return Object.freeze(parts);
    if (kind === MAP) return this.mapOf(parts.flatMap((part, i) => (i % 2 ? [/** @type {[unknown, unknown]} */ ([part, parts[i - 1]])] : [])), columnOf(1), value[1]?.[1]);
    return Object.fromEntries(parts.map((part, i) => [columnOf(i)[0], part]));
  }

  /** @param {number} number @returns {object} */
  tableOf(number) {
    const [shape, record] = [this.shapes[number], this.records[number]];
    const length = shape?.rows ?? 0;
    const at = (/** @type {number} */ row) => (Number.isInteger(row) && row >= 0 && row < length ? record(row) : undefined);
    const table = {
      length,
      at: (/** @type {number} */ row) => at(row < 0 ? row + length : row),
      *[Symbol.iterator]() {
        for (let row = 0; row < length; ++row) yield record(row);
      },
      find: (/** @type {any[]} */ ...key) => {
        if (!shape) return undefined;
        return at(key.length === 1 && key[0]?.[SHAPE]?.name === shape.name ? rowReferredTo(shape, null, key[0], 0) : findRow(shape, shape.key, key, 0));
      },
      referrers: (/** @type {any} */ wanted, /** @type {string | undefined} */ field) => {
        const own = this.bundle.shapes.find(({ name, isTable }) => isTable && name === wanted?.[SHAPE]?.name);
        const target = own ? rowReferredTo(own, null, wanted, 0) : -1;
        const columns = shape?.fields.filter(({ name, kind }) => kind >= RECORD && (field ?? name) === name) ?? [];
        const found = [];
        for (let row = 0; own && target >= 0 && row < length; ++row) if (columns.some((column) => refersTo(column, row, own, target, 0))) found.push(record(row));
        return found;
      },
    };
    const [, , , , first, count] = expectedShapes[number];
    for (const [name, , , , , isUnique] of expectedColumns.slice(first, first + count)) {
      const column = isUnique && shape?.fields.find((field) => field.name === name);
      if (isUnique) define(table, `find_by_${name}`, { value: (/** @type {unknown} */ value) => (shape && column ? at(findRow(shape, [column], [value], 0)) : undefined) });
    }
    return table;
  }
}

export const Content = {
  /** @param {ArrayBuffer | ArrayBufferView} source @param {{checksum?: boolean}} [options] @returns {object} */
  open(source, { checksum = true } = {}) {
    const bytes = ArrayBuffer.isView(source) ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
    const binding = new Binding(new Bundle(bytes, checksum));
    return Object.freeze(Object.fromEntries(expectedShapes.flatMap(([name, isTable], number) => (isTable ? [[name, binding.tableOf(number)]] : []))));
  },
};
