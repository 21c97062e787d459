// Several users on one device, with one local queue.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { beforeEach, describe, expect, test } from 'vitest'
import { losingReplies, offline, Place, working } from '../../simulation/place.ts'
import { SAMPLE_TIME, storeOf } from '../../simulation/sample.ts'
import { exportQueue, importQueue, type Queue } from '../index.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { forward } from './forward.ts'

let clock: ManualClock, device: Place, local: Queue

beforeEach(() => {
  clock = new ManualClock('2027-01-05T00:00:00Z')
  device = new Place('device', clock)
  local = device.queue
})

const settle = () => clock.advance(0)
const itemsIn = ({ queue }) => queue.popMany(100)

describe('with a remote each', () => {
  let a: Place, b: Place

  beforeEach(() => {
    a = new Place('reports/a', clock)
    b = new Place('reports/b', clock)
  })

  /** Signs in, does `work`, and signs out. */
  async function shift(remote, line, work = (_sync) => {}, queue = local) {
    remote.line = line
    await using sync = forward(queue, remote.client())
    await work(sync)
    await settle()
    return sync.status
  }

  test.each([offline, losingReplies])("nobody's jobs hold up or reach another", async (line) => {
    await shift(a, line, async () => {
      await local.push('a1')
      await settle()
      await local.push('a2')
    })
    expect(await shift(b, working, () => local.push('b1'))).toEqual({ state: 'idle' })
    expect(await itemsIn(b)).toEqual(['b1'])
    await shift(b, offline, () => local.push('b2'))
    await shift(a, working)
    expect(await itemsIn(a)).toEqual(['a1', 'a2'])
    await shift(b, working)
    expect(await itemsIn(b)).toEqual(['b2'])
    await device.audit()
  })

  test('keys and groups are apart, though one of them has failed', async () => {
    a = new Place('reports/a', clock, { itemBytes: 100, callBytes: 1000 })
    const options = { key: 'draft', group: 'notes' }
    await shift(a, working, () => local.push('x'.repeat(200), options))
    await shift(b, working, async (sync) => {
      expect(await sync.backlog()).toEqual({ pending: 0, failed: 0 })
      expect(await local.get({ key: 'draft' })).toBeUndefined()
      await local.push('b', { ...options, replace: true })
    })
    expect(await itemsIn(b)).toEqual(['b'])
    await shift(a, offline, async (sync) => {
      await local.push('behind', { group: 'notes' })
      expect(await sync.backlog()).toEqual({ pending: 1, failed: 1 })
      await local.retry({ key: 'draft' }, { item: 'a' })
    })
    await shift(a, working)
    expect(await itemsIn(a)).toEqual(['a', 'behind'])
    await device.audit()
  })

  test('tabs that disagree each send their own, and one with no forwarder follows the last', async () => {
    const [tabA, tabB] = [device.client(), device.client()]
    await using _a = forward(tabA, a.client())
    await settle()
    await using _b = forward(tabB, b.client())
    await settle()
    await local.push('plain')
    await Promise.all([1, 2].flatMap((n) => [tabA.push(`a${n}`), tabB.push(`b${n}`)]))
    await settle()
    expect([await itemsIn(a), await itemsIn(b)]).toEqual([
      ['a1', 'a2'],
      ['plain', 'b1', 'b2'],
    ])
  })

  test("a tab that has stopped forwarding does not push to another tab's user", async () => {
    await shift(a, offline)
    await using _ = forward(device.client(), b.client())
    await settle()
    await local.push('a')
    await settle()
    expect(await itemsIn(b)).toEqual([])
    await shift(a, working)
    expect(await itemsIn(a)).toEqual(['a'])
  })

  test('jobs from before the first forward go with it', async () => {
    await local.push('early')
    await shift(a, offline)
    await shift(b, working)
    await shift(a, working)
    expect([await itemsIn(a), await itemsIn(b)]).toEqual([['early'], []])
  })

  test("a schedule's jobs are those of whoever registered it", async () => {
    await shift(a, working, () => local.schedule('sync', { every: '1h', item: 'a' }))
    await shift(b, working, () => clock.advance('2h'))
    await shift(a, working)
    expect([await itemsIn(a), await itemsIn(b)]).toEqual([['a', 'a'], []])
  })

  test('an export keeps whose each job and schedule is', async () => {
    for (const [remote, item] of [
      [a, 'a'],
      [b, 'b'],
    ]) {
      await shift(remote, offline, async () => {
        await local.push(item, { key: 'k' })
        await local.schedule(item, { every: '1h', item: `slot of ${item}` })
      })
    }
    const { queue: copy } = new Place('device', clock)
    await importQueue(copy, await new Response(exportQueue(local)).text())
    await shift(b, working, () => clock.advance('1h'), copy)
    await shift(a, working, undefined, copy)
    expect([await itemsIn(a), await itemsIn(b)]).toEqual([
      ['a', 'slot of a'],
      ['b', 'slot of b'],
    ])
  })

  test("a child of another user's job is refused", async () => {
    let parent = ''
    await shift(a, working, async () => {
      parent = await local.push('parent')
    })
    await shift(b, working, () => local.push('child', { after: [parent], key: 'child' }))
    expect(await itemsIn(b)).toEqual([])
    expect((await local.get({ key: 'child' })).error.message).toMatch('another queue')
  })
})

