// What a queue does over days and weeks, and under a clock that is wrong for a while.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { Jobs } from '../engine/jobs.ts'
import { resolveSlotOptions } from '../engine/rules/push-options.ts'
import { openQueue, type Queue } from '../index.ts'
import { ManualClock, MemoryStore } from '../memory.ts'
import { Journal } from '../storage/journal.ts'

const START = Date.parse('2027-01-05T12:00Z')
const HOUR_MS = 3_600_000
const YEAR_MS = 365 * 24 * HOUR_MS
let clock: ManualClock, store: MemoryStore, q: Queue

const open = () => openQueue('jobs', { clock, store, onError() {} })

beforeEach(() => {
  clock = new ManualClock(START)
  store = new MemoryStore()
  q = open()
})
afterEach(() => vi.restoreAllMocks())

async function closeFor(duration) {
  await q.close()
  await clock.advance(duration)
  q = open()
}

/** The store itself also holds deleted rows, until it next merges its pages. */
async function sizeOfRows() {
  const journal = new Journal({ store, random: Math.random, onError: console.error })
  await journal.catchUp()
  journal.map.now = clock.now()
  const tables = [...journal.map.tables.values()]
  return (await Promise.all(tables.map((table) => table.scan(Infinity)))).flat(2).join('').length
}

const codeOf = (call) =>
  call.then(
    () => 'no error',
    ({ code }) => code,
  )

describe('schedules', () => {
  const hourly = { every: '1h', group: 'sync', expires: '1h', item: 1 }
  const hourOf = (job) => (job.eta - START) / HOUR_MS

  test.each([
    ['fails for good', { maxAttempts: 1 }, () => Promise.reject(new Error('No')), [2, 3, 4, 5]],
    ['always fails', {}, () => Promise.reject(new Error('No')), [2, 3, 4, 5]],
    ['takes 150 minutes', {}, () => new Promise((end) => clock.setTimer(end, 9e6)), [3, 4, 5]],
  ])('later slots run after one that %s', async (_, options, first, expected) => {
    await q.schedule('sync', { ...hourly, ...options })
    const runs = []
    q.work(
      (_, job) => (job.createdAt === START + HOUR_MS ? first() : void runs.push(hourOf(job))),
      { concurrency: 2 },
    )
    await clock.advance('5h')
    expect(runs).toEqual(expected)
  })

  test('later slots run after some that nobody took', async () => {
    await q.schedule('sync', hourly)
    await clock.advance('3.5h')
    const runs = []
    q.work((_, job) => void runs.push(hourOf(job)))
    await clock.advance('2h')
    expect(runs).toEqual([3, 4, 5])
  })

  test.each([
    ['5 minutes', { state: 'ready' }],
    ['20 minutes', { state: 'failed', error: { name: 'Expired' } }],
  ])('expires runs from the last slot, when the queue wakes %s after it', async (late, end) => {
    await q.schedule('s', { every: '1h', expires: '10m', item: 1 })
    await closeFor(`3 days ${late}`)
    await q.count()
    await clock.advance(0)
    const slot = START + 72 * HOUR_MS
    expect((await q.list()).jobs).toMatchObject([{ eta: slot, expires: slot + 600_000, ...end }])
  })

  test('a slot runs though format 1 stored an expires that is now refused', () => {
    const fourYearsMs = 4 * YEAR_MS
    expect(resolveSlotOptions({ expires: fourYearsMs }, START).expires).toBe(START + fourYearsMs)
  })

  test('an hour of slots with no consumer stops at maxLength', async () => {
    await q.configure({ maxLength: 100 })
    await q.schedule('s', { every: '1s', item: 1 })
    await clock.advance('1h')
    expect(await q.count()).toBe(100)
    await q.popMany(100)
    await clock.advance(0)
    expect(await q.count()).toBe(1)
  })
})

