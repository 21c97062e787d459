// Runs the recipes of docs/offline.md, as they are written there, through a bad day.
import { fileURLToPath } from 'node:url'
import * as dueq from 'dueq'
import { ManualClock, MemoryStore } from 'dueq/memory'
import { transform } from 'esbuild'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { readPage } from '../../../../scripts/docs/page.mjs'

const MINUTE = 60_000
const YEAR = 365 * 24 * 60 * MINUTE
const { samples } = readPage(fileURLToPath(new URL('../../../../docs/offline.md', import.meta.url)))
const AsyncFunction = (async () => {}).constructor

afterEach(() => vi.unstubAllGlobals())

/** A device with cookies, and a server that honours Idempotency-Key as the IETF's draft says. */
function makeWorld() {
  const clock = new ManualClock('2027-01-04T09:00:00Z')
  const page = new EventTarget()
  const world = {
    clock,
    user: 'ann',
    isOnline: true,
    isHidden: false,
    losesReplies: false,
    latencyMs: 10,
    applied: [],
    errors: [],
    onUserChange: () => {},
    setOnline(isOnline) {
      world.isOnline = isOnline
      if (isOnline) page.dispatchEvent(new Event('online'))
    },
    signIn(user) {
      world.user = user
      world.onUserChange()
      page.dispatchEvent(new Event('focus'))
    },
  }
  const wait = (ms) => new Promise((resolve) => clock.setTimer(resolve, ms))
  const answers = new Map()
  const fetch = async (input, init) => {
    const request = new Request(input, init)
    const { method, headers } = request
    const cookie = init.credentials === 'omit' ? 'nobody' : world.user
    const user = headers.get('authorization')?.replace('Bearer ', '') ?? cookie
    if (!world.isOnline) throw new TypeError('Failed to fetch')
    const body = await request.text()
    await wait(world.latencyMs)
    init.signal.throwIfAborted()
    const key = `${user} ${headers.get('idempotency-key')}`
    if (answers.has(key)) return new Response('{"id":"7"}', { status: answers.get(key) })
    world.applied.push(`${user} ${method} ${new URL(request.url).pathname} ${body}`.trim())
    if (!world.losesReplies) {
      answers.set(key, 201)
      return new Response('{"id":"7"}', { status: 201 })
    }
    answers.set(key, 409)
    clock.setTimer(() => answers.set(key, 201), 20_000)
    throw new TypeError('Failed to fetch')
  }
  vi.stubGlobal('fetch', fetch)
  vi.stubGlobal('location', { href: 'https://app.example/' })
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
  vi.stubGlobal('removeEventListener', page.removeEventListener.bind(page))
  vi.stubGlobal('navigator', {
    get onLine() {
      return world.isOnline
    },
  })
  // A hidden tab's timers fire once a minute.
  const setTimer = (callback, ms) =>
    clock.setTimer(callback, world.isHidden && ms > 0 ? Math.ceil(ms / MINUTE) * MINUTE : ms)
  const onError = (error) => world.errors.push(error)
  const tabClock = { now: () => clock.now(), setTimer }
  world.queue = dueq.openQueue('requests', { store: new MemoryStore(), clock: tabClock, onError })
  onTestFinished(() => world.queue.close())
  return world
}

/** Starts the one sample that holds `sign`, with `declared` as what it declares. */
async function runSample(world, sign, declared) {
  const matching = samples.filter(({ code }) => code.includes(sign))
  expect(matching).toHaveLength(1)
  const { code } = await transform(matching[0].code.replace(/^import .*$/gm, ''), { loader: 'ts' })
  const outbox = (...given) => {
    world.box = dueq.outbox(...given)
    return world.box
  }
  const scope = {
    ...dueq,
    outbox,
    openQueue: () => world.queue,
    userId: () => world.user,
    ...declared,
  }
  const running = new AsyncFunction(...Object.keys(scope), code)(...Object.values(scope))
  running.catch((error) => world.errors.push(error))
  await world.clock.advance(0)
}

const plainBox = (world) => {
  world.box = dueq.outbox(world.queue, { owner: () => world.user })
  return world.box
}
const post = (box, text) => box.send('/api/notes', { method: 'POST', body: text })

