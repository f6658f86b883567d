// Assembles the matrix kernel. Its bytes are committed, so that building needs no assembler.
import { readFileSync, writeFileSync } from 'node:fs';
import wabt from 'wabt';

const folder = new URL('../src/core/pfnn/network/', import.meta.url);
const { buffer } = (await wabt())
  .parseWat('kernel.wat', readFileSync(new URL('kernel.wat', folder), 'utf8'))
  .toBinary({});
writeFileSync(
  new URL('kernelBytes.ts', folder),
  `// Written by \`npm run kernel\` from kernel.wat.\nexport const KERNEL_BASE64 =\n  '${Buffer.from(buffer).toString('base64')}';\n`,
);
