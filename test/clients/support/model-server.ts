import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { chatCompletions, type Message, type WireFormat, wireFormats } from './wire-formats.js';

/** What the model does on one request: text, a tool call, a shell command, or an HTTP error. */
type Turn = Message | { shell: string } | { status: number; message: string };

/** A turn, or a function that picks one from the body of the request. */
export type Step = Turn | ((body: string) => Turn);

/**
 * A scripted model on loopback, for any of the clients. It lives in the test's process, so a client
 * has to be run asynchronously: `Sandbox.run` would keep the server from answering.
 */
export class ModelServer {
  /** The body of each request for the model, in order. */
  readonly requests: string[] = [];
  /** The path of each of those requests. */
  readonly paths: string[] = [];
  url = '';
  #steps: Step[] = [{ text: 'Done.' }];

  static async start() {
    const model = new ModelServer();
    const server = http.createServer((request, response) => {
      model.#serve(request, response).catch((error) => response.destroy(error));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return model;
  }

  /** Each request takes the next step. The last one repeats, because clients retry. */
  script(...steps: Step[]) {
    this.#steps = steps;
  }

  /** All that the model was sent, as JSON text. */
  get received() {
    return this.requests.join('\n');
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const { pathname } = new URL(request.url ?? '', this.url);
    const body = await text(request);
    const format = wireFormats.find(({ path }) => path.test(pathname));
    if (!format || request.method !== 'POST') return sendJson(response, 404, {});
    this.paths.push(pathname);
    const id = `call_${this.requests.push(body)}`;

    // Gemini asks which model to use, and the like, in unstreamed calls that are no part of the script.
    if (pathname.endsWith(':generateContent')) {
      return sendJson(
        response,
        200,
        format.events({ text: '{"complexity_reasoning":"","complexity_score":1}' }, id)[0],
      );
    }
    const step = this.#steps.length > 1 ? this.#steps.shift() : this.#steps[0];
    const turn = typeof step === 'function' ? step(body) : step;
    if ('status' in turn) {
      const error = { type: 'api_error', code: turn.status, message: turn.message };
      return sendJson(response, turn.status, { type: 'error', error });
    }
    sendEvents(response, format, format.events('shell' in turn ? format.shell(turn.shell) : turn, id));
  }
}

function sendJson(response: http.ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendEvents(response: http.ServerResponse, format: WireFormat, events: object[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end(format === chatCompletions ? 'data: [DONE]\n\n' : '');
}
