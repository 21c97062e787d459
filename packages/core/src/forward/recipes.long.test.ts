// Runs the recipes of docs/{api,scheduling,forward,testing}.md, as written, through a bad day.
import assert from 'node:assert/strict'
import * as dueq from 'dueq'
import { ManualClock, MemoryStore, openQueue as openInMemory } from 'dueq/memory'
import { storeCases } from 'dueq/testing'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { recipesOf } from '../../../../e2e/forward/recipes.ts'
import { Engine } from '../engine/engine.ts'
import { createQueue } from '../queue/create.ts'
import { directTransport } from '../queue/direct-transport.ts'
import { seededRandom } from '../random.ts'

const [MINUTE, DAY] = [60_000, 86_400_000]
const START = Date.parse('2027-01-05T09:05:00Z')
const [api, scheduling, forwarding, testing] = ['api', 'scheduling', 'forward', 'testing'].map(
  recipesOf,
)

afterEach(() => vi.unstubAllGlobals())

/** A tab whose engine is in a worker, and a server. Every message between them can be slow or lost. */
class World {
  clock = new ManualClock(START)
  user = 'ann'
  isOnline = true
  isHidden = false
  losesReplies = false
  latencyMs = 10
  aheadMs = 0
  /** What handlers did, each job once, and whose token carried each batch with jobs. */
  done = []
  senders = new Set()
  editor = Object.assign(new EventTarget(), { value: '' })
  submit = new EventTarget()
  #page = new EventTarget()
  #random = seededRandom(1)
  #workerClock = {
    now: () => this.clock.now() + this.aheadMs,
    setTimer: (callback, ms) => this.clock.setTimer(callback, ms),
  }
  #tabClock = {
    ...this.#workerClock,
    setTimer: (callback, ms) =>
      this.clock.setTimer(callback, this.isHidden ? Math.ceil(ms / MINUTE) * MINUTE : ms),
  }
  #server = new Engine({ store: new MemoryStore(), clock: this.clock })
  atServer = createQueue('server', { clock: this.clock }, () => directTransport(this.#server))

  constructor() {
    vi.stubGlobal('addEventListener', this.#page.addEventListener.bind(this.#page))
    vi.stubGlobal('navigator', Object.defineProperty({}, 'onLine', { get: () => this.isOnline }))
  }

  sleep = (ms) => new Promise((resolve) => this.clock.setTimer(resolve, ms))
  auth = { userId: () => this.user, token: async () => this.user }

  goOnline() {
    this.isOnline = true
    this.#page.dispatchEvent(new Event('online'))
  }

  #connect(name, options, engine, kind, beforeSending = async (_batch, _confirm) => {}) {
    const send = async (batch, _, confirm) => {
      await beforeSending(batch, confirm)
      if (kind === 'http') await this.sleep(this.latencyMs)
      const reply = await engine.execute(structuredClone(batch))
      this.#maybeLoseReply()
      return reply
    }
    const transport = { ...directTransport(engine), kind, send }
    return createQueue(name, { ...options, clock: this.#tabClock, onError() {} }, () => transport)
  }

  openLocal = (name, options = {}) => {
    const engine = new Engine({ store: new MemoryStore(), clock: this.#workerClock })
    return this.#connect(name, options, engine, 'shared-worker')
  }

  openRemote = (name, { token }, engine = this.#server) =>
    this.#connect(name, {}, engine, 'http', async ({ operations }, confirm) => {
      const sender = typeof token === 'function' ? await token() : token
      await confirm?.()
      if (!this.isOnline) throw new dueq.QueueError('UNAVAILABLE', 'Offline.')
      if (operations[0]?.jobs?.length) this.senders.add(sender)
    })

  /** A request to an API that knows a repeat by its key. */
  async request(effect, key) {
    if (!this.isOnline) throw new TypeError('Failed to fetch')
    await this.sleep(this.latencyMs)
    if (!this.done.some((each) => each.key === key)) this.done.push({ key, effect })
    this.#maybeLoseReply()
  }

  #maybeLoseReply() {
    if (this.losesReplies && this.#random() < 1 / 3) throw new TypeError('Failed to fetch')
  }

  get effects() {
    return this.done.map(({ effect }) => effect)
  }

  workInTab() {
    const queue = this.openLocal('local')
    queue.work((item, { id }) => this.request(item, id), { concurrency: 4 })
    return queue
  }

  /** With no key, so that a job that arrives twice shows twice. */
  workAtServer() {
    this.atServer.work((effect) => void this.done.push({ effect }), { concurrency: 4 })
  }

  forwardFromTab() {
    const queue = this.openLocal('local')
    dueq.forward(queue, this.openRemote('server', this.auth), { owner: this.auth.userId })
    this.workAtServer()
    return queue
  }

  async type(from, to) {
    for (let count = from; count <= to; count++) {
      this.editor.value = `${count}`
      this.editor.dispatchEvent(new Event('input'))
      await this.sleep(1000)
    }
  }
}

/** How each begins, before the recipe runs, and how it ends, two minutes later. */
const BAD_DAYS = {
  'a hidden tab': [{ isHidden: true, latencyMs: 15_000 }],
  'a day offline': [
    { isOnline: false },
    (world) => world.clock.advance(DAY).then(() => world.goOnline()),
  ],
  'a slow link': [{ latencyMs: 45_000 }],
  'lost replies': [{ losesReplies: true }],
  'a change of user': [
    { isOnline: false },
    async (world) => {
      world.user = 'bob'
      world.goOnline()
      await world.clock.advance('1h')
      world.user = 'ann'
    },
  ],
  'three days asleep': [{}, (world) => world.clock.set(world.clock.now() + 3 * DAY)],
  'a clock a year fast': [{ aheadMs: 365 * DAY }, (world) => Object.assign(world, { aheadMs: 0 })],
  'a clock a year slow': [{ aheadMs: -365 * DAY }, (world) => Object.assign(world, { aheadMs: 0 })],
}

describe.each(Object.keys(BAD_DAYS))('through %s', (day) => {
  const [start, end] = BAD_DAYS[day]

  async function live(act, setUp = (_world) => undefined) {
    const world = Object.assign(new World(), start)
    const acting = act(world, setUp(world)).catch((error) => error)
    await world.clock.advance('2m')
    await end?.(world)
    await world.clock.advance('3h')
    expect(await Promise.race([acting, 'stuck'])).toBeUndefined()
    expect([...world.senders].filter((sender) => sender !== 'ann')).toEqual([])
    return world
  }

  test('the first example of the API', async () => {
    const log = vi.fn()
    await live((world) => api.run('welcome:a', { openQueue: world.openLocal, console: { log } }))
    expect(log.mock.calls).toEqual([['sent to a@example.com']])
  })

  test('forwarding', async () => {
    const { effects } = await live(
      ({ auth, openLocal, openRemote }) =>
        forwarding.run('Milk', { auth, openRemote, openQueue: openLocal, forward: dueq.forward }),
      (world) => world.workAtServer(),
    )
    expect(effects).toEqual([{ title: 'Milk' }])
  })

  test('priorities and times', async () => {
    const world = await live((world) => scheduling.run("'first'", { queue: world.workInTab() }))
    // A calendar phrase stays the day that it named by the clock of its push.
    await world.clock.advance(Math.max(start.aheadMs ?? 0, 0) + 2 * DAY)
    expect(world.effects.toSorted()).toEqual(['digest', 'first', 'soon'])
    expect(world.effects[0]).toBe('first')
  })

  test('waiting for other jobs', async () => {
    const { effects } = await live((world) => {
      const run = (step, id) => world.request([step, id], step).then(() => 'album 7')
      return scheduling.run('create album', { steps: world.openLocal('steps'), run })
    })
    expect(effects).toEqual([
      ['create album', undefined],
      ['add photo', 'album 7'],
    ])
  })

  test('limits and a pause', async () => {
    const items = Array.from({ length: 6 }, (_, at) => at)
    const { effects } = await live(async (world) => {
      const queue = world.workInTab()
      await scheduling.run('Maintenance', { queue })
      await queue.pushMany(items)
    })
    expect(effects.toSorted((a, b) => a - b)).toEqual(items)
  })

  describe.each(['workInTab', 'forwardFromTab'])('with %s', (arrangement) => {
    const arrange = (world) => world[arrangement]()

    test('autosave', async () => {
      const { effects } = await live(async (world, saves) => {
        await scheduling.run('whenTypingPauses', { saves, editor: world.editor })
        await world.type(1, 119)
      }, arrange)
      const saved = effects.map(Number)
      expect(saved.at(-1)).toBe(119)
      expect(saved).toEqual([...new Set(saved)].sort((a, b) => a - b))
      if (start.isOnline !== false) expect(saved.length).toBeGreaterThan(1)
    })

    test('groups', async () => {
      const { effects } = await live((_, changes) => scheduling.run('PATCH', { changes }), arrange)
      expect(effects).toEqual([{ method: 'POST' }, { method: 'PATCH' }])
    })

    test('save, then submit', async () => {
      const { effects } = await live(async (world, form) => {
        await scheduling.run('form:7', { form, editor: world.editor, submit: world.submit })
        await world.type(1, 5)
        world.submit.dispatchEvent(new Event('click'))
        await world.type(6, 8)
      }, arrange)
      const steps = effects.map(({ save = 5.5 }) => Number(save))
      expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b))
      expect(steps).toEqual(expect.arrayContaining([5, 5.5, 8]))
    })

    test('schedules', async () => {
      const run = (_, tasks) => scheduling.run('MON', { tasks, console: { log() {} } })
      const world = await live(run, arrange)
      const before = world.done.length
      await world.clock.advance('7 days')
      const { digest, sync } = Object.groupBy(world.effects.slice(before), (item) => item)
      expect(digest).toHaveLength(1)
      expect(Math.abs(sync.length - 7 * 96)).toBeLessThanOrEqual(1)
    })
  })

  test('shards', async () => {
    const log = vi.fn()
    await live(async (world) => {
      const engines = {}
      const engineOf = (name) =>
        (engines[name] ??= new Engine({ store: new MemoryStore(), clock: world.clock }))
      // Making the shards takes five round trips, which must fit in one call's two minutes.
      const atServer = (name) => createQueue(name, {}, () => directTransport(engineOf(name)))
      if (world.latencyMs > 1000) await dueq.openShards('mail', 8, atServer).count()
      const openQueue = (name, options) => world.openRemote(name, options, engineOf(name))
      const given = { openShards: dueq.openShards, openQueue, url: '', token: 'ann' }
      const run = scheduling.run('openShards', { ...given, console: { log } })
      // These queues are on the server, so with no network the caller is told that nothing went.
      if (world.isOnline) await run
      else await expect(run).rejects.toMatchObject({ code: 'UNAVAILABLE' })
    })
    const expected = start.isOnline === false ? [] : ['to any shard', 'to this customer’s shard']
    expect([...new Set(log.mock.calls.flat())].sort()).toEqual(expected)
  })
})

describe('the recipes for testing', () => {
  async function runTests(marker, given) {
    const tests = []
    await testing.run(marker, { ...given, test: (_, body) => tests.push(body) })
    expect(tests.length).toBeGreaterThan(0)
    for (const body of tests) await body()
  }

  test('in memory', () => runTests('HTTP 503', { assert, ManualClock, openQueue: openInMemory }))

  test('restarts', async () => {
    const log = vi.fn()
    const { openQueue } = dueq
    await testing.run('catch-up', { openQueue, ManualClock, MemoryStore, console: { log } })
    expect(log.mock.calls).toEqual([[1]])
  })

  test('a store', () => {
    const stores = new Map()
    const openMyStore = async (table) =>
      stores.get(table) ?? stores.set(table, new MemoryStore()).get(table)
    return runTests('storeCases', { storeCases, openMyStore })
  })
})

test('no recipe is left out', () => {
  expect([api, scheduling, forwarding].flatMap((page) => page.unused())).toEqual([])
  // It needs a browser, and runs in e2e/forward/recipes.spec.ts.
  expect(testing.unused()).toEqual([expect.stringContaining('page.clock')])
})
