// Forwarding from a device that is away for long, or whose clock is wrong.
import { beforeEach, describe, expect, test } from 'vitest'
import { offline, Place, working } from '../../simulation/place.ts'
import type { Queue } from '../api/queue.ts'
import { QueueError } from '../errors.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { forward } from './forward.ts'

const YEAR_MS = 365 * 86_400_000
let device: Place, server: Place, local: Queue, remote: Queue

beforeEach(() => {
  device = new Place('device', new ManualClock('2027-01-05T00:00:00Z'))
  server = new Place('server', new ManualClock('2027-01-05T00:00:00Z'))
  local = device.queue
  remote = server.queue
})

async function pass(duration) {
  await device.clock.advance(0)
  await server.clock.advance(duration)
  await device.clock.advance(duration)
}
const setDeviceAhead = (ms) => device.clock.set(server.clock.now() + ms)
const drain = () => forward(local, server.client(), { untilEmpty: true }).done
const popAll = () => remote.popMany(100)

test("a job that a proxy refused goes at a retry, once the proxy's limit is lifted", async () => {
  server.line = (batch, deliver) =>
    batch.operations[0].items.some((item) => item.length > 30_000)
      ? Promise.reject(new QueueError('TOO_LARGE', 'HTTP 413'))
      : deliver(batch)
  await using _ = forward(local, server.client())
  const [id] = await local.pushMany([new Uint8Array(40_000), 'behind'], { group: 'g' })
  await pass('1m')
  expect((await local.get(id)).error.name).toBe('TOO_LARGE')
  server.line = working
  await local.retry(id)
  await pass(0)
  expect((await popAll()).map((item) => item.length)).toEqual([40_000, 'behind'.length])
})

test('batches that add no job cannot fill the remote, nor keep out those that do', async () => {
  const batchOf = (_, at) => ({ source: `${at}`.padStart(24, 'a'), token: 't', number: 1 })
  const operations = Array.from({ length: 5000 }, batchOf).map((each) => ({
    ...each,
    op: 'accept',
    jobs: [],
    items: [],
  }))
  const { outcomes } = await server.engine.execute({ protocol: 2, operations })
  expect(outcomes[0].value).toMatchObject({ taken: '' })
  expect(outcomes.at(-1).error.code).toBe('UNAVAILABLE')
  await local.push('real')
  await drain()
  expect(await popAll()).toEqual(['real'])
})

test('a queue has at most 1,000 destinations', async () => {
  const operations = Array.from({ length: 1001 }, (_, at) => ({
    op: 'route',
    destination: { to: `${at}` },
  }))
  const { outcomes } = await device.engine.execute({ protocol: 2, operations })
  expect(outcomes.slice(-2).map(({ error }) => error?.code)).toEqual([undefined, 'TOO_LARGE'])
})

describe('a child that is pushed after its parent has left', () => {
  test.each([
    ['at once', 0, '10 minutes'],
    ['three weeks later', '3 weeks', '3 weeks'],
  ])('%s gets the result when it arrives', async (_, untilPush, untilSent) => {
    const parent = await local.push('create')
    await drain()
    await (await remote.reserve()).ack({ row: 7 })
    await pass(untilPush)
    await local.push('update', { after: [parent] })
    await pass(untilSent)
    await drain()
    expect((await remote.reserve()).job.results).toEqual([{ row: 7 }])
  })

  test('never runs without the result, if newer ones have crowded that out', async () => {
    const parent = await local.push('create')
    await drain()
    await (await remote.reserve()).ack({ row: 7 })
    const child = await local.push('update', { after: [parent] })
    await remote.pushMany(Array(300).fill(0))
    for (const lease of await remote.reserveMany(300)) await lease.ack('x'.repeat(60_000))
    await pass('10 minutes')
    await drain()
    expect(await remote.count()).toBe(0)
    expect((await local.get(child)).error.message).toMatch('ended too long ago')
  })
})

describe('a wrong clock', () => {
  test.each([YEAR_MS, -YEAR_MS, 600_000, -600_000, 30_000, -30_000])(
    'that is %d ms ahead changes no delay, expiry or named time',
    async (aheadMs) => {
      const named = server.clock.now() + 2 * YEAR_MS
      setDeviceAhead(aheadMs)
      const waits = await local.push(1, { delay: '2s', expires: '1m' })
      const dated = await local.push(2, named)
      await drain()
      const now = server.clock.now()
      expect(await remote.get(waits)).toMatchObject({ eta: now + 2000, expires: now + 60_000 })
      expect((await remote.get(dated)).eta).toBe(named)
    },
  )

  test.each([
    ['is sent', () => {}],
    ['is first turned away', () => remote.configure({ maxLength: 2 })],
  ])('that is put right before a delayed job %s does not hold it for a year', async (_, limit) => {
    await remote.push('held', { delay: '1h' })
    await limit()
    server.line = offline
    setDeviceAhead(YEAR_MS)
    await using sync = forward(local, server.client())
    await Promise.all([local.push('create'), local.push('update', { delay: '1m' })])
    await pass(0)
    setDeviceAhead(0)
    server.line = working
    sync.retryNow()
    await pass('1s')
    expect(await popAll()).toEqual(['create'])
    await pass('1m')
    await pass('1m')
    expect(await popAll()).toEqual(['update'])
  })
})

describe('autosave with a keystroke each second', () => {
  const options = { key: 'note', replace: true, delay: '2s', maxDelay: '10s' }

  test.each([0, 30_000, -600_000])('is saved every maxDelay (clock %d ms ahead)', async (ms) => {
    setDeviceAhead(ms)
    const saved = []
    remote.work((text) => void saved.push(text))
    await using _ = forward(local, server.client())
    for (let text = 1; text <= 35; text++) {
      await local.push(text, options)
      await pass('1s')
    }
    await pass('2s')
    expect(saved).toEqual([10, 20, 30, 35])
  })

  test.each([working, offline])('goes before the submission that follows it', async (line) => {
    server.line = line
    const seen = []
    remote.work((item) => void seen.push(item))
    await using _ = forward(local, server.client())
    for (const item of ['draft 1', 'draft 2']) {
      await local.push(item, { ...options, group: 'form', inOrder: true })
      await pass(100)
    }
    await local.push('submit', { group: 'form' })
    await pass(100)
    await local.push('draft 3', { ...options, group: 'form', inOrder: true })
    server.line = working
    await pass('1s')
    await pass('1m')
    await pass('1m')
    expect(seen.slice(-3)).toEqual(['draft 2', 'submit', 'draft 3'])
  })
})
