import { Client, type ClientOptions, type ElicitResult } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import type { Project } from '../support/project.js';
import { cli } from '../support/sandbox.js';

const eras = {
  2025: {},
  2026: { versionNegotiation: { mode: { pin: '2026-07-28' } } },
} satisfies Record<string, ClientOptions>;

interface Options {
  name?: string;
  era?: keyof typeof eras;
  /** Answers the server's questions. Without it, the client declares that it can show no form. */
  onQuestion?: (question: { message: string }) => ElicitResult;
}

/** Starts `review-gate mcp` in the project, with the SDK's client on its stdio. */
export async function connect(project: Project, { name = 'test', era = 2025, onQuestion }: Options = {}) {
  const capabilities = onQuestion ? { elicitation: { form: {} } } : {};
  const client = new Client({ name, version: '1' }, { capabilities, ...eras[era] });
  if (onQuestion) client.setRequestHandler('elicitation/create', ({ params }) => onQuestion(params));
  const { cwd, env } = project;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp'], cwd, env }));
  onTestFinished(() => client.close());

  /** The text of a tool's result, masked. That of an error starts with "error: ". */
  async function call(tool: string, input: Record<string, unknown> = {}, options = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: input }, options);
    return project.mask(
      (isError ? 'error: ' : '') + content.map((part) => ('text' in part ? part.text : '')).join(''),
    );
  }
  return { client, call };
}
