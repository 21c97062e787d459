import assert from 'node:assert/strict'
import { expect, test } from 'vitest'
import { audit } from '../../simulation/audit.ts'
import { Driver } from '../../simulation/driver.ts'
import { buildSample, SAMPLE_TIME, storeOf } from '../../simulation/sample.ts'
import { Engine } from '../engine/engine.ts'
import { openQueue } from '../open.ts'
import { PROTOCOL_VERSION } from '../protocol/messages.ts'
import { createQueue } from '../queue/create.ts'
import { directTransport } from '../queue/direct-transport.ts'
import { FORMAT_VERSION, seal, unseal } from './record.ts'
import { DEFAULT_TUNING } from './segment.ts'

const { records } = await buildSample()
const keys = records.map(([key]) => key)
const clock = { now: () => SAMPLE_TIME, setTimer: () => () => {} }

async function open(given, heard = []) {
  const queue = new Driver({ store: await storeOf(given), onError: (error) => heard.push(error) })
  queue.now = SAMPLE_TIME
  return queue
}

const harm = (key, change) =>
  records.flatMap(([each, value]) => {
    const changed = each === key ? change(value) : value
    return changed ? [[each, changed]] : []
  })
const HARMS = {
  missing: () => undefined,
  'changed in one bit': (value) => value.with(value.length >> 1, value[value.length >> 1] ^ 1),
  'cut short': (value) => value.slice(0, -1),
  "replaced by another's value": (value) => records.find(([, other]) => other !== value)[1],
}

/** Reads all that it can, and then takes it. */
async function answersOf(queue) {
  const answers = []
  for (const op of ['stats', 'list', 'schedules', 'resume']) answers.push(await queue.call({ op }))
  return [...answers, await queue.call({ op: 'pop', count: 1000 })]
}

const sound = await answersOf(await open(records))
const soundJobs = new Map((await (await open(records)).jobs()).map((job) => [job.id, job]))
const unfinished = (jobs) => [...jobs].filter(({ state }) => state !== 'done')

test.for(Object.keys(HARMS))('a page that is %s costs only the jobs on it', async (kind) => {
  let lostInAll = 0
  for (const [key, value] of records.filter(([each]) => each[0] === 'p')) {
    const heard = []
    const queue = await open(harm(key, HARMS[kind]), heard)
    // An export reads every job and index, and so comes across whatever is still in use.
    await queue.call({ op: 'dump' })
    const jobs = await queue.jobs()
    const { lost } = await queue.call({ op: 'stats' })
    for (const { id, item } of jobs) assert.deepEqual(item, soundJobs.get(id).item, key)
    const gone = unfinished(soundJobs.values()).filter(
      ({ id }) => !jobs.some((job) => job.id === id),
    )
    assert.equal(lost, gone.length, key)
    for (const { id } of gone) assert.ok(new TextDecoder().decode(value).includes(id), key)
    if (lost > 0) assert.match(heard.at(-1).message, new RegExp(`${key}.* has lost ${lost} job`))
    lostInAll += lost

    await answersOf(queue)
    await queue.push('j"new"', { priority: -9 })
    await queue.reopen()
    expect(await queue.call({ op: 'pop', count: 1 })).toEqual({ items: ['j"new"'] })
    if (heard.some(({ message }) => message.includes('goes on')))
      await audit(queue.store, queue.now)
  }
  expect(lostInAll).toBeGreaterThan(10)
})

test.for(Object.keys(HARMS))('a checkpoint that is %s is read from its spare', async (kind) => {
  const heard = []
  const queue = await open(
    harm(
      keys.find((key) => key[0] === 'z'),
      HARMS[kind],
    ),
    heard,
  )
  expect(await answersOf(queue)).toEqual(sound)
  expect(heard.map(({ message }) => message)).toEqual([expect.stringContaining('nothing was lost')])
  await queue.reopen()
  await queue.call({ op: 'stats' })
  expect(heard).toHaveLength(1)
})