describe('with one remote, and owner', () => {
  let server: Place, user: unknown, arrivals: string[]

  beforeEach(() => {
    server = new Place('reports', clock)
    user = 'ann'
    arrivals = []
  })

  /** Notes who was signed in when each item went. */
  const asUser = (batch, deliver) => {
    arrivals.push(...batch.operations[0].items.map((item) => `${item.slice(2, -1)} as ${user}`))
    return deliver(batch)
  }
  const start = (options = {}, remote = server) =>
    forward(local, remote.client(), { owner: async () => user, ...options })

  async function leaveUnsent(item, options = undefined) {
    server.line = offline
    await local.push(item, options)
    await settle()
  }

  test('each job goes only while its owner is signed in, and counts only for them', async () => {
    await using sync = start()
    await leaveUnsent('a', { key: 'k', group: 'g' })
    user = 'bob'
    expect(await sync.backlog()).toEqual({ pending: 0, failed: 0 })
    server.line = asUser
    await local.push('b', { key: 'k', group: 'g' })
    await clock.advance('1h')
    expect([arrivals, sync.status]).toEqual([['b as bob'], { state: 'idle' }])
    user = 'ann'
    expect(await sync.backlog()).toEqual({ pending: 1, failed: 0 })
    sync.retryNow()
    await settle()
    expect(arrivals).toEqual(['b as bob', 'a as ann'])
  })

  test('a key names only the job of whoever is signed in', async () => {
    await using _ = start()
    await leaveUnsent('a', { key: 'k', delay: '1h' })
    const ref = { key: 'k' }
    user = 'bob'
    expect(
      await Promise.all([local.get(ref), local.cancel(ref), local.reschedule(ref, 'now')]),
    ).toEqual([undefined, 'missing', 'missing'])
    await expect(local.retry(ref)).rejects.toMatchObject({ code: 'NOT_FOUND' })
    await expect(local.result(ref)).rejects.toMatchObject({ code: 'NOT_FOUND' })
    await leaveUnsent('b', ref)
    user = 'ann'
    expect((await local.get(ref)).item).toBe('a')
  })

  test('one who comes back is noticed unasked, at no cost to the queue', async () => {
    await using _ = forward(device.client(), server.client(), { owner: () => user })
    await settle()
    await leaveUnsent('a')
    user = 'bob'
    server.line = asUser
    await clock.advance('1h')
    const calls = device.sent.length
    await clock.advance('1h')
    expect(device.sent).toHaveLength(calls)
    user = 'ann'
    await clock.advance('30s')
    expect(arrivals).toEqual(['a as ann'])
  })

  test('with nobody signed in, nothing is pushed or sent', async () => {
    await using sync = start()
    await leaveUnsent('a')
    user = null
    server.line = asUser
    await expect(local.push('whose?')).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
    await clock.advance('1h')
    expect(sync.status).toMatchObject({ state: 'held', reason: 'unauthorized' })
    expect([arrivals, await local.count()]).toEqual([[], 1])
  })

  test('a job pushed between two runs with untilEmpty is that of whoever pushed it', async () => {
    server.line = asUser
    await start({ untilEmpty: true }).done
    user = 'bob'
    await local.push('b')
    user = 'ann'
    await start({ untilEmpty: true }).done
    user = 'bob'
    await start({ untilEmpty: true }).done
    expect(arrivals).toEqual(['b as bob'])
  })

  test('the first owner gets the jobs from before there were owners, and no later one does', async () => {
    server.line = asUser
    await local.push('old')
    await start({ untilEmpty: true }).done
    const oldTab = device.client()
    await forward(oldTab, server.client()).stop()
    await oldTab.push('from an old tab')
    user = 'bob'
    await start({ untilEmpty: true }).done
    expect(arrivals).toEqual(['old as ann'])
  })

  test("takeOver moves the owner's jobs to a new remote, and leaves others'", async () => {
    const before = start()
    await leaveUnsent('a')
    user = 'bob'
    await leaveUnsent('b')
    await before.stop()
    const renamed = new Place('reports 2', clock)
    await start({ untilEmpty: true }, renamed).done
    expect(await itemsIn(renamed)).toEqual([])
    await start({ untilEmpty: true, takeOver: true }, renamed).done
    expect([await itemsIn(renamed), await local.count()]).toEqual([['b'], 1])
  })

  test('an owner that is no text, or throws, is an error that says so', async () => {
    await using _ = start({ owner: () => user() })
    user = () => 7
    await expect(local.push(1)).rejects.toThrow('must be text')
    user = () => Promise.reject(new Error('No session'))
    await expect(local.push(1)).rejects.toThrow('No session')
    expect(await local.count()).toBe(0)
  })
})

test.each([undefined, () => 'ann'])('what format 1 stored is forwarded (%#)', async (owner) => {
  const file = new URL('../../../../e2e/format/v1/records.json.gz', import.meta.url)
  const { records, sealed } = JSON.parse(`${gunzipSync(readFileSync(file))}`)
  const store = await storeOf(records.map(([key, value]) => [key, new Uint8Array(value)]))
  clock = new ManualClock(SAMPLE_TIME)
  const { queue } = new Place('sample', clock, undefined, store)
  await queue.resume()
  const { jobs } = await queue.list({ limit: 1000 })
  const free = jobs.filter(({ state }) => state === 'ready')
  const [stranger, server] = [new Place('other', clock), new Place('remote', clock)]

  await forward(queue, stranger.client(), { untilEmpty: true, owner }).done
  await forward(queue, server.client(), { untilEmpty: true, owner }).done
  expect(await stranger.queue.count()).toBe(0)
  expect(free.length).toBeGreaterThan(10)
  for (const { id, item } of [...free, { id: sealed.jobs[0].id, item: 'being forwarded' }]) {
    expect((await server.queue.get(id))?.item).toEqual(item)
  }
  expect(await queue.stats()).toMatchObject({ ready: 0 })
})
