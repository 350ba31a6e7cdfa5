
/** A number wherever that is exact, and a bigint past 2^53. A field whose `min` and `max` lie within that is a `number`. */
export type Int64 = number | bigint;

export interface Dice {
  readonly notation: string;
  readonly lowest: number;
  readonly highest: number;
  readonly mean: number;
  /** `die(sides)` is the game's own die, which gives 1 to `sides`. By default it uses `Math.random`. */
  roll(die?: (sides: number) => number): number;
}

export interface Asset {
  readonly path: string;
  /** Empty unless the bundle was built with `--embed-assets`. */
  readonly bytes: Uint8Array;
}

/** Where its keys are records, it also finds them by what content writes for one. */
export interface MapView<Key, Value, Written = Key> extends ReadonlyMap<Key, Value> {
  get(key: Key | Written): Value | undefined;
  has(key: Key | Written): boolean;
}

export interface Table<Item> extends Iterable<Item> {
  readonly length: number;
  at(row: number): Item | undefined;
  /** Those that refer to the record, in the one field or in any. It goes through the table. */
  referrers(record: object, field?: keyof Item & string): Item[];
}

export class BundleError extends Error {
  readonly kind: "foreign" | "truncated" | "damaged" | "newer" | "compressed" | "incompatible";
}

/** A record's place in its table, which means nothing in another bundle. */
export function rowOf(record: object): number;
/** Null for a nested record. */
export function tableOf(record: object): string | null;

export interface Content {}

export const Content: {
  /** Reads in place, so the bytes must not change. Throws a `BundleError` if it cannot. */
  open(bytes: ArrayBuffer | ArrayBufferView, options?: { checksum?: boolean }): Content;
};
