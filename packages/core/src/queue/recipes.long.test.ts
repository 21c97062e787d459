// Runs the recipes of README.md, docs/browser.md and docs/jobs.md, as written, through a bad day.
import { fileURLToPath } from 'node:url'
import * as dueq from 'dueq'
import { ManualClock, MemoryStore } from 'dueq/memory'
import { transform } from 'esbuild'
import * as valibot from 'valibot'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { readPage } from '../../../../scripts/docs/page.mjs'

const [MINUTE, YEAR] = [60_000, 365 * 86_400_000]
const ITEMS = ['one', 'two', 'three']
const AsyncFunction = (async () => {}).constructor
const samplesOf = (page) =>
  readPage(fileURLToPath(new URL(`../../../../${page}`, import.meta.url))).samples

afterEach(() => vi.unstubAllGlobals())

/** A device with cookies, and servers that know a repeat by its key, its id or the URL of a PUT. */
function makeWorld({ isServer = false }) {
  const clock = new ManualClock('2027-01-04T09:00:00Z')
  const window = new EventTarget()
  const world = {
    clock,
    user: 'ann',
    isOnline: true,
    isHidden: false,
    losesReplies: false,
    latencyMs: 10,
    /** Each effect on a server, with the user whose cookies caused it. */
    applied: [],
    queues: [],
    setOnline(isOnline) {
      world.isOnline = isOnline
      if (isOnline) window.dispatchEvent(new Event('online'))
    },
  }
  const seen = new Set()
  const apply = (key, text, user) => {
    if (key === undefined || !seen.has(key)) world.applied.push({ text, user })
    seen.add(key)
  }
  const fetch = async (url, { method = 'GET', headers = {}, body, signal } = {}) => {
    const noAnswer = new TypeError(isServer ? 'fetch failed' : 'Failed to fetch')
    if (!world.isOnline) throw noAnswer
    const user = url.startsWith('/') ? world.user : undefined
    const text = body instanceof File ? body.name : (body ?? url)
    await new Promise((resolve, reject) => {
      clock.setTimer(resolve, world.latencyMs)
      signal?.addEventListener('abort', () => reject(signal.reason))
    })
    const named = /^\/users\/(\w+)/.exec(url)?.[1]
    if (named && named !== user) return new Response(null, { status: 403 })
    const key = headers['Idempotency-Key'] ?? (method === 'POST' ? undefined : url)
    if (!url.endsWith('/events')) apply(key, text, user)
    else
      for (const { id, event, ...rest } of JSON.parse(body)) apply(id, (event ?? rest).text, user)
    if (world.losesReplies) throw noAnswer
    return new Response()
  }
  world.send = async (text, key) => {
    const headers = { 'Idempotency-Key': key }
    await fetch('https://example.com/send', { method: 'POST', headers, body: text })
  }
  vi.stubGlobal('fetch', fetch)
  if (!isServer) {
    vi.stubGlobal('addEventListener', window.addEventListener.bind(window))
    vi.stubGlobal('removeEventListener', window.removeEventListener.bind(window))
    vi.stubGlobal('navigator', Object.defineProperty({}, 'onLine', { get: () => world.isOnline }))
  }

  // A hidden tab's timers fire once a minute.
  const setTimer = (callback, ms) =>
    clock.setTimer(callback, world.isHidden && ms > 0 ? Math.ceil(ms / MINUTE) * MINUTE : ms)
  const stores = new Map()
  world.openQueue = (name) => {
    if (!stores.has(name)) stores.set(name, new MemoryStore())
    const options = { store: stores.get(name), clock: { now: () => clock.now(), setTimer } }
    const queue = dueq.openQueue(name, { ...options, onError() {} })
    world.queues.push(queue)
    onTestFinished(() => queue.close())
    return queue
  }
  return world
}

/** Runs a sample with `declared` as what it declares, and gives the value of `expression` after it. */
async function run(world, { code }, declared = {}, expression = '') {
  const body = code.replace(/^import .*$/gm, '').replace(/^export (default )?/gm, '')
  const script = await transform(body, { loader: 'ts', target: 'es2022' })
  const { openQueue, user, send } = world
  const scope = { ...dueq, v: valibot, openQueue, user, send, ...declared }
  const start = new AsyncFunction(...Object.keys(scope), `${script.code};return ${expression}`)
  // In an object, so that it is not waited for: a sample may wait for the end of the day.
  return { value: start(...Object.values(scope)) }
}

