// The C++ package, as a project elsewhere on the disk meets it.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { assertCradle, folder, repository, root, run } from './support.js';

const unwanted = /sdl|imgui|gtest|gmock|googletest|benchmark/i;
const read = (...path) => readFileSync(join(...path), 'utf8');

async function build(project, ...options) {
  await run(project, 'cmake', '-B', 'build', '-G', 'Ninja', ...options);
  await run(project, 'cmake', '--build', 'build');
}

describe('cmake --install', () => {
  const prefix = join(folder('installed'), 'moved');

  before(async () => {
    const first = folder('installed/first');
    await run(root, 'cmake', '--install', 'build/native', '--prefix', first);
    renameSync(first, prefix);
  });

  test('find_package builds the example, wherever the installation has been moved', async () => {
    const project = folder('find');
    cpSync(join(root, 'examples/cpp'), project, { recursive: true });
    await build(project, `-DCMAKE_PREFIX_PATH=${prefix}`);
    assertCradle(await run(project, 'build/cradle'));
  });

  test('carom::scene reads a scene with no other library in sight', async () => {
    const project = folder('scene', {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.25)
        project(reader LANGUAGES CXX)
        find_package(carom 0.1 REQUIRED)
        add_executable(reader reader.cpp)
        target_link_libraries(reader PRIVATE carom::scene)`,
      'reader.cpp': `#include <cstdio>
        #include <carom/scene.hpp>
        int main() { std::printf("%zu", carom::parseScene(R"({"fill": [{"count": 7}]})").world.ballCount()); }`,
    });
    await build(project, `-DCMAKE_PREFIX_PATH=${prefix}`);
    assert.equal(await run(project, 'build/reader'), '7');
  });

  test('brings nothing but Carom, and does not lean on the checkout', () => {
    const files = readdirSync(prefix, { recursive: true });
    for (const file of files) assert.doesNotMatch(file, unwanted);
    assert.deepEqual(readdirSync(join(prefix, 'include')), ['carom']);
    for (const file of files.filter((name) => name.endsWith('.cmake'))) {
      assert.doesNotMatch(read(prefix, file), unwanted);
      assert.ok(!read(prefix, file).includes(root), file);
    }
  });

  test('the carom command runs', async () => {
    const here = folder('command', { 'scene.json': '{ "balls": [{ "x": 4, "y": 4, "vx": 2 }] }' });
    const csv = await run(here, join(prefix, 'bin/carom'), 'run', 'scene.json', '--seconds', '1');
    const [, , x] = csv.trim().split('\n')[1].split(',');
    assert.ok(Math.abs(x - 6) < 1e-9, csv);
  });
});

test('FetchContent from a git URL builds the example, and only the core', async () => {
  const project = folder('fetch', {
    'cradle.cpp': read(root, 'examples/cpp/cradle.cpp'),
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.25)
      project(cradle LANGUAGES CXX)
      include(FetchContent)
      FetchContent_Declare(carom GIT_REPOSITORY ${await repository()} GIT_TAG main)
      FetchContent_MakeAvailable(carom)
      add_executable(cradle cradle.cpp)
      target_link_libraries(cradle PRIVATE carom::core)`,
  });
  // The same xsimd as the checkout's own build, so that the test needs no network.
  const cache = read(root, 'build/native/CMakeCache.txt');
  const xsimd = cache.match(/^xsimd_DIR:\w+=(\/.*)$/m)?.[1];
  const fetched = join(root, 'build/native/_deps/xsimd-src');
  await build(project, xsimd ? `-Dxsimd_DIR=${xsimd}` : `-DFETCHCONTENT_SOURCE_DIR_XSIMD=${fetched}`);

  assertCradle(await run(project, 'build/cradle'));
  const built = readdirSync(join(project, 'build'), { recursive: true });
  const libraries = built.filter((file) => file.endsWith('.a')).map((file) => file.split('/').at(-1));
  assert.deepEqual(libraries, ['libcarom_core.a']);
  for (const name of readdirSync(join(project, 'build/_deps'))) assert.match(name, /^(carom|xsimd)-/);
  assert.match(read(project, 'build/CMakeCache.txt'), /^CMAKE_BUILD_TYPE:STRING=$/m);
});
