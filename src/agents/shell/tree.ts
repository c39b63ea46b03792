/** A command line, reduced to what decides which programs run, where, and with what. */
export type Node =
  | Command
  /** In `and`, each runs if the one before has succeeded. */
  | { kind: 'sequence' | 'and' | 'pipeline'; nodes: Node[] }
  /** `maybe` runs any number of times. `otherwise` runs after a failure. */
  | { kind: 'subshell' | 'maybe' | 'otherwise'; body: Node }
  | { kind: 'for'; name: string; values: Word[]; body: Node }
  | { kind: 'function'; name: string; body: Node }
  | { kind: 'unreadable'; text: string };

export interface Command {
  kind: 'command';
  text: string;
  assignments: { name: string; value: Word }[];
  words: Word[];
  /** The files that it redirects output to. */
  outputs: Word[];
  /** Whether its standard output is among those. */
  isSilenced?: boolean;
  input?: Word;
}

export type Word = Piece[];

export type Piece =
  | { kind: 'text'; value: string }
  | { kind: 'variable'; name: string; isQuoted: boolean; fallback?: Word }
  | { kind: 'output'; script: Node; isQuoted: boolean }
  /** `{a,b}` */
  | { kind: 'choice'; options: string[] }
  /** Its value cannot be told, but the scripts in it run all the same. */
  | { kind: 'unknown'; scripts: Node[] };

export function command(text: string, parts: Partial<Command>): Command {
  return { kind: 'command', text, assignments: [], words: [], outputs: [], ...parts };
}
