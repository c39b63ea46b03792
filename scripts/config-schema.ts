import { toJsonSchema } from '@valibot/to-json-schema';
import { configSchema } from '../src/config/schema.js';

// usage: npm run schema
console.log(
  JSON.stringify(
    { title: '.review-gate.json', ...toJsonSchema(configSchema, { typeMode: 'input' }) },
    null,
    2,
  ),
);
