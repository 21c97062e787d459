import { beforeEach, describe, expect, test, vi } from 'vitest'
import { losingReplies, offline, Place, working } from '../../simulation/place.ts'
import type { Queue } from '../api/queue.ts'
import { QueueError } from '../errors.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { forward } from './forward.ts'

const START = Date.parse('2027-01-05T00:00:00Z')
let clock: ManualClock, device: Place, server: Place, local: Queue, remote: Queue

beforeEach(() => {
  clock = new ManualClock(START)
  device = new Place('device', clock)
  server = new Place('server', clock, { itemBytes: 100_000, callBytes: 150_000 })
  local = device.queue
  remote = server.queue
})

const settle = () => clock.advance(0)
const drain = (from = device, to = server, options = {}) =>
  forward(from.queue, to.client(), { untilEmpty: true, ...options }).done
const popAll = () => remote.popMany(10_000)
const refusing = (code) => () => Promise.reject(new QueueError(code, 'No.'))

/** Leaves a sealed batch behind, as a tab that is closed does. */
async function tryOnce(line) {
  server.line = line
  const forwarder = forward(local, server.client())
  await settle()
  await forwarder.stop()
  server.line = working
}

describe('what carries over', () => {
  test('id, times, policy and any item', async () => {
    const item = { at: new Date(5), bytes: new Uint8Array(50_000).fill(7) }
    const options = { priority: 3, name: 'n', key: 'k', group: 'g', maxAttempts: Infinity }
    const id = await local.push(item, { ...options, expires: '1 day' })
    const before = await local.get(id)
    await clock.advance('1h')
    await drain()
    expect(await remote.get(id)).toEqual({ ...before, queue: 'server' })
    expect((await local.stats()).outstanding).toBe(0)
    expect(await local.result(id)).toMatchObject({ forwardedTo: 'server', id })
  })

  test('a replacement keeps the priority unless it gives one, even the default', async () => {
    const priorities = []
    for (const priority of [1, undefined, 100]) {
      await local.push('draft', { key: 'k', replace: true, priority })
      await drain()
      priorities.push((await remote.get({ key: 'k' })).priority)
    }
    expect(priorities).toEqual([1, 1, 100])
  })

  test("a push that names a destination does not move other callers' keys", async () => {
    const id = await remote.push('first', { key: 'k' })
    const operations = ['a', 'b'].map((to) => ({ op: 'push', items: [], destination: { to } }))
    await server.engine.execute({ protocol: 2, operations })
    expect(await remote.push('again', { key: 'k' })).toBe(id)
  })

  test('the order of pop, across batches', async () => {
    const twin = new Place('twin', clock).queue
    const numbers = Array.from({ length: 2500 }, (_, n) => n)
    const options = (n) => ({ priority: n % 3, group: n % 2 ? `g${n % 7}` : undefined })
    for (const queue of [local, twin]) await queue.pushMany(numbers, options)
    await drain()
    expect(server.sent.length).toBeLessThan(10)
    expect(await popAll()).toEqual(await twin.popMany(2500))
  })

  test('a delayed job goes at once, and runs at its time', async () => {
    await local.push('later', { delay: '1h', group: 'g' })
    await drain()
    expect(await local.count()).toBe(0)
    await clock.advance(3_599_999)
    expect(await popAll()).toEqual([])
    await clock.advance(1)
    expect(await popAll()).toEqual(['later'])
  })

  test('a group goes on waiting for a head that is backing off', async () => {
    await local.pushMany([1, 2], { group: 'g' })
    await (await local.reserve()).release({ delay: '1m' })
    await drain()
    expect(await local.count()).toBe(0)
    expect(await popAll()).toEqual([])
    await clock.advance('1m')
    expect(await popAll()).toEqual([1, 2])
  })

  test('due jobs are ready at once and in order, whatever the device clock does', async () => {
    device = new Place('device', new ManualClock(START + 86_400_000))
    await device.queue.push(1, { group: 'g' })
    await drain()
    device.clock.set(START - 86_400_000)
    await device.queue.push(2, { group: 'g' })
    await drain()
    expect(await popAll()).toEqual([1, 2])
  })

  test('a delayed job that falls due while sealed does not pass earlier ones', async () => {
    await local.push('second', { group: 'g', delay: '1m' })
    await tryOnce(offline)
    await local.push('first', { group: 'g' })
    await clock.advance('1h')
    const seen = []
    const consumer = remote.work((item) => void seen.push(item))
    await drain()
    await settle()
    await consumer.stop()
    expect(seen).toEqual(['first', 'second'])
  })

  test('a backdated push does not pass the sealed jobs of its group', async () => {
    await local.pushMany([1, 2], { group: 'g' })
    await tryOnce(offline)
    await local.push(3, { group: 'g', eta: START - 1000 })
    await drain()
    expect(await popAll()).toEqual([1, 2, 3])
  })

  test('keys dedupe and replace, and dependants follow the job that absorbed their parent', async () => {
    const held = await remote.push('held', { key: 'a', delay: '1h' })
    await remote.pushMany(['old', 'next'], (_, at) => ({ key: `b${at}`, group: 'g' }))
    await clock.advance(1)
    const parent = await local.push('dropped', { key: 'a' })
    const child = await local.push('child', { after: [parent] })
    await local.push('new', { key: 'b0', replace: true })
    await drain()
    const late = await local.push('late', { after: [parent] })
    await drain()
    for (const id of [child, late]) expect((await remote.get(id)).after).toEqual([held])
    expect(await popAll()).toEqual(['new', 'next'])
  })
})

