import { createReadStream } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { offline, Place } from '../../simulation/place.ts'
import type { Queue } from '../api/queue.ts'
import { forward } from '../forward/forward.ts'
import { seededRandom } from '../random.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { exportQueue } from './export.ts'
import { importQueue } from './import.ts'
import { readJsonLines } from './lines.ts'

let clock: ManualClock, source: Place, target: Place, from: Queue, to: Queue
beforeEach(() => {
  clock = new ManualClock('2027-01-05')
  source = new Place('jobs', clock)
  target = new Place('jobs', clock)
  from = source.queue
  to = target.queue
})

const exported = (queue = from) => new Response(exportQueue(queue)).text()
const linesOf = (text) => text.trim().split('\n')
const numbers = (count) => Array.from({ length: count }, (_, n) => n)
const listed = async (queue) => (await queue.list({ limit: 10_000 })).jobs
const popAll = (queue) => queue.popMany(10_000)

describe('a round trip', () => {
  test('keeps jobs in every state, with settings, pause and schedules, through a file', async () => {
    await from.configure({ keep: true, rateLimit: { max: 50, per: '1s' } })
    const done = await from.push('done')
    await (await from.reserve()).ack(new Date(7))
    await from.push('failed', { group: 'g', key: 'k', maxAttempts: 3, backoff: '5s' })
    const lease = await from.reserve()
    await lease.progress({ share: 0.5 })
    await lease.abort(new RangeError('no'))
    await from.push(new Map([[1n, undefined]]), { group: 'g', after: [done] })
    await from.push(new Uint8Array(100_000).fill(200), { delay: '1h', expires: '2h', name: 'n' })
    await from.pushMany([null, { text: 'é'.repeat(9000) }], { priority: -1 })
    await from.schedule('nightly', { cron: '0 3 * * *', item: new Set([1]), priority: 7 })
    await from.pause({ reason: 'moving' })

    const folder = await mkdtemp(join(tmpdir(), 'dueq-'))
    onTestFinished(() => rm(folder, { recursive: true }))
    await writeFile(join(folder, 'jobs.jsonl'), exportQueue(from))
    const result = await importQueue(to, createReadStream(join(folder, 'jobs.jsonl')))
    expect(result).toEqual({ imported: 6, skipped: 0 })
    expect(await listed(to)).toEqual(await listed(from))
    expect({ ...(await to.stats()), totals: 0 }).toEqual({ ...(await from.stats()), totals: 0 })
    expect(await to.schedules()).toEqual(await from.schedules())
    await target.audit()
    await clock.advance('3h')
    expect((await listed(to)).find(({ item }) => item instanceof Set).priority).toBe(7)
  })

  test('writes JSON items as they are, and names the encoding of others', async () => {
    await from.pushMany([{ a: [1] }, new Date(0), new Uint8Array(9000)])
    const [header, ...lines] = linesOf(await exported()).map((line) => JSON.parse(line))
    expect(header).toMatchObject({ dueq: 'export', version: 2, queue: 'jobs' })
    expect(lines[0]).toMatchObject({ state: 'ready', item: { a: [1] } })
    expect(lines.map(({ encoding }) => encoding)).toEqual([
      undefined,
      'dueq',
      'dueq-base64',
      undefined,
    ])
    expect(lines[3]).toEqual({ dueq: 'end', jobs: 3, schedules: 0 })
  })

  test('keeps remembered keys, and a delayed job that is being forwarded stays delayed', async () => {
    const id = await from.push(1, { key: 'once', remember: '1 day' })
    await from.pop()
    await from.push(2, { delay: '1h' })
    const server = new Place('server', clock)
    server.line = offline
    await using _ = forward(from, server.client())
    await clock.advance(0)
    expect(await from.count('reserved')).toBe(1)
    await importQueue(to, exportQueue(from))
    expect(await to.push(3, { key: 'once' })).toBe(id)
    expect(await to.stats()).toMatchObject({ delayed: 1, outstanding: 1 })
  })

  test('keeps a group blocked by a failed job that has replaced its running head', async () => {
    await from.pushMany(['head', 'behind'], (_, at) => ({ group: 'g', key: `k${at}` }))
    await from.reserve()
    const after = [await from.push('parent')]
    await from.cancel(after[0])
    const heir = await from.push('heir', { group: 'g', key: 'k0', replace: true, after })
    await importQueue(to, exportQueue(from))
    expect(await popAll(to)).toEqual([])
    await to.cancel(heir)
    expect(await popAll(to)).toEqual(['behind'])
  })

  test.each(numbers(60))('runs as the original would have, seed %i', async (seed) => {
    const random = seededRandom(seed)
    const pick = (choices) => choices[Math.floor(random() * choices.length)]
    const ids = []
    const leases = []
    const push = async () => {
      const key = pick([undefined, undefined, 'x', 'y'])
      const options = {
        ...{ key, replace: key && pick([true, false]), group: pick([undefined, 'a', 'b']) },
        ...{ priority: pick([1, 2]), eta: pick([undefined, undefined, clock.now() - 9, '+20 ms']) },
        after: random() < 0.3 && ids.length > 0 ? [pick(ids)] : undefined,
      }
      ids.push(await from.push(`item ${ids.length}`, options))
    }
    const steps = [
      ...Array(5).fill(push),
      async () => leases.push(...(await from.reserveMany(2))),
      () => leases.pop()?.[pick(['ack', 'abort', 'release'])](),
      () => leases.pop()?.release({ delay: 15 }),
      () => from[pick(['cancel', 'retry'])](pick(ids) ?? 'none'),
      () => clock.advance(pick([1, 10])),
    ]
    for (let step = 0; step < 50; step++)
      await pick(steps)()?.catch((error) =>
        expect(error.code).toMatch(/INVALID|NOT_FOUND|LEASE_LOST/),
      )
    await importQueue(to, exportQueue(from))
    await target.audit()
    for (const lease of leases) await lease[Symbol.asyncDispose]().catch(() => {})
    const byId = (a, b) => (a.id < b.id ? -1 : 1)
    const outline = async (queue) =>
      (await listed(queue)).sort(byId).map(({ id, state, item }) => [id, state, item])
    expect(await outline(to)).toEqual(await outline(from))
    await clock.advance('1s')
    expect(await popAll(to)).toEqual(await popAll(from))
  })
})

