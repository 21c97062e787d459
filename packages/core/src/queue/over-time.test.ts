// What takes hours or days, on a clock that the test moves.
import { expect, test } from 'vitest'
import { openQueue as openOnStore } from '../index.ts'
import { ManualClock, MemoryStore, openQueue } from '../memory.ts'

const START = '2027-01-05T12:00:00Z'
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000]
const onError = () => {}
const fail = () => Promise.reject(new Error('down'))

function setUp(options = {}) {
  const clock = new ManualClock(START)
  return { clock, q: openQueue('jobs', { clock, ...options }) }
}

test('the five-item example', async () => {
  const { clock, q } = setUp({ timeZone: 'UTC' })
  const now = clock.now()
  const etas = [undefined, new Date(now), now, '+5 seconds', 'next Monday']
  for (const [item, eta] of etas.entries()) await q.push(item, eta)
  expect(await q.count()).toBe(5)
  expect([await q.pop(), await q.pop(), await q.pop(), await q.pop()]).toEqual([0, 1, 2, undefined])
  await clock.advance(4999)
  expect(await q.pop()).toBeUndefined()
  await clock.advance(1)
  expect(await q.pop()).toBe(3)
  await q.clear()
  expect(await q.count()).toBe(0)
})

test('each call opens a new queue', async () => {
  await openQueue('jobs').push(1)
  expect(await openQueue('jobs').count()).toBe(0)
})

test('by default a job is tried for over three days, with pauses that double from 1 s to 1 h', async () => {
  const { clock, q } = setUp({ onError })
  const times = []
  const id = await q.push('a')
  q.work(() => times.push(clock.now()) && fail())
  await clock.advance('1 week')
  expect(await q.get(id)).toMatchObject({ state: 'failed', failures: 120 })
  expect(times.at(-1) - times[0]).toBeGreaterThan(3 * DAY)
  const shares = times.slice(1).map((at, n) => (at - times[n]) / Math.min(SECOND * 2 ** n, HOUR))
  expect(shares).toHaveLength(119)
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.75)
  expect(Math.max(...shares)).toBeLessThanOrEqual(1)
  expect(new Set(shares).size).toBeGreaterThan(1)
})

test('a week of retries with no limit, then success', async () => {
  const { clock, q } = setUp({ onError, maxAttempts: Infinity, backoff: '1h' })
  const backAt = clock.now() + 7 * DAY
  const result = q.result(await q.push('a'))
  q.work((_, job) => (clock.now() < backAt ? fail() : job.attempt))
  await clock.advance('1 week')
  expect(await result).toBe(7 * 24 + 1)
})

test('a backoff object sets the first pause, the factor and the longest', async () => {
  const backoff = { initial: '10s', factor: 3, max: '2m', jitter: 0 }
  const { clock, q } = setUp({ onError, backoff, maxAttempts: 6 })
  const seconds = []
  await q.push('a')
  q.work(() => seconds.push((clock.now() - Date.parse(START)) / SECOND) && fail())
  await clock.advance('1 day')
  expect(seconds).toEqual([0, 10, 40, 130, 250, 370])
})

test('a lease lasts exactly its length, and work renews one for as long as it runs', async () => {
  const { clock, q } = setUp()
  const id = await q.push('a')
  await q.reserve()
  await clock.advance(30 * SECOND - 1)
  expect(await q.count('reserved')).toBe(1)
  await clock.advance(1)
  expect(await q.count('ready')).toBe(1)
  q.work((_, job) => new Promise((done) => clock.setTimer(() => done(job.signal.aborted), HOUR)))
  await clock.advance(HOUR - 1)
  expect(await q.get(id)).toMatchObject({ state: 'reserved', attempt: 2 })
  await clock.advance(1)
  expect(await q.result(id)).toBe(false)
})

test('an outcome lasts as long as keep, a dependant or a failure needs it', async () => {
  const { clock, q } = setUp()
  const [parent, failed] = await q.pushMany(['parent', 'failed'])
  await q.push('child', { after: [parent], delay: '31 days' })
  await (await q.reserve()).ack('from the parent')
  await (await q.reserve()).abort('no good')
  await q.configure({ keep: { age: '1 day' } })
  const kept = await q.push('kept')
  await (await q.reserve()).ack('kept')
  await clock.advance(DAY - 1)
  expect(await q.result(kept)).toBe('kept')
  await clock.advance('31 days')
  await expect(q.result(kept)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(q.result(failed)).rejects.toMatchObject({ code: 'JOB_FAILED' })
  expect((await q.reserve()).job.results).toEqual(['from the parent'])
})

test('a key is remembered for exactly that long after its job', async () => {
  const { clock, q } = setUp()
  const id = await q.push('a', { key: 'k', remember: '1 day' })
  await clock.advance('1h')
  await q.pop()
  await clock.advance(DAY - 1)
  expect(await q.push('b', { key: 'k' })).toBe(id)
  await clock.advance(1)
  expect(await q.push('c', { key: 'k' })).not.toBe(id)
})

test('typing for an hour with a debounce saves once, after the last edit', async () => {
  const { clock, q } = setUp()
  const saved = []
  q.work((item) => void saved.push(item))
  for (let edit = 1; edit <= 60; edit++) {
    await q.push(edit, { key: 'doc', replace: true, delay: '2m' })
    await clock.advance('1m')
  }
  expect(saved).toEqual([])
  await clock.advance('1m')
  expect(saved).toEqual([60])
})

test('a rate limit lets through just its share in each window', async () => {
  const { clock, q } = setUp({ settings: { rateLimit: { max: 2, per: '1h' } } })
  const minutes = []
  q.work(() => void minutes.push((clock.now() - Date.parse(START)) / MINUTE), { concurrency: 9 })
  await q.push(0)
  await clock.advance('45m')
  await q.pushMany([1, 2, 3, 4])
  await clock.advance('1 day')
  expect(minutes).toEqual([0, 45, 60, 105, 120])
})

test('jobs with no time stay ready and in order when the clock steps back', async () => {
  const { clock, q } = setUp()
  await q.push('first')
  clock.set(clock.now() - DAY)
  await q.push('second')
  expect(await q.popMany(9)).toEqual(['first', 'second'])
})

test('an idle queue with waiters touches no storage and holds no timer', async () => {
  const clock = new ManualClock(START)
  const uses = []
  const spy = (target) =>
    new Proxy(target, {
      get: (_, name) =>
        typeof target[name] === 'function'
          ? (...given) => uses.push(name) && target[name](...given)
          : target[name],
    })
  const q = openOnStore('jobs', { store: spy(new MemoryStore()), clock: spy(clock) })
  q.work(() => {})
  q.subscribe(() => {})
  await q.result(await q.push('a'))
  await clock.advance('1h')
  expect(uses).toContain('write')
  uses.length = 0
  await clock.advance('1 week')
  expect(uses).toEqual([])
})

test('a timeout hits only the handlers that are late, each from its own start', async () => {
  const { clock, q } = setUp({ maxAttempts: 1 })
  const hang = (hangs) => hangs && new Promise(() => {})
  await q.pushMany([false, true, false, true])
  q.work(hang, { concurrency: 8, timeout: MINUTE, onError })
  await clock.advance(30 * SECOND)
  await q.push(true)
  await clock.advance(30 * SECOND)
  expect(await q.stats()).toMatchObject({ failed: 2, reserved: 1, totals: { done: 2 } })
  await clock.advance(30 * SECOND)
  expect(await q.count('failed')).toBe(3)
})
