// Runs one case in this process, and prints its figures: child.ts FOLDER CASE SIZE [MODE]
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { getHeapStatistics } from 'node:v8'
import { Engine } from '@dueq/core/engine/engine.ts'
import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import { createQueue } from '@dueq/core/queue/create.ts'
import { directTransport } from '@dueq/core/queue/direct-transport.ts'
import { systemClock } from '@dueq/core/time/clock.ts'
import type { Queue } from 'dueq'
import { CASES, type Rig, until } from './cases.ts'
import { FileStore } from './file-store.ts'
import type { Strain } from './run-case.ts'

/** With `kill`, the process dies after this many commits of the part that is measured. */
const COMMITS_TO_LIVE = 5

const [folder = '', name = '', size, mode] = process.argv.slice(2)
const errors: unknown[] = []
const onError = (error: unknown): void => void errors.push(error)
let offsetMs = 0
const clock = { ...systemClock, now: () => Date.now() + offsetMs }
const store = new FileStore(join(folder, 'queue.db'))
const start = (on: FileStore): Engine =>
  new Engine({ store: on, clock, limits: EDGE_LIMITS, onError })
let engine = start(store)
const open = (own = engine): Queue =>
  createQueue('strain', { clock, onError }, () => directTransport(own))

const rig: Rig = {
  queue: open(),
  store,
  errors,
  openOther: () => open(start(new FileStore(join(folder, 'other.db')))),
  async reopen() {
    await engine.close()
    engine = start(store)
    return open()
  },
  skipTime(byMs) {
    offsetMs += byMs
  },
}

/** The longest that another caller's `count` takes, from when it is due, until `signal` aborts. */
async function longestWaitMs(signal: AbortSignal): Promise<number> {
  const bystander = open()
  let longestMs = 0
  while (!signal.aborted) {
    const dueAt = performance.now() + 10
    await setTimeout(10)
    await bystander.count()
    longestMs = Math.max(longestMs, performance.now() - dueAt)
  }
  return longestMs
}

async function measure(work: () => Promise<void>): Promise<Strain> {
  Object.assign(store, { bytesRead: 0, bytesWritten: 0, largestWriteBytes: 0 })
  let heapBytes = 0
  let commits = 0
  store.onWrite = () => {
    heapBytes = Math.max(heapBytes, getHeapStatistics().used_heap_size)
    if (++commits === COMMITS_TO_LIVE && mode === 'kill') process.kill(process.pid, 'SIGKILL')
  }
  const ended = new AbortController()
  const waiting = longestWaitMs(ended.signal)
  const startedAt = performance.now()
  await work()
  const ms = performance.now() - startedAt
  ended.abort()
  assert.deepEqual(errors, [])
  const { bytesRead, bytesWritten, largestWriteBytes } = store
  return { ms, waitMs: await waiting, heapBytes, bytesRead, bytesWritten, largestWriteBytes }
}

/** After a kill: lets whatever was under way end by itself. */
async function resume(): Promise<unknown> {
  let last = ''
  await until(async () => {
    const before = last
    last = JSON.stringify(await rig.queue.stats())
    return last === before
  })
  return JSON.parse(last)
}

const prepare = CASES[name]
if (!prepare) throw new Error(`The cases are: ${Object.keys(CASES).join('; ')}.`)
const result = mode === 'resume' ? await resume() : await measure(await prepare(rig, Number(size)))
process.stdout.write(JSON.stringify(result), () => process.exit())
