/** One message from the model. */
export type Message = { text: string } | { tool: string; input: object; namespace?: string };

export const usage = { input: 120, output: 30 };

export interface WireFormat {
  path: RegExp;
  /** The call of the shell tool, for the clients that speak this format. */
  shell(command: string): Message;
  /** The server-sent events that deliver a message. */
  events(message: Message, id: string): object[];
}

const anthropic: WireFormat = {
  path: /\/v1\/messages$/,
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  events(message, id) {
    const [block, delta, reason] =
      'text' in message
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: message.text }, 'end_turn']
        : [
            { type: 'tool_use', id: `toolu_${id}`, name: message.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(message.input) },
            'tool_use',
          ];
    const start = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'mock', content: [] };
    return [
      {
        type: 'message_start',
        message: { ...start, usage: { input_tokens: usage.input, output_tokens: 0 } },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: usage.output } },
      { type: 'message_stop' },
    ];
  },
};

const responses: WireFormat = {
  path: /\/v1\/responses$/,
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  events(message, id) {
    const tokens = {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item: responseItem(message, id) },
      { type: 'response.completed', response: { id, usage: tokens } },
    ];
  },
};

function responseItem(message: Message, id: string) {
  if ('text' in message) {
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: message.text }] };
  }
  const { tool: name, namespace, input } = message;
  // Codex's `exec` and `apply_patch` take free text: script them with `input: { raw }`.
  if ('raw' in input) return { type: 'custom_tool_call', call_id: id, name, input: input.raw };
  return { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

const gemini: WireFormat = {
  path: /:(streamG|g)enerateContent$/,
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  events(message) {
    const part = 'text' in message ? message : { functionCall: { name: message.tool, args: message.input } };
    return [
      {
        candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
        usageMetadata: {
          promptTokenCount: usage.input,
          candidatesTokenCount: usage.output,
          totalTokenCount: usage.input + usage.output,
        },
      },
    ];
  },
};

export const chatCompletions: WireFormat = {
  path: /\/v1\/chat\/completions$/,
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run a command' } }),
  events(message, id) {
    const chunk = (choice: object) => ({
      id,
      object: 'chat.completion.chunk',
      created: 0,
      model: 'mock',
      choices: [{ index: 0, ...choice }],
    });
    const finish = (reason: string) => ({
      ...chunk({ delta: {}, finish_reason: reason }),
      usage: { prompt_tokens: usage.input, completion_tokens: usage.output },
    });
    if ('text' in message)
      return [chunk({ delta: { role: 'assistant', content: message.text } }), finish('stop')];
    const call = { name: message.tool, arguments: JSON.stringify(message.input) };
    const delta = { role: 'assistant', tool_calls: [{ index: 0, id, type: 'function', function: call }] };
    return [chunk({ delta }), finish('tool_calls')];
  },
};

export const wireFormats = [anthropic, responses, gemini, chatCompletions];
