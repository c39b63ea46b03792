import { createInterface } from 'node:readline';
import * as v from 'valibot';
import { exitCodes, usageError } from '../../platform/errors.js';
import { runMain } from '../../platform/process.js';
import { version } from '../../platform/version.js';
import { Toolbox } from './toolbox.js';

// `tools.cjs FOLDER`: the reviewer's MCP server. It needs four methods, and MCP's library would double its start-up.

const protocolVersions = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];

const message = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: v.optional(v.union([v.string(), v.number()])),
    method: v.string(),
    params: v.nullish(v.record(v.string(), v.unknown()), {}),
  }),
);

runMain(async () => {
  const [folder] = process.argv.slice(2);
  if (!folder) throw usageError('Name the folder to serve.');
  const toolbox = new Toolbox(folder);
  try {
    for await (const line of createInterface({ input: process.stdin })) {
      const reply = line.trim() && (await answer(toolbox, line));
      if (reply) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...reply })}\n`);
    }
  } finally {
    toolbox.close();
  }
  return exitCodes.done;
});

async function answer(toolbox: Toolbox, line: string): Promise<object | undefined> {
  const parsed = v.safeParse(message, line);
  if (!parsed.success) return { id: null, error: { code: -32600, message: 'Invalid request' } };
  const { id, method, params } = parsed.output;
  if (id === undefined) return undefined;
  switch (method) {
    case 'initialize': {
      const protocolVersion =
        protocolVersions.find((known) => known === params.protocolVersion) ?? protocolVersions[0];
      return {
        id,
        result: {
          protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'review-gate', version },
        },
      };
    }
    case 'ping':
      return { id, result: {} };
    case 'tools/list':
      return { id, result: { tools: toolbox.list() } };
    case 'tools/call': {
      const { text, isError } = await toolbox.call(String(params.name), params.arguments);
      return { id, result: { content: [{ type: 'text', text }], isError } };
    }
    default:
      return { id, error: { code: -32601, message: 'Method not found' } };
  }
}
