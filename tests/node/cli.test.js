import assert from 'node:assert/strict';
import { closeSync, existsSync, openSync } from 'node:fs';
import { test } from 'node:test';
import { carom, gallery, near, trajectory } from './support.js';

const thrown = JSON.stringify({ gravity: [0, -2], balls: [{ x: 1, y: 4, vx: 3 }] });
const rowAt = (time) => [time, 0, 1 + 3 * time, 4 - time * time, 3, -2 * time];

test('run prints the end state', () => {
  near(trajectory(thrown, '--seconds', 1.005), [rowAt(1.005)]);
});

test('--every prints round times from the start to the end, between steps too', () => {
  for (const [every, seconds, times] of [
    [0.1, 0.4, [0, 0.1, 0.2, 0.3, 0.4]],
    [0.3, 0.9, [0, 0.3, 0.6, 0.9]],
    [0.007, 0.03, [0, 0.007, 0.014, 0.021, 0.028, 0.03]],
    [1, 0, [0]],
  ]) {
    const rows = trajectory(thrown, '--seconds', seconds, '--every', every);
    assert.deepEqual(rows.map(([time]) => time), times);
    near(rows, times.map(rowAt));
  }
});

test('--every does not change the motion', () => {
  const end = trajectory(gallery['hourglass.json'], '--seconds', 2);
  assert.deepEqual(trajectory(gallery['hourglass.json'], '--seconds', 2, '--every', 0.37).slice(-end.length), end);
});

test('check passes a good scene, from a file or standard input', () => {
  for (const args of [['web/scenes/cradle.json'], ['-'], []]) {
    const { status, stdout, stderr } = carom(['check', ...args], gallery['cradle.json']);
    assert.deepEqual([status, stdout, stderr], [0, 'ok: balls 5, walls 0\n', '']);
  }
});

test('a fault is named on standard error, and nothing is printed', () => {
  for (const [args, expected, message] of [
    [['check', '-'], 1, /standard input: balls\[0\]\.y is missing/],
    [['run', '-', '--seconds', '1'], 1, /balls\[0\]\.y is missing/],
    [['check', 'absent.json'], 1, /absent\.json: No such file/],
    [['check', 'web'], 1, /web: Is a directory/],
    [[], 2, /run or check/],
    [['walk'], 2, /walk/],
    [['run', '-'], 2, /--seconds is required/],
    ...['nan', 'inf', '-1', '1,5'].map((bad) => [['run', '-', `--seconds=${bad}`], 2, /--seconds: must be a number/]),
    [['run', '-', '--seconds', '1', '--every', '0'], 2, /--every: must be a number/],
  ]) {
    const { status, stdout, stderr } = carom(args, '{"balls": [{"x": 1}]}');
    assert.deepEqual([status, stdout], [expected, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test('a full disk is a fault', { skip: !existsSync('/dev/full') }, () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = carom(['run', '--seconds', '1'], thrown, { stdio: ['pipe', full, 'pipe'] });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /cannot write the output/);
});

test('--help names the commands and their options', () => {
  assert.match(carom(['--help']).stdout, /run[^]*check/);
  assert.match(carom(['run', '--help']).stdout, /--seconds[^]*--every/);
});