const photo = (name) => new File(['pixels'], name)
const hook = (name) => `https://example.com/${name}`

/** For a sample that opens a queue, and works on it. */
const consumerOf =
  (toItem, expected = ITEMS) =>
  async (world, sample) => {
    await (await run(world, sample)).value
    await world.queues.at(-1).pushMany(ITEMS.map(toItem))
    return expected
  }

/** For a sample that is given a queue under `name`. */
async function withQueue(world, sample, name, items, declared = {}) {
  const queue = world.openQueue(name)
  await queue.pushMany(items)
  return { queue, ...(await run(world, sample, { [name]: queue, ...declared })) }
}

/** Each starts a sample that holds its `sign`, and gives what should reach a server, or a check. */
const RECIPES = [
  {
    page: 'README.md',
    sign: "'greetings'",
    async start(world, sample) {
      await (await run(world, sample)).value
      return async () => expect(await world.queues[0].popMany(9)).toEqual(['soon'])
    },
  },
  { page: 'README.md', sign: 'uploads.work(', hasUser: true, start: consumerOf(photo) },
  {
    page: 'README.md',
    sign: 'class Hooks',
    isServer: true,
    async start(world, sample) {
      // Only the handler is the recipe's own. The object around it is tested in workerd.
      const edge = { QueueObject: class {}, queueApi() {} }
      const hooks = await (await run(world, sample, edge, 'new Hooks()')).value
      const queue = world.openQueue('hooks')
      await queue.pushMany(ITEMS.map((name) => ({ url: hook(name) })))
      queue.work((item, job) => hooks.handle(item, job))
      return ITEMS.map(hook)
    },
  },
  {
    page: 'docs/browser.md',
    sign: 'uploads.work(',
    hasUser: true,
    async start(world, sample) {
      await (await run(world, sample, { photo: photo('first') })).value
      await world.queues.at(-1).pushMany(ITEMS.map(photo))
      return ['first', ...ITEMS]
    },
  },
  { page: 'docs/browser.md', sign: '// queue-worker.ts', start: consumerOf(hook, ITEMS.map(hook)) },
  {
    page: 'docs/browser.md',
    sign: "self.addEventListener('push'",
    async start(world, sample) {
      const self = new EventTarget()
      await (await run(world, sample, { self })).value
      const stored = []
      for (const item of ITEMS) {
        const fields = { data: { text: () => item }, waitUntil: (push) => stored.push(push) }
        self.dispatchEvent(Object.assign(new Event('push'), fields))
      }
      await Promise.all(stored)
      return async () => expect(await world.queues[0].popMany(9)).toEqual(ITEMS)
    },
  },
  { page: 'docs/jobs.md', sign: 'uploads.work(', hasUser: true, start: consumerOf(photo) },
  {
    page: 'docs/jobs.md',
    sign: '.workMany(100',
    hasUser: true,
    start: consumerOf((text) => ({ text })),
  },
  {
    page: 'docs/jobs.md',
    sign: 'Promise.allSettled',
    start: (world, sample) => withQueue(world, sample, 'texts', ITEMS).then(() => ITEMS),
  },
  {
    page: 'docs/jobs.md',
    sign: 'hooks.work(',
    async start(world, sample) {
      await withQueue(world, sample, 'hooks', [{ url: hook('first') }])
      return [hook('first'), hook('hook')]
    },
  },
  {
    page: 'docs/jobs.md',
    sign: 'await using lease',
    async start(world, sample) {
      const queue = world.openQueue('texts')
      await queue.pushMany(ITEMS)
      // The sample takes one job, so the app repeats it.
      const repeat = async () => {
        const { value } = await run(world, sample, { queue })
        value.catch(() => {}).then(() => world.clock.setTimer(repeat, 2 * MINUTE))
      }
      await repeat()
      return ITEMS
    },
  },
  {
    page: 'docs/jobs.md',
    sign: 'reports.work(',
    async start(world, sample) {
      const { value } = await run(world, sample, { reports: world.openQueue('reports') }, 'path')
      return async () => expect(await value).toBe('/reports/2027-01.pdf')
    },
  },
  {
    page: 'docs/jobs.md',
    sign: 'queue.subscribe(',
    async start(world, sample) {
      const badge = {}
      const { queue } = await withQueue(world, sample, 'queue', ITEMS, { badge })
      queue.work((text, { id }) => world.send(text, id))
      await queue.push('for another day', '+1 week')
      return () => expect(badge.textContent).toBe('1')
    },
  },
  {
    page: 'docs/jobs.md',
    sign: 'defineJobs({',
    hasUser: true,
    async start(world, sample) {
      const { value } = await run(world, sample)
      const mail = world.queues.at(-1)
      // It ends by pushing an invoice, which is another program's to take.
      value.then(() => mail.clear()).catch(() => {})
      return ['ada@example.com']
    },
  },
]

