import { printable } from '../platform/printable.js';

export interface SaveItem {
  content: Uint8Array | string;
  mimeType: string;
  /** As it was asked for. A relative path counts from the workspace root. */
  path?: string | undefined;
  /** The file's name, when the path gives none. */
  name?: string | undefined;
}

export interface SaveOptions {
  /** The absolute path of the workspace. Without one, every item fails. */
  root: string | undefined;
  manifestFolder: string;
  /** Who wants to save, as the question shows it. */
  requester: string;
  /** What `~` stands for. */
  home?: string | undefined;
  /** Absent when there is no one to ask. */
  ask?: Ask | undefined;
  /** Receives the requested paths and raw errors, which warnings leave out. */
  debug?: ((message: string) => void) | undefined;
}

/** An item with its place in the batch. Its MIME type and name have been cleaned. */
export interface Request extends SaveItem {
  name: string;
  /** Counts from 1. */
  position: number;
  total: number;
}

const keepInside = 'Keep it in the workspace';
const saveOutside = 'Save outside the workspace';

/** The parameters of an MCP form elicitation. A terminal shows `message` and offers the `enum`. */
export type SaveQuestion = {
  message: string;
  requestedSchema: {
    type: 'object';
    properties: { decision: { type: 'string'; title: string; enum: [string, string] } };
    required: ['decision'];
  };
};

/** The result of an MCP elicitation. A terminal answers `{ action: 'accept', content: { decision } }`. */
export interface SaveAnswer {
  action: string;
  content?: Record<string, unknown> | undefined;
}

export type Ask = (question: SaveQuestion) => Promise<SaveAnswer>;

export function saveQuestion(request: Request, file: string, requester: string): SaveQuestion {
  const item = `item ${request.position} of ${request.total} (${request.mimeType})`;
  return {
    message: `${printable(requester)} asks to save ${item} outside the workspace, as:\n${file}`,
    requestedSchema: {
      type: 'object',
      // The safe choice is first, so that a bare Enter picks it.
      properties: { decision: { type: 'string', title: 'Where to save', enum: [keepInside, saveOutside] } },
      required: ['decision'],
    },
  };
}

/** Clients may accept a form without validating it, so nothing but the exact choice counts. */
export async function isConfirmed(
  question: SaveQuestion,
  ask: Ask,
  debug: SaveOptions['debug'],
): Promise<boolean> {
  try {
    const answer = await ask(question);
    return answer.action === 'accept' && answer.content?.decision === saveOutside;
  } catch (error) {
    debug?.(printable(`The question failed: ${error}`));
    return false;
  }
}

export type RefusalKind = 'unconfirmed' | 'escapes' | 'unusable' | 'exhausted' | 'no-workspace';

/** A reason not to write to a path. Only its kind reaches a warning. */
export class Refusal extends Error {
  constructor(readonly kind: RefusalKind) {
    super(`refused: ${kind}`);
  }
}

export function refusalKind(error: unknown): RefusalKind | undefined {
  return error instanceof Refusal ? error.kind : undefined;
}
