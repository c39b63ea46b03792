import type { AgentName } from '../../platform/agents.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import type { Host } from './host.js';
import { opencode } from './opencode.js';

export const hosts: Record<AgentName, Host> = { claude, codex, gemini, copilot, opencode, cursor };