test.for(Object.keys(HARMS))('a commit that is %s is undone alone, and reported', async (kind) => {
  const queue = new Driver()
  for (let item = 0; item < 9; item++) await queue.push(`j${item}`, { group: 'g' })
  const stored = await queue.store.tail('')
  const victim = stored.filter(([key]) => key[0] === 'z')[4]
  const changed = HARMS[kind](victim[1])
  const heard = []
  const harmed = stored.flatMap((each) =>
    each !== victim ? [each] : changed ? [[each[0], changed]] : [],
  )
  const again = await open(harmed, heard)
  const { items } = await again.call({ op: 'pop', count: 99 })
  expect(items).toEqual([0, 1, 2, 3, 5, 6, 7, 8].map((item) => `j${item}`))
  expect(await again.call({ op: 'stats' })).toMatchObject({ lost: 1, outstanding: 0 })
  expect(heard).toMatchObject([{ code: 'STORAGE', lost: 1 }])
  await audit(again.store, again.now)
})

test('a damaged page of receipts that have expired costs nothing', async () => {
  const queue = new Driver({ tuning: { ...DEFAULT_TUNING, journalChars: 20_000, pageChars: 2000 } })
  for (let at = 0; at < 300; at++) {
    await queue.call({ op: 'push', items: [`j${at}`] }, { session: `s${at}`, number: 1 })
  }
  const holdsReceipts = ([key, value]) =>
    /^p.*\d$/.test(key) && new TextDecoder().decode(value).includes('"entries"')
  const stored = await queue.store.tail('')
  const victim = stored.find(holdsReceipts)
  const heard = []
  const flip = HARMS['changed in one bit']
  const again = await open(
    stored.map((each) => (each === victim ? [each[0], flip(each[1])] : each)),
    heard,
  )
  for (let at = 0; at < 300; at++) {
    const { items } = await again.call({ op: 'pop', count: 1 }, { session: `s${at}`, number: 2 })
    expect(items).toEqual([`j${at}`])
  }
  expect((await again.call({ op: 'stats' })).lost).toBe(0)
  expect(heard).toMatchObject([{ message: expect.stringContaining('only "receipts"') }])
})

test('with its checkpoint and the spare both damaged, a queue can still be cleared', async () => {
  const victims = ['y/checkpoint', keys.find((key) => key[0] === 'z')]
  const cut = ([key, value]) => [key, victims.includes(key) ? value.slice(0, -1) : value]
  const store = await storeOf(records.map(cut))
  const heard = []
  const queue = openQueue('q', { store, clock, onError: (error) => heard.push(error) })
  await expect(queue.count()).rejects.toMatchObject({ code: 'STORAGE' })
  await queue.clear()
  await queue.push('new')
  expect([await queue.popMany(9), heard.length]).toEqual([['new'], 1])
  expect((await store.tail('')).filter(([key]) => key < 'y')).toEqual([])
})

test("a caller's onError hears of damage that an engine with none has met", async () => {
  const heard = []
  const engine = new Engine({
    store: await storeOf(records.filter(([key]) => key[0] !== 'p')),
    clock,
  })
  const queue = createQueue('q', { clock, onError: (error) => heard.push(error) }, () =>
    directTransport(engine),
  )
  await queue.list()
  expect((await queue.stats()).lost).toBeGreaterThan(0)
  expect(heard.at(-1)).toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining('has lost'),
  })
})

test.for(Object.keys(HARMS))('a large item that is %s fails alone', async (kind) => {
  const key = keys.find((each) => each[0] === 'v')
  const queue = await open(harm(key, HARMS[kind]))
  const { items } = (await answersOf(queue)).at(-1)
  const all = sound.at(-1).items
  expect(items).toEqual(
    all.toSpliced(
      all.findIndex((item) => typeof item !== 'string'),
      1,
    ),
  )
  const job = (await queue.jobs()).find((each) => each.error?.name === 'DamagedItem')
  expect(job).toMatchObject({ state: 'failed', item: null })
  await queue.call({ op: 'retry', job: job.id, item: 'j"mended"' })
  expect(await queue.call({ op: 'pop', count: 9 })).toEqual({ items: ['j"mended"'] })
})

test('a queue whose newest record is lost is as it was one commit earlier', async () => {
  const queue = await open(records.slice(0, -1))
  expect((await queue.call({ op: 'stats' })).ready).toBe(sound[0].ready - 1)
})

test('whatever record is damaged, the queue can be destroyed and made again', async () => {
  for (const key of keys) {
    const store = await storeOf(harm(key, HARMS['cut short']))
    expect(await openQueue('q', { store, clock, onError: () => {} }).destroy()).toBe(true)
    expect(await store.tail('')).toEqual([])
  }
})