describe('exactly once', () => {
  test('though the reply is lost, the job is consumed, and 100 days pass', async () => {
    await local.push('only')
    await tryOnce(losingReplies)
    expect(await popAll()).toEqual(['only'])
    await remote.clear()
    await clock.advance('100 days')
    expect(await local.count('reserved')).toBe(1)
    await drain()
    expect([await local.count(), await remote.count()]).toEqual([0, 0])
  })

  test('though old copies of batches arrive late', async () => {
    for (const item of [1, 2]) {
      await local.push(item)
      await drain()
    }
    expect(await popAll()).toEqual([1, 2])
    for (const batch of server.sent) await server.engine.execute(batch)
    expect(await popAll()).toEqual([])
  })

  test('with three tabs forwarding', async () => {
    const tabs = [1, 2, 3].map(() => forward(device.client(), server.client()))
    await local.pushMany([1, 2, 3])
    await settle()
    await Promise.all(tabs.map((tab) => tab.stop()))
    expect(await popAll()).toEqual([1, 2, 3])
  })

  test('a queue restored from a backup loses nothing, and doubles nothing still held', async () => {
    await local.push('first')
    await drain()
    await local.push('in backup')
    const restored = await device.backup()
    await drain()
    await restored.queue.push('since')
    await drain(restored)
    await local.push('original')
    await drain()
    expect(await popAll()).toEqual(['first', 'in backup', 'since', 'original'])
  })

  test('a batch in doubt is not sent to another remote unless asked', async () => {
    const other = new Place('other', clock)
    await local.push(1)
    await tryOnce(offline)
    await drain(device, other)
    expect(await other.queue.count()).toBe(0)
    await drain(device, other, { takeOver: true })
    await using _ = forward(local, server.client())
    await local.push(2)
    await settle()
    expect([await other.queue.popMany(9), await popAll()]).toEqual([[1], [2]])
  })
})

describe('changes to a sealed job', () => {
  test('cancel stops it and its dependants, if it never arrived', async () => {
    const [id] = await local.pushMany(['cancelled', 'next'], { group: 'g' })
    const child = await local.push('child', { after: [id] })
    await tryOnce(offline)
    await local.cancel(id)
    await drain()
    expect(await popAll()).toEqual(['next'])
    expect((await local.get(child)).error.name).toBe('ParentCancelled')
    await device.audit()
  })

  test.each([offline, losingReplies])('the last replacement wins', async (line) => {
    const save = (item) => local.push(item, { key: 'k', replace: true })
    await save(1)
    await tryOnce(line)
    await save(2)
    await save(3)
    await drain()
    expect(await popAll()).toEqual([3])
  })

  test('clear drops the batch, and later jobs still go', async () => {
    await local.push('arrived')
    await tryOnce(losingReplies)
    await local.clear()
    await local.push('later')
    await drain()
    expect(await popAll()).toEqual(['arrived', 'later'])
  })

  test('one that expires on the way fails at the remote, and only there', async () => {
    const id = await local.push(1, { expires: '1m' })
    await tryOnce(offline)
    await clock.advance('1h')
    await drain()
    await settle()
    expect((await remote.get(id)).error.name).toBe('Expired')
    expect(await local.get(id)).toBeUndefined()
  })
})

