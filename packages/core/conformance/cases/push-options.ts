// An option means the same on every path by which a job can come into a queue.
import { expect } from 'chai'
import {
  defineJobs,
  exportQueue,
  forward,
  importQueue,
  type Job,
  openShards,
  type PushOptions,
  type Queue,
} from 'dueq'
import * as v from 'valibot'
import type { Cases, Context } from '../backend.ts'
import { drain, HOUR_MS, stateOf, take } from '../helpers.ts'

/** How one option shows, on the job `id` that was pushed with it. */
interface Meaning {
  options: PushOptions
  /** In place of the options: those that name a job which the queue already holds. */
  prepare?(q: Queue): Promise<PushOptions>
  check(q: Queue, id: string): Promise<unknown>
}

const KEY = 'key'
const DAY_MS = 24 * HOUR_MS
const FAR_OFF = '2099-01-01T00:00:00+09:00'

async function jobOf(q: Queue, id: string): Promise<Job> {
  const job = await q.get(id)
  expect(job, 'the job').not.equal(undefined)
  return job as Job
}

const shows = (fields: object) => async (q: Queue, id: string) =>
  expect(await jobOf(q, id)).include(fields)

const isDaysOff = (field: 'eta' | 'expires', days: number) => async (q: Queue, id: string) =>
  expect((await jobOf(q, id))[field]).closeTo(Date.now() + days * DAY_MS, HOUR_MS)

const MEANINGS: Record<keyof PushOptions, Meaning> = {
  priority: { options: { priority: 7 }, check: shows({ priority: 7 }) },
  name: { options: { name: 'n' }, check: shows({ name: 'n' }) },
  maxAttempts: { options: { maxAttempts: 3 }, check: shows({ maxAttempts: 3 }) },
  eta: { options: { eta: FAR_OFF }, check: shows({ eta: Date.parse(FAR_OFF) }) },
  timeZone: {
    options: { eta: '2099-01-01', timeZone: 'Asia/Tokyo' },
    check: shows({ eta: Date.parse(FAR_OFF) }),
  },
  delay: { options: { delay: '2 days' }, check: isDaysOff('eta', 2) },
  expires: { options: { expires: '3 days' }, check: isDaysOff('expires', 3) },
  backoff: {
    options: { backoff: '4 days' },
    async check(q, id) {
      await (await take(q)).fail('no')
      await isDaysOff('eta', 4)(q, id)
    },
  },
  key: {
    options: { key: KEY },
    check: async (q, id) => expect(await q.push('again', { key: KEY })).equal(id),
  },
  replace: {
    options: { key: KEY, replace: true },
    async prepare(q) {
      await q.push('older', { key: KEY })
      return {}
    },
    check: async (q) => expect(await drain(q)).deep.equal(['job']),
  },
  remember: {
    options: { key: KEY, remember: '1 day' },
    async check(q, id) {
      await q.pop()
      expect([await q.push('again', { key: KEY }), await q.count()]).deep.equal([id, 0])
    },
  },
  maxDelay: {
    options: { key: KEY, maxDelay: '5 days' },
    async check(q) {
      await isDaysOff('eta', 5)(q, await q.push('new', { key: KEY, replace: true, delay: '9d' }))
    },
  },
  group: {
    options: { group: 'g' },
    check: async (q) =>
      expect(await stateOf(q, await q.push('next', { group: 'g' }))).equal('blocked'),
  },
  inOrder: {
    options: { key: KEY, group: 'g', inOrder: true },
    async check(q) {
      await q.push('next', { group: 'g' })
      // A replacement goes behind what was pushed meanwhile, and the job itself still runs.
      await q.push('new', { key: KEY, replace: true })
      expect(await drain(q)).deep.equal(['job', 'next', 'new'])
    },
  },
  groupFailure: {
    options: { group: 'g', groupFailure: 'continue' },
    async check(q) {
      await (await take(q)).abort('no')
      expect(await stateOf(q, await q.push('next', { group: 'g' }))).equal('ready')
    },
  },
  after: {
    options: {},
    async prepare(q) {
      const parent = await q.push('parent')
      await (await take(q)).ack('its result')
      return { after: [parent] }
    },
    check: async (q) => expect((await take(q)).job.results).deep.equal(['its result']),
  },
}

/** Gets the item `'job'` into a queue, with the options that `optionsFor` gives for a queue. */
type Path = (
  context: Context,
  optionsFor: (q: Queue) => Promise<PushOptions>,
) => Promise<[q: Queue, id: string]>

/** A push with the options, then `meanwhile`, then a replacement that leaves them out. */
const replacing =
  (meanwhile: (q: Queue) => Promise<unknown>): Path =>
  async ({ q }, optionsFor) => {
    await q.push('replaced', { ...(await optionsFor(q)), key: KEY })
    await meanwhile(q)
    return [q, await q.push('job', { key: KEY, replace: true })]
  }