/** Each starts a recipe, and returns a check of how it has ended. */
const RECIPES = {
  async 'the first'(world) {
    await runSample(world, 'const created = ')
    return () => expect(world.applied).toEqual(['ann POST /api/notes {"text":"Milk"}'])
  },
  async checkResponse(world) {
    await runSample(world, 'checkResponse(', { hooks: world.queue })
    await world.queue.push({ url: 'https://app.example/hook' })
    return () => expect(world.applied).toEqual(['nobody POST /hook'])
  },
  async 'the badge'(world) {
    const badge = {}
    await runSample(world, 'badge.', { box: plainBox(world), badge })
    await post(world.box, 'a')
    return () => expect(badge.textContent).toBe('0 unsent, 0 refused. ')
  },
  async credentials(world) {
    const auth = {
      userId: async () => world.user,
      token: async ({ refresh }) => {
        if (refresh && !world.isOnline) throw new TypeError('Failed to fetch')
        return world.user
      },
      onChange: (listener) => {
        world.onUserChange = listener
      },
    }
    await runSample(world, 'auth.token(', { auth })
    for (const text of ['a', 'b', 'c']) await post(world.box, text)
    return () =>
      expect(world.applied).toEqual(['a', 'b', 'c'].map((it) => `ann POST /api/notes ${it}`))
  },
  async 'create, then update'(world) {
    const saved = new Map()
    await runSample(world, 'saveServerId(', {
      saveServerId: (local, id) => void saved.set(local, id),
    })
    return () => {
      expect(world.applied).toEqual([
        'ann POST /api/notes {}',
        'ann PUT /api/notes/7 {"text":"Milk"}',
      ])
      expect([...saved]).toEqual([['local-1', '7']])
    }
  },
  async autosave(world) {
    const editor = Object.assign(new EventTarget(), { value: '' })
    const submit = new EventTarget()
    await runSample(world, 'maxDelay', { box: plainBox(world), editor, submit })
    for (const letter of 'Milk') {
      editor.value += letter
      editor.dispatchEvent(new Event('input'))
      await world.clock.advance(100)
    }
    submit.dispatchEvent(new Event('click'))
    await world.clock.advance(0)
    return () =>
      expect(world.applied).toEqual(['ann PUT /api/draft Milk', 'ann POST /api/draft/submit'])
  },
}

/** Each sets trouble going, and returns the rest of its day. */
const TROUBLES = {
  'a hidden tab': (world) => {
    Object.assign(world, { isHidden: true, latencyMs: 200_000 })
  },
  'a day offline': (world) => {
    world.setOnline(false)
    return async () => {
      await world.clock.advance('1 day')
      world.setOnline(true)
      await world.clock.advance('5 seconds')
      expect(await world.queue.count()).toBe(0)
    }
  },
  'a slow link': (world) => {
    world.latencyMs = 150_000
  },
  'lost replies': (world) => {
    world.losesReplies = true
  },
  'a change of user': (world) => {
    world.setOnline(false)
    return async () => {
      world.signIn('bob')
      world.setOnline(true)
      await world.clock.advance('1 hour')
      if (world.box) expect(await world.box.status()).toEqual({ pending: 0, failed: 0 })
      world.signIn('ann')
    }
  },
  'a clock that is a year fast': (world) => {
    world.clock.set(world.clock.now() + YEAR)
    world.setOnline(false)
    return async () => {
      await world.clock.advance(500)
      world.clock.set(world.clock.now() - YEAR)
      world.isOnline = true
    }
  },
  'all of these': (world) => {
    world.clock.set(world.clock.now() + YEAR)
    Object.assign(world, { isHidden: true, latencyMs: 100_000, losesReplies: true })
    world.setOnline(false)
    return async () => {
      world.signIn('bob')
      await world.clock.advance('1 day')
      world.clock.set(world.clock.now() - YEAR)
      world.setOnline(true)
      await world.clock.advance('1 hour')
      world.signIn('ann')
    }
  },
}

describe.each(Object.keys(RECIPES))('the recipe for %s', (recipe) => {
  test.each(Object.keys(TROUBLES))('lives through %s', async (trouble) => {
    const world = makeWorld()
    const restOfDay = TROUBLES[trouble](world)
    const check = await RECIPES[recipe](world)
    await restOfDay?.()
    await world.clock.advance('1 hour')
    check()
    expect(await world.queue.stats()).toMatchObject({ outstanding: 0, totals: { failed: 0 } })
    expect(world.errors.filter(({ name }) => name === 'QueueError')).toEqual([])
  })
})

test('autosave saves while the typing goes on', async () => {
  const world = makeWorld()
  const editor = Object.assign(new EventTarget(), { value: '' })
  await runSample(world, 'maxDelay', { box: plainBox(world), editor, submit: new EventTarget() })
  for (let second = 1; second <= 600; second++) {
    editor.value = `${second}`
    editor.dispatchEvent(new Event('input'))
    await world.clock.advance('1 second')
    const saved = Number(world.applied.at(-1)?.split(' ').at(-1) ?? 0)
    expect(second - saved).toBeLessThanOrEqual(12)
  }
  expect(world.applied.length).toBeLessThan(70)
})

test('every recipe for a page is here', () => {
  const forPages = samples.filter(({ code }) => !code.includes('drainOnSync('))
  expect(forPages).toHaveLength(Object.keys(RECIPES).length)
})