describe('parents', () => {
  const resultsOf = async () => (await remote.reserve()).job.results

  test('one forwarded weeks before its child keeps its result', async () => {
    const parent = await local.push('parent')
    const gate = await local.push('gate', { priority: 0 })
    await local.push('child', { after: [parent, gate] })
    const lease = await local.reserve({ lease: '60 days' })
    await drain()
    await (await remote.reserve()).ack({ row: 7 })
    await clock.advance('50 days')
    await lease.ack('done here')
    await drain()
    expect(await resultsOf()).toEqual([{ row: 7 }, 'done here'])
  })

  test('one that a remembered key turns away counts as done', async () => {
    await remote.push('first', { key: 'k', remember: '1 day' })
    await remote.pop()
    await clock.advance('1h')
    await local.push('child', { after: [await local.push('again', { key: 'k' })] })
    await drain()
    expect(await popAll()).toEqual(['child'])
  })

  async function pushJustAfterParentLeft(meanwhile) {
    const parent = await local.push('parent')
    await drain()
    const child = await local.push('child', { after: [parent] })
    await meanwhile(parent)
    await clock.advance('30 days')
    await drain()
    return child
  }

  test('a child pushed just after one left waits for it', async () => {
    const child = await pushJustAfterParentLeft(() => {})
    expect((await remote.get(child)).state).toBe('blocked')
  })

  test('it gets the result of one that was done long ago', async () => {
    await pushJustAfterParentLeft(async () => (await remote.reserve()).ack(1))
    expect(await resultsOf()).toEqual([1])
  })

  test('it is refused, and never runs on a stand-in, once that result is forgotten', async () => {
    const child = await pushJustAfterParentLeft(async () => {
      await (await remote.reserve()).ack(1)
      await clock.advance('160 days')
    })
    expect(await local.get(child)).toMatchObject({ state: 'failed', error: { name: 'NOT_FOUND' } })
    expect(await remote.count()).toBe(0)
  })

  test('it fails if that was cancelled long ago', async () => {
    const child = await pushJustAfterParentLeft((parent) => remote.cancel(parent))
    expect((await remote.get(child)).error.name).toBe('ParentCancelled')
  })

  test('it is refused if the remote was cleared', async () => {
    const child = await pushJustAfterParentLeft(() => remote.clear())
    expect(await local.get(child)).toMatchObject({ state: 'failed', error: { name: 'NOT_FOUND' } })
  })
})

describe('refusals', () => {
  test('an item that is too large blocks only its own group, until it is mended', async () => {
    const [, large] = await local.pushMany([1, 'x'.repeat(200_000), 3], { group: 'g' })
    await local.push('behind', { group: 'g', delay: 1 })
    await local.push('other')
    await drain()
    await clock.advance(1)
    expect(await popAll()).toEqual([1, 'other'])
    expect((await local.get(large)).error.message).toMatch(/200003 bytes.*"server"/)
    await local.retry(large, { item: 2 })
    await drain()
    expect(await popAll()).toEqual([2, 3, 'behind'])
  })

  test('a job that the remote refuses holds back its group and fails its dependants', async () => {
    const parent = await local.push('parent')
    await drain()
    await remote.clear()
    const refused = await local.push('refused', { group: 'g', after: [parent] })
    await local.push('behind', { group: 'g' })
    await local.push('child', { after: [refused] })
    await local.push('other')
    await drain()
    expect(await popAll()).toEqual(['other'])
    expect(await local.stats()).toMatchObject({ failed: 2, blocked: 1, reserved: 0 })
    await device.audit()
    await local.cancel(refused)
    await drain()
    expect(await popAll()).toEqual(['behind'])
  })

  test.each([false, true])('a damaged item fails alone (sealed first: %s)', async (isSealed) => {
    const [id] = await local.pushMany([new Uint8Array(9000), 'other'])
    if (isSealed) await tryOnce(offline)
    await device.loseLargeItems()
    await drain()
    expect(await popAll()).toEqual(['other'])
    expect((await local.get(id)).error.name).toBe('DamagedItem')
  })

  test('a proxy with a small limit gets smaller batches', async () => {
    server.line = (batch, deliver) =>
      batch.operations[0].items.reduce((sum, item) => sum + item.length, 0) > 30_000
        ? refusing('TOO_LARGE')()
        : deliver(batch)
    const sizes = [9000, 9000, 40_000, 9000, 9000, 9000]
    await local.pushMany(sizes.map((size) => new Uint8Array(size)))
    await drain()
    expect((await popAll()).map((item) => item.length)).toEqual(Array(5).fill(9000))
    expect(await local.count('failed')).toBe(1)
  })

  test('a queue cannot forward to itself', async () => {
    expect(() => forward(local, local)).toThrow('to itself')
    expect(() => forward(local, remote, { batch: 1 })).toThrow('Unknown option')
    await local.push(1)
    const failure = expect(drain(device, device)).rejects.toThrow('to itself')
    await clock.advance('1m')
    await failure
    expect(await local.count()).toBe(1)
  })
})

