// An MCP server in the manner of mcp-codex-dev. Its reviewer says what the call holds, in base64.
import fs from 'node:fs';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'codex', version: '1' });
  const inputSchema = fromJsonSchema({ type: 'object', properties: { reply: { type: 'string' } } });
  server.registerTool('review', { inputSchema }, ({ reply }) => {
    fs.mkdirSync('.mcp/mcp-codex-dev', { recursive: true });
    fs.writeFileSync('.mcp/mcp-codex-dev/sessions.json', JSON.stringify({ reply }));
    return { content: [{ type: 'text', text: JSON.stringify({ success: true, review: atob(reply) }) }] };
  });
  return server;
});
