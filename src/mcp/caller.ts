import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';

export interface Caller {
  name: string;
  canShowForms: boolean;
  /** From the protocol of 2026-07-28 on, a server asks by returning a question, and is then called again. */
  asksByRetry: boolean;
}

/** Older clients introduce themselves once, and newer ones with each request. */
export function callerOf({ server }: McpServer, request: ServerContext['mcpReq']): Caller {
  const envelope: Record<string, unknown> = request.envelope ?? {};
  const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  const client = (envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
  const { elicitation } = declared ?? server.getClientCapabilities() ?? {};
  return {
    name: client?.name ?? '',
    // A client that names no mode means forms.
    canShowForms:
      elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
    asksByRetry: declared !== undefined,
  };
}