describe('an export', () => {
  test('has each job once, though jobs move while it is read, and reads only what is asked for', async () => {
    const ids = await from.pushMany(numbers(5000), (n) => ({ delay: n % 2 ? '1m' : 0 }))
    const keyed = await from.push('old', { key: 'k', priority: 0 })
    await (await from.reserve()).abort('no')
    const seen = []
    let progress = { exported: 0 }
    const stream = exportQueue(source.client(), { onProgress: (now) => (progress = now) })
    for await (const { line, value } of readJsonLines(stream)) {
      if (value.state) seen.push(value)
      if (line === 1) {
        expect(progress.exported).toBeLessThan(5000)
        await from.pushMany(['new', 'replacement'], (_, at) => ({
          key: at ? 'k' : undefined,
          priority: 999,
        }))
      }
      if (line % 1000 !== 1) continue
      const leases = await from.reserveMany(600)
      await Promise.all(
        leases.map((lease, at) => (at % 2 ? lease.abort('no') : lease.release({ delay: 9 }))),
      )
      await clock.advance('20s')
    }
    expect(seen.slice(0, -1).map(({ id }) => id)).toEqual(ids)
    expect(seen.at(-1)).toMatchObject({ item: 'replacement', id: expect.not.stringMatching(keyed) })
    expect(progress).toEqual({ exported: 5001, total: 5001 })
  })

  test('puts a parent before a child that is older', async () => {
    await from.push('child', { key: 'child' })
    const grandparent = await from.push('grandparent')
    const parent = await from.push('parent', { after: [grandparent] })
    await from.push('child', { key: 'child', replace: true, after: [parent] })
    expect(await importQueue(to, exportQueue(from))).toEqual({ imported: 3, skipped: 0 })
    expect(await popAll(to)).toEqual(['grandparent', 'parent', 'child'])
  })

  test('goes on past a damaged item, whose job is imported as failed', async () => {
    const [id] = await from.pushMany([new Uint8Array(9000), 'other'])
    await source.loseLargeItems()
    await importQueue(to, exportQueue(from))
    expect(await popAll(to)).toEqual(['other'])
    expect(await to.get(id)).toMatchObject({
      error: { name: 'DamagedItem' },
      item: { code: 'STORAGE' },
    })
  })

  test('ends though failed jobs wait for each other', async () => {
    const first = await from.push(1, { key: 'k', delay: '1h' })
    const second = await from.push(2, { after: [first], expires: 1 })
    await clock.advance(1)
    await from.push(1, { key: 'k', replace: true, after: [second] })
    expect(await importQueue(to, exportQueue(from))).toEqual({ imported: 2, skipped: 0 })
    expect(await to.count('failed')).toBe(2)
  })

  test('ends with the reason of its signal', async () => {
    const signal = AbortSignal.abort(new Error('enough'))
    await expect(new Response(exportQueue(from, { signal })).text()).rejects.toThrow('enough')
  })
})

