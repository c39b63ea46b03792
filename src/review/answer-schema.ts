import { toJsonSchema } from '@valibot/to-json-schema';
import { answerShape } from './answer.js';

const { $schema: _, ...schema } = toJsonSchema(answerShape, {
  typeMode: 'output',
  // The validator forgives and limits more than every vendor's strict mode can say.
  ignoreActions: ['trim', 'transform', 'check', 'non_empty', 'max_length'],
  // Strict mode wants every key required and no other allowed, so an optional one is null.
  overrideSchema: ({ jsonSchema: { default: _, ...node } }) =>
    node.properties ? { ...node, required: Object.keys(node.properties), additionalProperties: false } : node,
});

/** The JSON Schema of an answer, for the vendors that can hold a model to one. */
export const answerSchema: object = schema;
