import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, expect, test, vi } from 'vitest';
import { addConvert } from '../../src/cli/convert';

vi.mock('../../src/cli/terminal', async (original) => ({ ...(await original()), tell: vi.fn() }));

const folder = join(process.env.MOCAP_CORPUS, 'c3d');
const scratch = mkdtempSync(join(tmpdir(), 'mocap-convert-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(readdirSync(folder).filter((name) => name.endsWith('.c3d')))(
  'convert copies %s exactly',
  async (name) => {
    const [input, output] = [join(folder, name), join(scratch, name)];
    const program = new Command().exitOverride();
    addConvert(program);
    await program.parseAsync(['convert', input, output], { from: 'user' }).catch((error) => {
      // A damaged input is copied too, and then reported.
      expect(error.message).toMatch(/^wrote what could be read/);
    });
    expect(readFileSync(output).equals(readFileSync(input))).toBe(true);
  },
);
