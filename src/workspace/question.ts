import { printable } from '../platform/printable.js';
import type { Request, SaveOptions } from './request.js';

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
