// The script behind `npm start`, `npm test` and the rest: node scripts/run.mjs TASK [ARGS]
// It needs only Node 20 and npm, and sets up everything else itself.
import { join } from 'node:path'
import { run } from './run/command.mjs'
import { setUp } from './run/setup.mjs'
import { Tally } from './run/tally.mjs'

const [task = '', ...args] = process.argv.slice(2)
const tally = new Tally()

/** @type {(name: string) => string[]} */
const script = (name) => ['node', join('scripts', `${name}.mjs`)]
/** @type {(file: string) => string[]} */
const program = (file) => ['node', '--import', './scripts/source-paths.mjs', file, ...args]

/**
 * Each task's commands, in order. The first to fail ends the task.
 * @type {Record<string, string[][]>}
 */
const TASKS = {
  setup: [],
  build: [[...script('build'), ...args]],
  start: [script('build'), program('examples/notes/serve.ts')],
  bench: [script('install-browsers'), script('build'), program('bench/run.ts')],
  simulate: [program('packages/core/simulation/run.ts')],
  test: [
    ['biome', 'check', '--error-on-warnings', '.'],
    script('check-types'),
    script('build'),
    script('check-size'),
    script('check-compat'),
    script('check-package'),
    script('check-docs'),
    script('install-browsers'),
    tally.vitest('--exclude=**/*.long.test.ts'),
    tally.playwright('--grep-invert=@long'),
  ],
  'test:long': [
    script('build'),
    script('install-browsers'),
    tally.vitest('.long.test.ts'),
    tally.playwright('--grep=@long'),
  ],
  'test:install': [
    script('install-browsers'),
    ['env', 'DUEQ_INSTALL=git', ...tally.playwright('e2e/install/', '--timeout=600000', ...args)],
  ],
  'test:browsers': [script('install-browsers'), tally.playwright('e2e/engines/', ...args)],
}

try {
  const commands = TASKS[task]
  if (!commands) throw new Error(`The task must be one of: ${Object.keys(TASKS).join(', ')}.`)
  await setUp()
  for (const command of commands) await run(command)
} catch (error) {
  console.error(`\n${error instanceof Error ? error.message : error}`)
  process.exitCode = 1
}
if (task.startsWith('test')) console.log(`\n${tally.summary({ broken: process.exitCode === 1 })}`)
