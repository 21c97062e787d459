import { expect, test, vi } from 'vitest'
import { Driver, START } from '../../simulation/driver.ts'
import { QueueError } from '../errors.ts'
import { createQueue } from '../queue/create.ts'
import { directTransport } from '../queue/direct-transport.ts'
import { MemoryStore } from '../storage/memory-store.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { Engine } from './engine.ts'

const DAY_MS = 86_400_000

const open = (store, clock) =>
  createQueue('q', { clock }, () => directTransport(new Engine({ store, clock })))

/** The store as another engine sees it, with other `peers` or none. */
function view(store, changes) {
  const methods = ['get', 'tail', 'endsWith', 'write', 'destroy', 'close']
  return {
    ...Object.fromEntries(methods.map((name) => [name, store[name].bind(store)])),
    ...changes,
  }
}

test.each([
  ['a leap', [DAY_MS]],
  ['two leaps', [DAY_MS, DAY_MS]],
  ['a leap and a step back', [DAY_MS, -3_600_000]],
])('a late first copy of a call does nothing after %s', async (_, steps) => {
  const clock = new ManualClock(START)
  const engine = new Engine({ store: new MemoryStore(), clock })
  const operations = [{ op: 'push', items: ['j1'] }]
  const batch = { protocol: 2, session: 'late', number: 1, operations }
  const { outcomes } = await engine.execute({ ...batch, resent: true })
  for (const byMs of steps) {
    clock.set(clock.now() + byMs)
    await engine.execute({ protocol: 2, operations })
  }
  expect((await engine.execute(batch)).outcomes).toEqual(outcomes)
})

test("a step back that one engine has followed is not counted again by another's timer", async () => {
  const clock = new ManualClock(START)
  const store = new MemoryStore()
  const [a, b] = [open(view(store), clock), open(view(store), clock)]
  await a.push('delayed', { delay: '5s' })
  clock.set(START - DAY_MS)
  await b.push('running')
  const lease = await b.reserve({ lease: '30s' })
  await clock.advance('10s')
  await expect(lease.ack()).resolves.toBeUndefined()
})

test.each([
  ['was due when it failed', {}, 0],
  ['failed during its delay', { delay: 5000 }, 5000],
])('retryAll after a step back does not put off a job that %s', async (_, options, waitMs) => {
  const queue = new Driver()
  const parent = await queue.push('j1')
  await queue.push('j2', { ...options, after: [parent] })
  const error = { name: 'Error', message: 'no' }
  await queue.call({ op: 'fail', ...(await queue.reserve()), error, permanent: true })
  queue.now -= DAY_MS
  await queue.call({ op: 'retryAll' })
  await queue.pass(waitMs)
  expect((await queue.call({ op: 'pop', count: 9 })).items).toEqual(['j1', 'j2'])
})

test('a leap that only a read has seen is still in doubt when a timer rings', async () => {
  const clock = new ManualClock(START)
  const engine = new Engine({ store: new MemoryStore(), clock })
  const run = (operation, envelope) =>
    engine.execute({ protocol: 2, operations: [operation], ...envelope })
  const push = { op: 'push', items: ['j1'], options: { eta: START + DAY_MS + 1000 } }
  const { outcomes } = await run(push, { session: 'late', number: 1 })
  clock.set(START + DAY_MS)
  await run({ op: 'stats' })
  await clock.advance('2s')
  expect((await run(push, { session: 'late', number: 1 })).outcomes).toEqual(outcomes)
})

test('a watch that ends after a step back does not put the timer off', async () => {
  const clock = new ManualClock(START)
  let ready = 0
  const onNotice = ({ stats }) => {
    ready = stats.ready
  }
  const engine = new Engine({ store: new MemoryStore(), clock, onNotice })
  const watching = new AbortController()
  const watch = engine.watch('hints', () => {}, watching.signal)
  const push = { op: 'push', items: ['j1'], options: { delay: 5000 } }
  await engine.execute({ protocol: 2, operations: [push] })
  clock.set(START - DAY_MS)
  watching.abort()
  await watch
  await clock.advance('6s')
  expect(ready).toBe(1)
})