async function forwardAll(local: Queue, remote: Queue): Promise<void> {
  await forward(local, remote, { untilEmpty: true }).done
}

const TIMES: (keyof PushOptions)[] = ['eta', 'timeZone', 'delay']
const KEYED: (keyof PushOptions)[] = ['key', 'replace', 'remember', 'maxDelay', 'inOrder']

/** Each path, and the options that it does not take. A replacement sets the time anew. */
const PATHS: Record<string, [Path, without?: (keyof PushOptions)[]]> = {
  'a push': [async ({ q }, optionsFor) => [q, await q.push('job', await optionsFor(q))]],
  "a queue's default": [
    async ({ q, open }, optionsFor) => [q, await open(await optionsFor(q)).push('job')],
    [...KEYED, 'eta', 'timeZone', 'after'],
  ],
  'a replacement that gives it': [
    async ({ q }, optionsFor) => {
      const options = await optionsFor(q)
      await q.push('replaced', { key: KEY })
      return [q, await q.push('job', { ...options, key: KEY, replace: true })]
    },
  ],
  'a replacement of a waiting job': [replacing(async () => {}), TIMES],
  'a replacement of a delivered job': [replacing(async (q) => (await take(q)).release()), TIMES],
  'a replacement of a failed job': [replacing(async (q) => (await take(q)).abort('no')), TIMES],
  'a retry': [
    async ({ q }, optionsFor) => {
      const id = await q.push('wrong', await optionsFor(q))
      await (await take(q)).abort('no')
      await q.retry(id, { item: 'job' })
      return [q, id]
    },
    // The retried job has been delivered, so it is replaced by a new one with a new first push.
    [...TIMES, 'maxDelay'],
  ],
  'a schedule': [
    async ({ q }, optionsFor) => {
      await q.schedule('s', { ...((await optionsFor(q)) as object), every: 20, item: 'job' })
      const lease = await take(q, { wait: Infinity, lease: '1h' })
      await q.unschedule('s')
      await Promise.all([q.clear('blocked'), q.clear('ready')])
      await lease.release()
      return [q, lease.job.id]
    },
    [...TIMES, ...KEYED, 'groupFailure', 'after'],
  ],
  'an import': [
    async ({ q, openNamed }, optionsFor) => {
      const source = openNamed(`${q.name}/source`)
      const id = await source.push('job', await optionsFor(source))
      await importQueue(q, await new Response(exportQueue(source)).text())
      return [q, id]
    },
  ],
  forwarding: [
    async ({ q, openNamed }, optionsFor) => {
      const local = openNamed(`${q.name}/local`)
      const options = await optionsFor(local)
      await forwardAll(local, q)
      const id = await local.push('job', options)
      await forwardAll(local, q)
      return [q, (await local.result<{ id: string }>(id)).id]
    },
  ],
  'a forwarded replacement': [
    async ({ q, openNamed }, optionsFor) => {
      const local = openNamed(`${q.name}/local`)
      await local.push('replaced', { ...(await optionsFor(local)), key: KEY })
      await forwardAll(local, q)
      await local.push('job', { key: KEY, replace: true })
      await forwardAll(local, q)
      return [q, (await local.result<{ id: string }>({ key: KEY })).id]
    },
    TIMES,
  ],
  shards: [
    async ({ q, openNamed }, optionsFor) => {
      const shards = openShards(q.name, 1, openNamed)
      const shard = shards.for(KEY)
      return [shard, await shards.push('job', await optionsFor(shard))]
    },
    // These need one shard, and go through `for`, which gives an ordinary queue.
    ['after', 'inOrder'],
  ],
  'a typed job': [
    async ({ q }, optionsFor) => {
      const jobs = defineJobs({ n: { schema: v.string() } }).on(q)
      return [q, await jobs.call.n('job', await optionsFor(q))]
    },
  ],
}

export const pushOptions: Cases = {}
for (const [pathName, [path, without = []]] of Object.entries(PATHS)) {
  pushOptions[`each means the same through ${pathName}`] = async (context) => {
    // Making a queue is slow on real storage, so the options share them.
    const queues = new Map([[context.q.name, context.q]])
    const openNamed = <T>(name: string): Queue<T> => {
      if (!queues.has(name)) queues.set(name, context.openNamed(name))
      return queues.get(name) as Queue<T>
    }
    const failures: string[] = []
    for (const [name, { options, prepare, check }] of Object.entries(MEANINGS)) {
      if (without.includes(name as keyof PushOptions)) continue
      await path({ ...context, openNamed }, async (q) => ({ ...options, ...(await prepare?.(q)) }))
        .then(([q, id]) => check(q, id))
        .catch((error) => failures.push(`${name}: ${error}`))
      await Promise.all([...queues.values()].map((q) => q.clear()))
    }
    expect(failures).deep.equal([])
  }
}