/** These handle no job, so a bad day cannot touch them. */
const WITHOUT_JOBS = ['new SharedWorker(', 'storageStatus()']

/** Each starts the recipe at some point in its trouble, and ends the trouble. */
const DAYS = {
  async 'a hidden tab'(world, start) {
    Object.assign(world, { isHidden: true, latencyMs: 200_000 })
    await start()
  },
  async 'a day offline'(world, start) {
    world.setOnline(false)
    await start()
    await world.clock.advance('1 day')
    world.setOnline(true)
  },
  async 'a slow link'(world, start) {
    world.latencyMs = 5 * MINUTE
    await start()
  },
  async 'a lost reply'(world, start) {
    world.losesReplies = true
    await start()
    await world.clock.advance('10m')
    world.losesReplies = false
  },
  async 'a wrong clock'(world, start) {
    const { clock } = world
    clock.set(clock.now() + YEAR)
    world.setOnline(false)
    await start()
    await clock.advance('1s')
    clock.set(clock.now() - YEAR)
    world.setOnline(true)
  },
}

function sampleOf({ page, sign }) {
  const matching = samplesOf(page).filter(({ code }) => code.includes(sign))
  expect(matching).toHaveLength(1)
  return matching[0]
}

describe.each(RECIPES)('$page, $sign', (recipe) => {
  test.each(Object.keys(DAYS))('lives through %s', async (day) => {
    const world = makeWorld(recipe)
    let expected: unknown
    await DAYS[day](world, async () => {
      expected = await recipe.start(world, sampleOf(recipe))
      await world.clock.advance(0)
    })
    // A server hears nothing of its target's return, and waits out its backoff.
    await world.clock.advance(recipe.isServer ? '61m' : '30m')
    if (typeof expected === 'function') return expected()
    const texts = world.applied.map(({ text }) => text)
    // Each job's backoff is its own, so the jobs of no group may pass each other there.
    expect(recipe.isServer ? texts.sort() : texts).toEqual(
      recipe.isServer ? expected.toSorted() : expected,
    )
    expect(await world.queues[0].stats()).toMatchObject({ outstanding: 0 })
  })

  if (!recipe.hasUser) return
  test('lives through a change of user', async () => {
    const world = makeWorld(recipe)
    const sentBy = (user) => world.applied.filter((it) => it.user === user).map(({ text }) => text)
    world.setOnline(false)
    const expected = await recipe.start(world, sampleOf(recipe))
    await world.clock.advance('1m')
    // Ann's tab stays open, and Bob signs in from another.
    world.user = 'bob'
    world.setOnline(true)
    await recipe.start(world, sampleOf(recipe))
    await world.clock.advance('8h')
    expect([sentBy('ann'), sentBy('bob')]).toEqual([[], expected])
    world.user = 'ann'
    await world.clock.advance('61m')
    expect([sentBy('ann').sort(), sentBy('bob')]).toEqual([expected.toSorted(), expected])
  })
})

test.each(['README.md', 'docs/browser.md', 'docs/jobs.md'])(
  'no recipe of %s is left out',
  (page) => {
    const signs = RECIPES.filter((it) => it.page === page).map(({ sign }) => sign)
    const isKnown = ({ code }) => [...signs, ...WITHOUT_JOBS].some((sign) => code.includes(sign))
    expect(samplesOf(page).filter((sample) => !isKnown(sample))).toEqual([])
  },
)
