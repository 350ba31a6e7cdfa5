// The report's data, as the C++ beside this folder writes it, and what the scripts make of it.

/** A record's table and row; then what the reference is written as, if that is not the key. */
type Link = [number, number] | [number, number, string];
/** Dice or a coin with their mean, an integer past 2^53, or the text of a value that could not be read. */
interface Figure { text: string; number?: number; isUnknown?: true }
/** A map's keys and values come in turn. A nested record leaves out its nulls. */
type Cell = null | boolean | number | string | Link | Figure | { list: Cell[] } | { map: Cell[] } | { fields: Record<string, Cell> };
type Note = [message: string, place: string];

interface Column {
  name: string;
  type: string;
  doc: string;
  kind: "number" | "chance" | "choice" | "link" | "text" | "other";
  isKey?: true;
  isComputed?: true;
  /** Of an enum, in their order. */
  members?: string[];
  /** Where only some records have the field: those of `cells`. */
  rows?: number[];
  cells: Cell[];
  /** A letter for each cell: default, inherited, patched, or `-`. */
  origins?: string;
  /** By row: why a `circular` value stayed at its start. */
  why?: Record<number, Note[]>;
}

interface Table {
  name: string;
  doc: string;
  isIncomplete: boolean;
  /** For a record without a key, a hash of its values. */
  keys: (string | [string])[];
  /** Each record's line or cell, with a file's path before the first of its own. */
  places: (number | string | [string])[];
  columns: Column[];
}

interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  place: string;
  field?: string;
  help?: string;
  record?: Link;
  notes?: Note[];
  fix?: string;
  cure?: string;
  line?: [before: string, marked: string, after: string];
}

/** The next `count` of `waived` are its own. */
interface Waiver { rule: string; subject: string; by: string; reason: string; count: number; place: string }

interface Points {
  count: number;
  x: number[];
  y: number[];
  value: number[];
  xName?: string[];
  yName?: string[];
  series?: string[];
  label?: string[];
}

interface Chart {
  name: string;
  title: string;
  doc: string;
  kind: "scatter" | "line" | "bar" | "heatmap" | "distribution";
  xLabel: string;
  yLabel: string;
  xLog: boolean;
  yLog: boolean;
  percent: boolean;
  isCut: boolean;
  points: Points;
  records: (Link | null)[];
  missing: (Link | null)[];
  marks: [point: number, finding: number][];
  guide?: Points;
  guideMissing?: number;
  /** The earlier points that moved or went, what each has become or -1, and the new ones. */
  was?: Points;
  become?: number[];
  added?: number[];
  /** Of a chart of columns: for each that some record lacks, how many do and the table that lists them. */
  gaps?: { column: string; count: number; address: string }[];
}

interface Change { row: number; field: string; before: Figure | null; after: Figure | null }
interface TableChanges {
  name: string;
  added: number[];
  removed: string[];
  addedFields: string[];
  removedFields: string[];
  changes: Change[];
}

interface ReportData {
  title: string;
  doc: string;
  summary: Record<"errors" | "warnings" | "notes" | "records" | "waived" | "baselined", number>;
  coverage: string[];
  origin: { files: string[]; layers: string[]; assignments: string[]; params: [name: string, value: Cell, doc: string][] };
  findings: Finding[];
  passedOver: Finding[];
  waivers: Waiver[];
  waived: Finding[];
  docs: [rule: string, doc: string][];
  unsearched: number;
  tables: Table[];
  charts: Chart[];
  earlier?: { name: string; isBundle: boolean; tables: TableChanges[]; gained: number[]; lost: Finding[] };
}

type Child = Node | string | false | null | undefined;
type RowTest = (row: number) => boolean;
interface SortKey { column: Column; direction: 1 | -1 }
interface Scale { ticks: number[]; labels: string[]; at: (value: number) => number; valueAt: (pixel: number) => number }
/** The points that fall on one spot, with one series and one standing. */
interface Spot { x: number; y: number; series: number; isMarked: boolean; points: number[] }
interface Drawing { chart: Chart; marks: Map<number, Finding>; series: string[]; earlier: Map<number, number> }
