/** A place in MLIR text. Both numbers count from 1, and a column is a byte of UTF-8. */
export interface Position {
  /** `<stdin>` for the source and `<irdl>` for the option `irdl`, unless a `loc` in the text names another file. */
  file: string;
  line: number;
  column: number;
}

/** An error, warning or remark, with its position if it has one. */
export interface Diagnostic extends Partial<Position> {
  severity: "error" | "warning" | "remark" | "note";
  message: string;
  notes: Diagnostic[];
}

/** What every function of this package throws. It has the message and position of its first error. */
export class MarlstoneError extends Error {
  override readonly name = "MarlstoneError";
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[], options?: { cause?: unknown }) {
    const first = diagnostics.find((diagnostic) => diagnostic.severity === "error");
    super(first?.message, options);
    this.line = first?.line;
    this.column = first?.column;
    this.diagnostics = diagnostics;
  }
}

export function failure(message: string, position?: Position | null, cause?: unknown): MarlstoneError {
  return new MarlstoneError([{ severity: "error", message, notes: [], ...position }], cause ? { cause } : {});
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Firefox has a class of its own for this. */
export function isStackOverflow(thrown: unknown): boolean {
  return thrown instanceof Error && /call stack|too much recursion/i.test(thrown.message);
}