test('a queue with damaged jobs can be cleared, and goes on', async () => {
  const holdsJobs = ([key, value]) =>
    key[0] === 'p' && /"number":/.test(new TextDecoder().decode(value))
  const victims = records.filter(
    (record) => holdsJobs(record) && !/"entries"/.test(new TextDecoder().decode(record[1])),
  )
  expect(victims.length).toBeGreaterThan(3)
  for (const [key] of victims) {
    const queue = await open(harm(key, HARMS.missing))
    await queue.call({ op: 'clear' })
    await queue.call({ op: 'resume' })
    await queue.push('j1')
    expect(await queue.call({ op: 'pop', count: 9 })).toEqual({ items: ['j1'] })
  }
})

test('the large item of a lost commit is freed, and its id is not given again', async () => {
  const queue = new Driver()
  await queue.push('j1')
  const lostId = await queue.push(new Uint8Array(9000))
  const [lastKey] = (await queue.store.tail('')).at(-1)
  const put = [[lastKey, new Uint8Array(9)]]
  await queue.store.write({ lastKey, put, delete: [], grows: false })
  await queue.reopen()
  const ids = [await queue.push('j2'), await queue.push('j3')]
  expect(ids.every((id) => id.slice(0, 8) > lostId.slice(0, 8))).toBe(true)
  expect((await queue.store.tail('')).filter(([key]) => key.startsWith('v/'))).toEqual([])
})

test('damaged large items that would fill a reply do not stop a take', async () => {
  const queue = new Driver({ limits: { itemBytes: 12_000, callBytes: 20_000 } })
  for (let left = 3; left > 0; left--) await queue.push(new Uint8Array(9000))
  await queue.push('j1')
  const [lastKey] = (await queue.store.tail('')).at(-1)
  await queue.store.write({ lastKey, put: [], delete: [['v/', 'v0']], grows: false })
  expect((await queue.call({ op: 'pop', count: 1 })).items).toEqual(['j1'])
  expect(await queue.call({ op: 'stats' })).toMatchObject({ failed: 3, outstanding: 3 })
})

test('a newer format is refused whole, and left untouched', async () => {
  const upgrade = ([key, value]) => seal(key, unseal(key, value), FORMAT_VERSION + 1)
  for (const given of [records.map(upgrade), records.with(-1, upgrade(records.at(-1)))]) {
    const store = await storeOf(given)
    const queue = openQueue('q', { store, clock })
    for (const call of ['count', 'pop', 'clear', 'resume', 'destroy']) {
      await expect(queue[call]()).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
    }
    await expect((await open(given)).call({ op: 'destroy' })).rejects.toMatchObject({
      code: 'NEWER_FORMAT',
    })
    assert.deepEqual(await store.tail(''), given)
  }
})

test('an engine that is running stops when a newer one has written', async () => {
  const queue = await open(records.slice(0, -1))
  await queue.call({ op: 'stats' })
  const [key, value] = records.at(-1)
  const put = [seal(key, unseal(key, value), FORMAT_VERSION + 1)]
  await queue.store.write({ lastKey: keys.at(-2), delete: [], put, grows: true })
  for (const op of ['resume', 'destroy', 'stats']) {
    await expect(queue.call({ op })).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
  }
  assert.deepEqual(await queue.store.tail(''), records.with(-1, put[0]))
})

test('a newer protocol is refused whole', async () => {
  const store = await storeOf(records)
  const batch = { protocol: PROTOCOL_VERSION + 1, operations: [{ op: 'clear' }], novelty: true }
  expect((await new Engine({ store, clock }).execute(batch)).error.code).toBe('NEWER_FORMAT')
  assert.deepEqual(await store.tail(''), records)
})

test('opening a queue and taking a job read no more of a long backlog than of a short one', async () => {
  const bytesRead = async (jobs) => {
    const tuning = { pageChars: 2000, segmentPages: 32, journalChars: 20_000, journalRecords: 8 }
    const queue = new Driver({ tuning })
    const items = Array(500).fill('j1')
    for (let pushed = 0; pushed < jobs; pushed += items.length)
      await queue.call({ op: 'push', items })
    await queue.reopen()
    let bytes = 0
    for (const method of ['get', 'tail']) {
      const read = queue.store[method].bind(queue.store)
      queue.store[method] = async (given) => {
        const found = await read(given)
        for (const each of found.flat()) bytes += each.length
        return found
      }
    }
    expect(await queue.reserve()).toBeDefined()
    return bytes
  }
  expect(await bytesRead(20_000)).toBeLessThan(3 * (await bytesRead(1000)))
})
