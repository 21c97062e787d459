import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import type { Queue } from 'dueq'
import { openQueue } from 'dueq/client'
import { build } from '../../scripts/build.mjs'
import { type Edge, startEdge } from '../support/edge.ts'
import { tempDir } from '../support/temp.ts'

export { expect }
export const SECRET = 'the-secret-of-these-tests-alone'

interface Call {
  input?: string | Uint8Array
  keepsInputOpen?: boolean
  env?: Record<string, string | undefined>
  /** A shell line in which "$@" stands for the command, to redirect its output. */
  shell?: string
}

function start(cli: string, url: string, cwd: string, args: string[], call: Call) {
  const { input = '', env, shell } = call
  // The oldest Node that users may have, when `npm test` was started with it.
  const command = [process.env.npm_node_execpath ?? process.execPath, cli, ...args]
  const [file = '', ...rest] = shell ? ['sh', '-c', shell, 'sh', ...command] : command
  const child = spawn(file, rest, {
    cwd,
    // In a group of its own, as a terminal starts it.
    detached: true,
    env: { PATH: process.env.PATH, DUEQ_URL: url, DUEQ_TOKEN: SECRET, ...env },
  })
  const seen = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text
    })
  }
  child.stdin.on('error', () => {}).write(input)
  if (!call.keepsInputOpen) child.stdin.end()
  const ended = once(child, 'close').then(([code, signal]) => ({
    // As a shell reports it.
    code: code ?? 128 + constants.signals[signal],
    ...(signal && { signal }),
    ...seen,
  }))
  const signalGroup = (signal: NodeJS.Signals) => process.kill(-child.pid, signal)
  return Object.assign(ended, { child, seen, signalGroup })
}

interface Fixtures {
  /** A new queue, opened with the library. */
  queue: Queue
  /** Where the command runs. */
  folder: string
  /** Writes a file there, and returns its name. */
  file(name: string, content: string | Uint8Array): string
  /** Runs the built command. The promise of its ending also has the running `child`. */
  dueq(args: string[], call?: Call): ReturnType<typeof start>
}

let queues = 0

export const test = base.extend<Fixtures, { edge: Edge; cli: string }>({
  edge: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const edge = await startEdge({
        entry: new URL('./worker.ts', import.meta.url),
        objects: { QUEUES: 'QueueObject' },
        vars: { DUEQ_TOKEN: SECRET },
        quiet: true,
      })
      await use(edge)
      await edge.stop()
    },
    { scope: 'worker' },
  ],
  cli: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const out = tempDir('cli')
      await build({ out, types: false })
      writeFileSync(join(out, 'package.json'), '{"type":"module"}')
      await use(join(out, 'cli.js'))
    },
    { scope: 'worker' },
  ],
  async queue({ edge }, use) {
    const queue = openQueue(`q${++queues}`, { url: edge.url, token: SECRET })
    await use(queue)
    await queue.close()
  },
  folder: ({ queue }, use) => use(tempDir(queue.name)),
  file: ({ folder }, use) =>
    use((name, content) => {
      writeFileSync(join(folder, name), content)
      return name
    }),
  async dueq({ cli, edge, folder }, use) {
    const started: ReturnType<typeof start>[] = []
    await use((args, call = {}) => {
      const run = start(cli, edge.url, folder, args, call)
      started.push(run)
      return run
    })
    for (const { child, signalGroup } of started) {
      // Anything that is left of its group holds this open.
      if (!child.stderr.closed && isGroupAlive(child.pid)) signalGroup('SIGKILL')
    }
  },
})

function isGroupAlive(pid: number): boolean {
  try {
    return process.kill(-pid, 0)
  } catch {
    return false
  }
}

export const sh = (script) => ['--', 'sh', '-c', script]
/** Waits for the test to make the file `go`, and gives up by itself after a minute. */
export const UNTIL_GO = 'for i in $(seq 1200); do [ -e go ] && break; sleep 0.05; done'
export const STARTED = 'echo started $$'

/** A zombie has ended too: it only waits for a parent that a container may lack. */
export function isRunning(pid) {
  const stat = `/proc/${pid}/stat`
  return existsSync(stat) && !/\) Z /.test(readFileSync(stat, 'utf8'))
}

export async function startedPids(run, count = 1) {
  const pids = () => [...run.seen.stdout.matchAll(/started (\d+)/g)].map((match) => match[1])
  await expect.poll(() => pids().length).toBe(count)
  return pids()
}

export function jsonLines(text: string): unknown[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}