describe('outcomes', () => {
  async function finish(result, options) {
    const id = await q.push('job', options)
    await (await q.reserve()).ack(result)
    return id
  }

  test('result and after work for 30 days, by id and by key', async () => {
    const [id, bare] = [await finish({ row: 7 }, { key: 'k' }), await finish()]
    const cancelled = await q.push('cancelled')
    await q.cancel(cancelled)
    await closeFor('29 days 23 hours')
    expect([await q.result(id), await q.result({ key: 'k' })]).toEqual([{ row: 7 }, { row: 7 }])
    expect(await codeOf(q.result(cancelled))).toBe('CANCELLED')
    await q.push('child', { after: [id, bare] })
    const child = await q.reserve()
    expect(child.job.results).toEqual([{ row: 7 }, undefined])
    await child.ack()
    await closeFor('31 days')
    expect(await codeOf(q.result(id))).toBe('NOT_FOUND')
  })

  test('an id that a remembered key returns works for as long as it is returned', async () => {
    const options = { key: 'k', remember: '90 days' }
    const id = await finish('kept', options)
    await closeFor('89 days')
    expect(await q.push('again', options)).toBe(id)
    expect(await q.result(id)).toBe('kept')
    await q.push('child', { after: [id] })
    expect(await q.pop()).toBe('child')
  })

  test('past 16 MiB the oldest go first, but none that a waiting job needs', async () => {
    const needed = await finish('needed')
    await q.push('child', { after: [needed], delay: '1h' })
    const ids = await q.pushMany(Array(400).fill(0))
    for (const lease of await q.reserveMany(400)) await lease.ack('x'.repeat(60_000))
    await clock.advance('1h')
    const codes = await Promise.all(ids.map((id) => codeOf(q.result(id))))
    const firstKept = codes.indexOf('no error')
    expect(codes.lastIndexOf('NOT_FOUND')).toBe(firstKept - 1)
    expect(((400 - firstKept) * 60_000) / 2 ** 20).toBeCloseTo(15.9, 0)
    expect((await q.reserve()).job.results).toEqual(['needed'])
  })

  test('50,000 jobs with no result leave under a byte each', async () => {
    let first = ''
    for (let round = 0; round < 5; round++) {
      const [id] = await q.pushMany(Array(10_000).fill(0))
      first ||= id
      await q.popMany(10_000)
    }
    await clock.advance('1 day')
    expect(await q.result(first)).toBeUndefined()
    expect(await sizeOfRows()).toBeLessThan(50_000)
  })
})

test('by default a job is still tried after three days', async () => {
  await q.push('webhook')
  let lastTry = 0
  q.work(() => {
    lastTry = clock.now()
    throw new Error('HTTP 503')
  })
  await clock.advance('1 week')
  expect(await q.count('failed')).toBe(1)
  expect(lastTry - START).toBeGreaterThan(72 * HOUR_MS)
})

test('maxDelay has an autosave run during ten minutes of typing', async () => {
  const saved = []
  q.work((text) => void saved.push(text))
  for (let text = 1; text <= 600; text++) {
    await q.push(text, { key: 'note', replace: true, delay: '2s', maxDelay: '1m' })
    await clock.advance('1s')
  }
  expect(saved).toEqual([60, 120, 180, 240, 300, 360, 420, 480, 540, 600])
})