test('a device whose visits are all short still frees what its receipts held', async () => {
  const clock = new ManualClock(START)
  const store = new MemoryStore()
  const visit = async (operations, envelope) => {
    const engine = new Engine({ store, clock })
    await engine.execute({ protocol: 2, operations, ...envelope })
    await engine.close()
    clock.set(clock.now() + DAY_MS)
  }
  const largeItems = async () => (await store.tail('v/')).filter(([key]) => key[0] === 'v')
  const pushLarge = { op: 'push', items: [new Uint8Array(9000)] }
  await visit([pushLarge, { op: 'pop', count: 1 }], { session: 'gone', number: 1 })
  expect(await largeItems()).toHaveLength(1)
  for (let day = 0; day < 3; day++) await visit([{ op: 'push', items: ['j1'] }])
  expect(await largeItems()).toEqual([])
})

test('a short delay keeps push order after a step back that is too small to follow', async () => {
  const queue = new Driver()
  await queue.push('j"create"', { group: 'g' })
  queue.now -= 1500
  await queue.push('j"update"', { group: 'g', delay: 300 })
  await queue.pass(300)
  expect((await queue.call({ op: 'pop', count: 2 })).items).toEqual(['j"create"', 'j"update"'])
})

test('a receipt from after a step back outlasts a leap that a new engine sees', async () => {
  const clock = new ManualClock(START)
  const store = new MemoryStore()
  const batch = { protocol: 2, operations: [{ op: 'push', items: ['j1'] }] }
  const late = { ...batch, session: 'late', number: 1 }
  const engine = new Engine({ store, clock })
  await engine.execute(batch)
  clock.set(START + DAY_MS)
  await engine.execute(batch)
  clock.set(START - DAY_MS)
  const { outcomes } = await engine.execute(late)
  await engine.close()
  clock.set(START + DAY_MS)
  expect((await new Engine({ store, clock }).execute(late)).outcomes).toEqual(outcomes)
})

test('a step back that is shorter than a wait does not lengthen it', async () => {
  const queue = new Driver()
  await queue.push('j1', { delay: DAY_MS })
  queue.now -= 3_600_000
  await queue.call({ op: 'stats' })
  await queue.pass(DAY_MS)
  expect(await queue.jobs()).toMatchObject([{ state: 'ready' }])
})

test('two engines come to rest when the store has no room for a slot', async () => {
  const clock = new ManualClock(START)
  const store = new MemoryStore()
  const listeners = []
  let refusals = 0
  let isFull = false
  const [a, b] = [0, 1].map((own) => {
    const listen = (listener) => {
      listeners[own] = listener
      return () => {}
    }
    const write = async (given) => {
      if (refusals < 100) queueMicrotask(() => listeners[1 - own]?.())
      if (!isFull || !given.grows) return store.write(given)
      refusals++
      throw new QueueError('STORAGE_FULL', 'No room.')
    }
    return open(view(store, { write, peers: { listen, takeTurn: (run) => run(false) } }), clock)
  })
  await a.schedule('s', { every: '10s', item: 1 })
  await b.count()
  isFull = true
  await clock.advance('11s')
  await a.count()
  expect(refusals).toBeLessThan(10)
  isFull = false
  await clock.advance('61s')
  expect(await b.count()).toBeGreaterThan(0)
})

test('an engine that is closing starts no read for a wake-up', async () => {
  const store = new MemoryStore()
  const engine = new Engine({ store, clock: new ManualClock(START), gather: async () => {} })
  const reads = vi.spyOn(store, 'tail')
  await Promise.all([engine.wakeUp(), engine.close()])
  expect(reads).not.toHaveBeenCalled()
})
