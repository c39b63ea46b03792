/** The source of an MCP server with one tool. `result` is an expression for its text, which may use `params`. */
export const mcpServer = (tool: string, result: string) => `
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'test', version: '1' } },
    'tools/list': { tools: [{ name: '${tool}', description: 'A tool', annotations: { readOnlyHint: true }, inputSchema: { type: 'object', properties: { n: { type: 'number' } } } }] },
    'tools/call': { content: [{ type: 'text', text: ${result} }] },
  }[method];
  const reply = result ? { result } : { error: { code: -32601, message: 'Unknown method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
});`;
