export interface Lines {
  line: number;
  endLine: number;
}

/** A statement. Whatever reaches it runs one of its lines, unless none of them holds an instruction. */
export interface Step extends Lines {
  /** Of all of it, without comments and layout. */
  hash: string;
  /** Of one that holds others: `if` and each `elif` and `else`, in order. */
  clauses: Clause[];
}

/** Its lines and its hash are those of its head. */
export interface Clause extends Lines {
  kind: string;
  hash: string;
  steps: Step[];
}

export interface FunctionFlow {
  steps: Step[];
  /** Of all that bears on every call, whichever way it takes: the signature, or being a generator. */
  frame: string;
  /** The names that are its own throughout, because it binds them somewhere. */
  locals: ReadonlySet<string>;
  spelled: ReadonlySet<string>;
}

export interface FileFlow {
  /** What the grammar lets pass and the language does not, such as "an indentation error at line 3". */
  problem?: string;
  /** The function that ends on this line and starts no earlier than that one. */
  functionIn(startLine: number, endLine: number): FunctionFlow | undefined;
}
