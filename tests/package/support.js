import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../../', import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'carom-package-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs a program in a folder and returns what it printed. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** A folder outside the checkout, holding these texts by their paths. */
export function folder(name, files = {}) {
  const path = join(scratch, name);
  mkdirSync(path, { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    writeFileSync(join(path, file), text);
  }
  return path;
}

/** The URL of a new git repository that holds the sources as they are now, committed or not. */
export async function repository() {
  const path = folder('repository');
  const files = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(path, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  await run(path, 'git', 'init', '--initial-branch=main');
  await run(path, 'git', 'add', '.');
  await run(path, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Sources');
  return pathToFileURL(path).href;
}

/** Equal masses trade velocities, so the 5 m/s of the examples' first ball ends up in their last. */
export function assertCradle(output) {
  const speeds = [...output.matchAll(/^ball \d: (\S+) m\/s$/gm)].map((match) => Number(match[1]));
  assert.equal(speeds.length, 5, output);
  speeds.forEach((speed, id) => assert.ok(Math.abs(speed - (id === 4 ? 5 : 0)) < 1e-9, output));
}