describe('passing trouble', () => {
  test.each([
    ['offline', offline],
    ['unavailable', refusing('UNAVAILABLE')],
    ['unavailable', () => Promise.reject(new Error('status 502'))],
    ['full', refusing('STORAGE_FULL')],
    ['unauthorized', refusing('UNAUTHORIZED')],
    ['error', refusing('NEWER_FORMAT')],
  ])('shows as %s, uses no attempts, and ends at retryNow', async (reason, line) => {
    server.line = line
    const id = await local.push(1, { maxAttempts: 1 })
    const forwarder = forward(local, server.client())
    const states = new Set()
    forwarder.subscribe(({ state }) => states.add(state))
    await clock.advance('5m')
    expect(forwarder.snapshot()).toMatchObject({ state: 'held', reason })
    expect(forwarder.status.error).toBeInstanceOf(QueueError)
    expect(forwarder.status.retryAt).toBeGreaterThan(clock.now())
    expect(server.sent.length).toBeLessThan(20)
    expect((await local.get(id)).failures).toBe(0)
    server.line = working
    forwarder.retryNow()
    await settle()
    expect(await remote.get(id)).toMatchObject({ attempt: 0, state: 'ready' })
    await forwarder.stop()
    expect([...states]).toEqual(['sending', 'held', 'idle', 'stopped'])
  })

  test('going online ends it at once', async () => {
    const page = new EventTarget()
    vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
    server.line = offline
    await local.push(1)
    await using _ = forward(local, server.client())
    vi.unstubAllGlobals()
    await settle()
    server.line = working
    page.dispatchEvent(new Event('online'))
    await settle()
    expect(await popAll()).toEqual([1])
  })

  test('a remote with a small maxLength gets everything, in order', async () => {
    const numbers = Array.from({ length: 30 }, (_, n) => n)
    await local.pushMany(numbers, { group: 'g' })
    await using forwarder = forward(local, server.client({ settings: { maxLength: 3 } }))
    const seen = []
    while (seen.length < 27) {
      await clock.advance('1s')
      expect(forwarder.status.reason).toBe('full')
      seen.push(...(await popAll()))
    }
    await clock.advance('1s')
    expect([...seen, ...(await popAll())]).toEqual(numbers)
  })

  test('a paused local queue sends nothing, and a paused remote still takes jobs', async () => {
    await Promise.all([local.pause(), remote.pause(), local.push(1)])
    await using forwarder = forward(local, server.client())
    await settle()
    expect(forwarder.status).toEqual({ state: 'held', reason: 'paused' })
    await local.resume()
    await settle()
    expect(await remote.count()).toBe(1)
  })

  test('untilEmpty gives up, and says why', async () => {
    server.line = refusing('UNAUTHORIZED')
    await local.push(1)
    const failure = expect(drain()).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
    await clock.advance('10s')
    await failure
  })
})

describe('starting and stopping', () => {
  test('nothing polls while it is idle', async () => {
    await using forwarder = forward(device.client(), server.client())
    await local.push(1)
    await clock.advance('1h')
    const calls = device.sent.length + server.sent.length
    await clock.advance('30 days')
    expect(device.sent.length + server.sent.length).toBe(calls)
    expect(forwarder.status).toEqual({ state: 'idle' })
  })

  test('stop does not wait for a reply that never comes', async () => {
    await local.push(1)
    await tryOnce(() => new Promise(() => {}))
    await drain()
    expect(await popAll()).toEqual([1])
  })

  test('closing either queue or aborting stops it, and a destroy is an error', async () => {
    const [tab, edge, abort, onError] = [
      device.client(),
      server.client(),
      new AbortController(),
      vi.fn(),
    ]
    const stopped = [
      forward(tab, remote),
      forward(local, edge),
      forward(local, remote, { signal: abort.signal }),
    ]
    const destroyed = forward(device.client({ onError }), remote)
    await settle()
    await Promise.all([tab.close(), edge.close(), abort.abort()])
    await Promise.all(stopped.map(({ done }) => done))
    await local.destroy()
    await expect(destroyed.done).rejects.toMatchObject({ code: 'CLOSED' })
    expect(onError).toHaveBeenCalledOnce()
  })
})