describe('a clock that was a year fast, and is put right', () => {
  async function underFastClock(work) {
    clock.set(START + YEAR_MS)
    const result = await work()
    clock.set(START)
    await q.count()
    return result
  }

  test('leaves the order of later pushes right', async () => {
    await q.push('waiting', { delay: '800 days' })
    await underFastClock(() => q.push('early'))
    await q.pop()
    await clock.advance('30 days')
    await q.push('create', { group: 'g' })
    await clock.advance('1m')
    await q.push('update', { group: 'g', delay: '2s' })
    await clock.advance('2s')
    expect(await q.popMany(9)).toEqual(['create', 'update'])
  })

  test('keeps what was pushed meanwhile ahead of what is pushed since', async () => {
    await underFastClock(() => q.push('create', { group: 'g' }))
    await q.push('update', { group: 'g', delay: '2s' })
    await q.push('rename', { group: 'g', eta: START + 3000 })
    await clock.advance('3s')
    expect(await q.popMany(9)).toEqual(['create', 'update', 'rename'])
  })

  test.each([
    ['backoff', () => q.push(1, { backoff: '1s' }).then(async () => (await q.reserve()).fail('x'))],
    ['release', () => q.push(1).then(async () => (await q.reserve()).release({ delay: '1s' }))],
    ['delay', () => q.push(1, { delay: '1s' })],
    ['relative eta', () => q.push(1, '+1 second')],
    ['lease', () => q.push(1).then(() => q.reserve({ lease: '1s' }))],
    ['pause', () => q.push(1).then(() => q.pause({ until: '+1 second' }))],
  ])('ends a %s of a second in a second', async (_, begin) => {
    await underFastClock(begin)
    await clock.advance(900)
    expect(await q.pop()).toBeUndefined()
    await clock.advance(200)
    expect(await q.pop()).toBe(1)
  })

  test('ends more leases and delays than one commit can move', async () => {
    await underFastClock(async () => {
      await q.pushMany(Array(2500).fill(0))
      await q.reserveMany(2500, { lease: '1m' })
      await q.pushMany(Array(2500).fill(0), { delay: '1m' })
    })
    await clock.advance('59s')
    expect(await q.count('ready')).toBe(0)
    await clock.advance('2s')
    expect(await q.count('ready')).toBe(5000)
  })

  test('ends such a wait unasked, and after a restart', async () => {
    clock.set(START + YEAR_MS)
    await q.push('unasked', { delay: '1m' })
    await q.push('restarted', { delay: '1h' })
    const popping = q.pop({ wait: Infinity })
    await clock.advance(0)
    clock.set(START)
    await clock.advance('61s')
    expect(await Promise.race([popping, 'late'])).toBe('unasked')
    await closeFor('1h')
    expect(await q.pop()).toBe('restarted')
  })

  test('leaves alone a named time, and a wait from before', async () => {
    const before = await q.push('before', { delay: '800 days' })
    const named = await underFastClock(() => q.push('named', START + 2 * YEAR_MS))
    await clock.advance(0)
    expect((await q.get(before)).eta).toBe(START + 800 * 24 * HOUR_MS)
    expect((await q.get(named)).eta).toBe(START + 2 * YEAR_MS)
  })
})

test('a clock that is a year slow for a while runs no delayed job early', async () => {
  await q.push('next week', { delay: '7 days' })
  clock.set(START - YEAR_MS)
  await q.count()
  await clock.advance('1h')
  clock.set(START + HOUR_MS)
  await clock.advance('6 days')
  expect(await q.pop()).toBeUndefined()
  await clock.advance('1 day')
  expect(await q.pop()).toBe('next week')
})

describe('a fault', () => {
  test('in the engine is called a bug, keeps its stack, and has no effect', async () => {
    vi.spyOn(Jobs.prototype, 'save').mockImplementationOnce(function plantedBug() {
      throw new TypeError('x is not a function')
    })
    const error = await q.push(1).catch((caught) => caught)
    expect(error).toMatchObject({ code: 'INTERNAL', cause: { name: 'TypeError' } })
    expect(error.message).toMatch(/bug in dueq.*x is not a function/)
    expect(error.cause.stack).toMatch('plantedBug')
    await q.push(2)
    expect(await q.popMany(2)).toEqual([2])
  })

  test('in the store is not', async () => {
    await q.push(1)
    vi.spyOn(store, 'write').mockRejectedValue(new TypeError('The disk is gone'))
    expect(await codeOf(q.push(2))).toBe('STORAGE')
  })
})

test.each([
  ['a chain', (previous) => ({ after: [previous] })],
  ['a group', () => ({ group: 'g' })],
])("clear('blocked') removes %s of 5,000", async (_, optionsAfter) => {
  let id = await q.push('head', { group: 'g' })
  for (let count = 0; count < 5000; count++) id = await q.push(count, optionsAfter(id))
  expect(await q.clear('blocked')).toBe(5000)
  expect(await q.stats()).toMatchObject({ ready: 1, outstanding: 1 })
})