describe('an import', () => {
  test('adds nothing the second time, even after the jobs have run', async () => {
    await from.pushMany([1, 2])
    const text = await exported()
    await importQueue(to, text)
    expect(await to.pop()).toBe(1)
    await clock.advance('1 day')
    expect(await importQueue(to, text)).toEqual({ imported: 0, skipped: 2 })
    expect(await importQueue(from, text)).toEqual({ imported: 0, skipped: 2 })
    await to.clear()
    expect(await importQueue(to, text)).toEqual({ imported: 2, skipped: 0 })
  })

  test('skips a job whose key says that it has been done', async () => {
    await from.push(1, { key: 'k', group: 'g', remember: '1 day' })
    const lease = await from.reserve()
    const text = await exported()
    await lease.ack()
    expect(await importQueue(from, text)).toEqual({ imported: 0, skipped: 1 })
  })

  test('merges with jobs of the same time and number, and leaves a used queue its settings', async () => {
    await Promise.all([from.pushMany(['a', 'b']), to.pushMany(['c', 'd'])])
    await Promise.all([from.pause(), from.configure({ concurrency: 1 })])
    await from.schedule('s', { every: '1h', item: 'theirs' })
    await to.schedule('s', { every: '1h', item: 'ours' })
    await importQueue(to, exportQueue(from))
    await to.push('e')
    expect(await popAll(to)).toEqual(['c', 'a', 'd', 'b', 'e'])
    expect((await to.stats()).settings).toEqual({})
    expect((await to.schedules())[0].item).toBe('ours')
  })

  test('never lets the queue give out an id that it restored', async () => {
    await from.pushMany([1, 2])
    const text = await exported()
    await from.destroy()
    const again = source.client()
    await importQueue(again, text)
    await again.pushMany([3, 4])
    expect(await popAll(again)).toEqual([1, 2, 3, 4])
    await source.audit()
  })

  test('keeps a group in order for a consumer that is running', async () => {
    await from.pushMany(numbers(1100), (n) => ({ group: 'g', eta: clock.now() - n }))
    const first = to.pop({ wait: Infinity })
    const progress = []
    await importQueue(to, exportQueue(from), {
      onProgress: ({ imported }) => progress.push(imported),
    })
    expect(await first).toBe(1099)
    expect(progress).toEqual([1000, 1100])
  })

  test('reads hand-written lines as new jobs', async () => {
    const text =
      '\ufeff{"item":"a"}\r\n\r\n{"item":null,"priority":1}\r\n{"item":3,"eta":"+5 seconds"}'
    expect(await importQueue(to, text)).toEqual({ imported: 3, skipped: 0 })
    expect(await popAll(to)).toEqual([null, 'a'])
    await clock.advance('5s')
    expect(await popAll(to)).toEqual([3])
  })

  test.each([
    ['{"item":', /^Line 4 is not JSON/],
    ['[1]', /^Line 4: It must be an object/],
    ['{"to":"a"}', /^Line 4: It has no item/],
    ['{"item":1,"priorty":2}', /^Line 4: Unknown option "priorty"/],
    ['{"item":1,"eta":"+5 secnds"}', /^Line 4: eta/],
    ['{"item":"%","encoding":"dueq-base64"}', /^Line 4: item is not in the encoding/],
    ['{"item":1,"state":"ready"}', /^Line 4: id is required/],
    ['{"dueq":"export","version":3}', /^Line 4: The export has version 3/],
    ['{"dueq":"schedule","name":"s","item":1}', /^Line 4: A schedule needs either/],
  ])('names the bad line %s, and imports all before it', async (bad, message) => {
    const text = `{"item":1}\n\n{"item":2}\n${bad}\n{"item":3}\n`
    const error = await importQueue(to, text).catch((caught) => caught)
    expect(error.message).toMatch(message)
    expect(error.message).toMatch(/ 2 jobs were imported before that\.$/)
    expect(error).toMatchObject({ line: 4, imported: 2, queue: 'jobs' })
    expect(await popAll(to)).toEqual([1, 2])
  })

  test('notices an export that is cut anywhere, or has lost a line, and can go on later', async () => {
    await from.pushMany([1, 2, 3])
    const text = await exported()
    for (let length = 1; length < text.length - 1; length += 7) {
      await expect(importQueue(to, text.slice(0, length))).rejects.toThrow('cut short')
    }
    await expect(importQueue(to, linesOf(text).toSpliced(2, 1).join('\n'))).rejects.toThrow(
      'only 2',
    )
    await importQueue(to, text)
    expect(await popAll(to)).toEqual([1, 2, 3])
  })

  test("stops at the queue's own maxLength, but not at one that the jobs had already passed", async () => {
    await from.pushMany([1, 2, 3])
    await from.configure({ maxLength: 1 })
    await to.configure({ maxLength: 2 })
    const full = { code: 'QUEUE_FULL', line: 4, imported: 2 }
    await expect(importQueue(to, exportQueue(from))).rejects.toMatchObject(full)
    expect((await importQueue(new Place('new', clock).queue, exportQueue(from))).imported).toBe(3)
  })
})
