import type { AddCommands } from '../program.js';

export const addTaskCommands: AddCommands = () => {};
