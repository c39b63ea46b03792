import * as v from 'valibot';
import type { Files } from './files.js';
import type { LoggedCall } from './folder.js';

export interface Tool<Input extends v.GenericSchema = v.GenericSchema> {
  /** A reviewer pays for these words, and for the schema, at every turn. */
  description: string;
  input: Input;
  run(files: Files, input: v.InferOutput<Input>): Promise<Result>;
}

export interface Result extends Partial<Pick<LoggedCall, 'files' | 'pattern'>> {
  text: string;
}

export function tool<Input extends v.GenericSchema>(definition: Tool<Input>): Tool {
  return definition;
}

export const shortText = v.pipe(v.string(), v.maxLength(1000));

export const glob = v.optional(v.pipe(shortText, v.description('Such as *.ts, src/api or src/**/*.{c,h}')));

export function wholeNumber(least: number): v.OptionalSchema<v.GenericSchema<number>, undefined> {
  return v.optional(v.pipe(v.number(), v.integer(), v.minValue(least)));
}
