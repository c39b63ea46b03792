export interface Request {
  prompt: string;
  /** The JSON Schema that the answer should follow. */
  schema: object;
  /** The top level of the repository. */
  cwd: string;
  /** The command line of the MCP server through which it may read the repository. */
  tools?: string[];
  signal?: AbortSignal;
}

export interface Reply {
  text: string;
  /** What it said before its answer, or in place of one. */
  aside?: string;
  tokens?: { input: number; output: number };
}

export interface Reviewer {
  name: string;
  /** Who is sent the diffs, where that is known. */
  vendor: string | undefined;
  isInstalled(cwd: string): boolean;
  /** Rejects as `unavailable`, with the reviewer's own reason, unless there is an answer to read. */
  ask(request: Request): Promise<Reply>;
}
