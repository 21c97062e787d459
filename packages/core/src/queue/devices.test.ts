// A consumer in a page that is hidden, busy, frozen or offline, on a clock that the test moves.
import { afterEach, describe, expect, test, vi } from 'vitest'
import { Engine } from '../engine/engine.ts'
import { QueueError } from '../errors.ts'
import { checkResponse } from '../index.ts'
import { encodeValue } from '../items/encode.ts'
import { ManualClock, MemoryStore } from '../memory.ts'
import { PROTOCOL_VERSION } from '../protocol/messages.ts'
import { createQueue } from './create.ts'
import { directTransport } from './direct-transport.ts'

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000]
const noAnswer = () => new TypeError('Failed to fetch')

afterEach(() => vi.unstubAllGlobals())

/**
 * `q` is in the page, and `other` is a consumer elsewhere. The engine runs whatever the page does.
 * A remote one cannot see whether the page lives, and is out of reach while the page is offline.
 */
function setUp({ isRemote = false, ...options } = {}) {
  const clock = new ManualClock('2027-01-05T12:00Z')
  const window = new EventTarget()
  const document = Object.assign(new EventTarget(), { visibilityState: 'visible' })
  const navigator = { onLine: true }
  vi.stubGlobal('document', document)
  vi.stubGlobal('navigator', navigator)
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window))
  vi.stubGlobal('removeEventListener', window.removeEventListener.bind(window))

  let heldUp: (() => void)[] | undefined
  let isFrozen = false
  let isOpen = true
  const inPage = (task) => (heldUp ? void heldUp.push(task) : task())
  const toPage = (value) => new Promise((resolve) => inPage(() => resolve(value)))
  const pageClock = {
    now: () => clock.now(),
    setTimer(callback, delayMs) {
      const dueAt = clock.now() + delayMs
      const isThrottled = document.visibilityState === 'hidden'
      const at = isThrottled ? Math.ceil(dueAt / MINUTE) * MINUTE : dueAt
      let isCancelled = false
      // Timers come before messages when a page runs again, which is the worse order.
      const fire = () => void (isCancelled || callback())
      const cancel = clock.setTimer(
        () => void (heldUp ? heldUp.unshift(fire) : fire()),
        at - clock.now(),
      )
      return () => {
        isCancelled = true
        cancel()
      }
    },
  }
  const holders = { isAlive: () => isOpen && !isFrozen, isExcused: () => isFrozen }
  const store = new MemoryStore()
  const engine = new Engine({ store, clock, holders: isRemote ? undefined : holders })
  const direct = directTransport(engine)
  const watches = new Set<AbortController>()
  const checkLine = () => {
    if (isRemote && !navigator.onLine) throw new QueueError('UNAVAILABLE', 'No route.')
  }
  const transport = {
    ...direct,
    kind: 'websocket',
    lossless: false,
    async send(batch) {
      checkLine()
      return toPage(await engine.execute(batch))
    },
    async watch(level, listener, signal) {
      checkLine()
      const watch = new AbortController()
      watches.add(watch)
      const hear = (notice) => toPage(notice).then(listener)
      await engine.watch(level, hear, AbortSignal.any([signal, watch.signal]))
    },
  }
  const errors = []
  const onError = (error) => errors.push(error)
  const q = createQueue('jobs', { clock: pageClock, onError, ...options }, () => transport)
  const other = createQueue('jobs', { clock, onError() {} }, () => direct)

  const setVisibility = async (state) => {
    document.visibilityState = state
    document.dispatchEvent(new Event('visibilitychange'))
    await clock.advance(0)
  }
  const page = {
    hide: () => setVisibility('hidden'),
    show: () => setVisibility('visible'),
    /** Nothing runs in it, as while a handler keeps its thread. */
    block() {
      heldUp = []
    },
    async unblock() {
      const tasks = heldUp
      heldUp = undefined
      for (const task of tasks) task()
      await clock.advance(0)
    },
    /** iOS suspends a page with no event but that of hiding it. */
    async freeze({ isAnnounced = true } = {}) {
      await page.hide()
      if (isAnnounced) document.dispatchEvent(new Event('freeze'))
      isFrozen = isAnnounced
      page.block()
    },
    async thaw() {
      isFrozen = false
      document.visibilityState = 'visible'
      await page.unblock()
      await page.show()
    },
    end() {
      isOpen = false
      page.block()
    },
    async setOnline(isOnline) {
      navigator.onLine = isOnline
      if (isRemote && !isOnline) for (const watch of watches) watch.abort()
      window.dispatchEvent(new Event(isOnline ? 'online' : 'offline'))
      await clock.advance(0)
    },
  }

  /** Starts a consumer whose handlers end when the test says so. */
  const hold = async (workOptions = {}) => {
    const runs = []
    const handler = (_, job) =>
      new Promise((resolve, reject) => runs.push({ job, resolve, reject }))
    const consumer = q.work(handler, { concurrency: 2, ...workOptions })
    await clock.advance(0)
    return { runs, consumer }
  }
  const push = async (item, pushOptions) => {
    const pushed = q.push(item, pushOptions)
    await clock.advance(0)
    return pushed
  }
  return { clock, q, other, page, navigator, errors, hold, push }
}

describe.each([
  ['a local queue', false],
  ['a remote queue', true],
])('on %s', (_, isRemote) => {
  test('a hidden page keeps its lease, though its timers run once a minute', async () => {
    const { clock, other, page, errors, hold, push } = setUp({ isRemote, maxAttempts: 1 })
    await page.hide()
    const id = await push('upload')
    const { runs } = await hold()
    other.work(() => 'stolen')
    await clock.advance('20m')
    expect([runs.length, runs[0].job.signal.aborted, errors]).toEqual([1, false, []])
    runs[0].resolve('sent')
    expect(await other.result(id)).toBe('sent')
  })

  test.each([
    ['frozen', true],
    ['suspended with no event', false],
  ])('a page that is %s for an hour goes on with its job', async (_, isAnnounced) => {
    const { clock, other, page, errors, hold, push } = setUp({ isRemote, maxAttempts: 1 })
    const id = await push('upload')
    const { runs } = await hold({ timeout: '2m' })
    await page.freeze({ isAnnounced })
    await clock.advance('1h')
    expect(await other.get(id)).toMatchObject({ state: 'ready', failures: 0 })
    await page.thaw()
    await clock.advance('1m')
    expect([runs.length, runs[0].job.signal.aborted, errors]).toEqual([1, false, []])
    runs[0].resolve('sent')
    expect(await other.result(id)).toBe('sent')
  })

  test('another consumer gets the job of a frozen page, with no failure', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote, maxAttempts: 1 })
    const id = await push('upload')
    const { runs } = await hold()
    other.work((_, { attempt, failures }) => ({ attempt, failures }))
    await page.freeze()
    await clock.advance('31s')
    expect(await other.result(id, { wait: 0 })).toEqual({ attempt: 2, failures: 0 })
    await page.thaw()
    expect(runs[0].job.signal.reason.code).toBe('LEASE_LOST')
  })

  test('a job taken by a page that is already hidden is not blamed for its end', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote, maxAttempts: 1 })
    await page.hide()
    const id = await push('upload')
    await hold()
    page.end()
    await clock.advance('31s')
    expect(await other.get(id)).toMatchObject({ state: 'ready', failures: 0 })
  })

  test('a page that is shown again answers for its job', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote })
    const id = await push('upload')
    await hold()
    await page.hide()
    await page.show()
    page.end()
    await clock.advance('31s')
    expect(await other.get(id)).toMatchObject({ failures: 1, error: { name: 'LeaseExpired' } })
  })

  test('an error after a freeze costs no attempt, and the next one does', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote, maxAttempts: 1 })
    const id = await push('upload')
    const { runs } = await hold()
    await page.freeze()
    await clock.advance('1h')
    await page.thaw()
    runs[0].reject(new Error('The socket closed.'))
    await clock.advance(0)
    expect(runs[1].job.failures).toBe(0)
    runs[1].reject(new Error('The socket closed.'))
    await clock.advance(0)
    expect(await other.get(id)).toMatchObject({ state: 'failed' })
  })

  test('a handler that keeps the thread for four minutes runs once', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote })
    const id = await push('video')
    const { runs } = await hold()
    page.block()
    await clock.advance('4m')
    await page.unblock()
    expect(await other.get(id)).toMatchObject({ state: 'reserved', attempt: 1, failures: 0 })
    runs[0].resolve('encoded')
    expect([await other.result(id), runs.length]).toEqual(['encoded', 1])
  })

  test('a call whose reply waited out a freeze succeeds', async () => {
    const { clock, q, page } = setUp({ isRemote })
    const pushed = q.push('note').catch((error) => error)
    page.block()
    await clock.advance('1h')
    await page.unblock()
    await clock.advance('1s')
    expect(await pushed).toBeTypeOf('string')
  })
})

describe('a busy page', () => {
  test('keeps its job from others for ten leases, and is then taken to be stuck', async () => {
    const { clock, other, page, hold, push } = setUp()
    const id = await push('video')
    await hold()
    other.work((_, job) => job.error.name)
    page.block()
    await clock.advance(5 * MINUTE - SECOND)
    expect(await other.get(id)).toMatchObject({ state: 'reserved', attempt: 1 })
    await clock.advance('11s')
    expect(await other.result(id, { wait: 0 })).toBe('LeaseExpired')
  })

  test('uses an attempt if its handler then throws', async () => {
    const { clock, other, page, hold, push } = setUp({ maxAttempts: 1 })
    const id = await push('video')
    const { runs } = await hold()
    page.block()
    await clock.advance('2m')
    await page.unblock()
    runs[0].reject(new Error('Bad frame'))
    await clock.advance(0)
    expect(await other.get(id)).toMatchObject({ state: 'failed', attempt: 1 })
  })

  test('is not called stuck because the whole device slept', async () => {
    const { clock, other, page, hold, push } = setUp({ maxAttempts: 1 })
    const id = await push('video')
    await hold()
    page.block()
    await clock.advance('25s')
    clock.set(clock.now() + 8 * HOUR)
    await clock.advance('10s')
    expect(await other.get(id)).toMatchObject({ state: 'reserved', failures: 0 })
  })
})

test('a timeout still ends a handler that hangs after a freeze', async () => {
  const { clock, page, hold, push } = setUp()
  await push('upload')
  const { runs } = await hold({ timeout: '2m' })
  await page.freeze()
  await clock.advance('1h')
  await page.thaw()
  await clock.advance('2m')
  expect([runs[0].job.signal.reason.code, runs[1].job.failures]).toEqual(['TIMEOUT', 0])
})

describe('with no network', () => {
  test.each([undefined, 2])('an hour uses no attempt, with maxAttempts %s', async (maxAttempts) => {
    const { clock, q, other, page, navigator, errors, push } = setUp({ maxAttempts })
    await page.setOnline(false)
    const id = await push('upload')
    let tries = 0
    q.work(async (_, job) => {
      tries++
      if (!navigator.onLine) throw noAnswer()
      return checkResponse(new Response(), job).status
    })
    await clock.advance('1h')
    const held = { state: 'delayed', reason: 'offline', failures: 0 }
    expect([await other.get(id), errors]).toMatchObject([held, []])
    expect(tries).toBeLessThan(90)
    await page.setOnline(true)
    expect(await other.result(id, { wait: 0 })).toBe(200)
  })

  test("online, a request with no answer counts only against the job's own maxAttempts", async () => {
    const { clock, q, other, errors, push } = setUp()
    const ids = [await push('a', { maxAttempts: 3 }), await push('b')]
    q.work(() => Promise.reject(noAnswer()))
    await clock.advance('30m')
    expect(await other.get(ids[0])).toMatchObject({ state: 'failed', failures: 3 })
    expect(await other.get(ids[1])).toMatchObject({ reason: 'offline', failures: 0 })
    expect(errors[0].message).toBe('Failed to fetch')
  })

  test('held jobs go in push order, also from a page opened after the network came back', async () => {
    const { clock, q, page } = setUp()
    const items = [0, 1, 2, 3, 4, 5, 6, 7]
    await page.setOnline(false)
    void q.pushMany(items)
    const first = q.work(() => Promise.reject(noAnswer()))
    await clock.advance('10m')
    await first.stop()
    await clock.advance('30s')
    await page.setOnline(true)
    const sent = []
    q.work((item) => void sent.push(item))
    await clock.advance(0)
    expect(sent).toEqual(items)
  })

  test.each([
    ['the network came back', (page) => page.setOnline(false).then(() => page.setOnline(true))],
    ['the phone was locked for a moment', (page) => page.hide()],
  ])('a request that broke as %s goes again at once', async (_, disturb) => {
    const { clock, page, hold, push } = setUp({ maxAttempts: 1 })
    await push('upload')
    const { runs } = await hold()
    await disturb(page)
    runs[0].reject(noAnswer())
    await clock.advance(0)
    expect(runs.map(({ job }) => job.failures)).toEqual([0, 0])
  })

  test('work that ends out of reach of a remote queue is not done again', async () => {
    const { clock, other, page, hold, push } = setUp({ isRemote: true })
    const id = await push('print')
    const { runs } = await hold()
    await page.setOnline(false)
    runs[0].resolve('printed')
    await clock.advance('10m')
    await page.setOnline(true)
    await clock.advance('5s')
    expect([runs.length, await other.result(id, { wait: 0 })]).toEqual([1, 'printed'])
  })

  test('a consumer with a verdict that it cannot send still stops', async () => {
    const { clock, page, hold, push } = setUp({ isRemote: true })
    await push('print')
    const { runs, consumer } = await hold()
    await page.setOnline(false)
    runs[0].resolve()
    await clock.advance('1m')
    const stopped = vi.fn()
    void consumer.stop().then(stopped)
    await clock.advance('10s')
    expect(stopped).toHaveBeenCalled()
  })

  test("a remote queue's consumer takes jobs the moment that the network is back", async () => {
    const { clock, other, page, hold } = setUp({ isRemote: true })
    const { runs } = await hold()
    await page.setOnline(false)
    await other.push('print')
    await clock.advance('1m')
    await page.setOnline(true)
    expect(runs).toHaveLength(1)
  })

  const circle = new Error('round')
  circle.cause = circle
  const hostile = new Proxy({}, { get: () => JSON.parse('') })
  test.each([
    [true, true, new TypeError('Load failed')],
    [true, true, new Error('Upload', { cause: new TypeError('Error in input stream') })],
    [true, true, Object.assign(new Error('Network Error'), { code: 'ERR_NETWORK' })],
    [false, true, { message: 'TypeError: Failed to fetch', code: '' }],
    [false, true, new DOMException('signal timed out', 'TimeoutError')],
    [true, false, new DOMException('signal timed out', 'TimeoutError')],
    [true, false, new Error('Failed to fetch the user: 500')],
    [false, false, new Error('Network response was not ok')],
    [false, false, new Error('Upload failed: the file is empty')],
    [false, false, new TypeError('file.slice is not a function')],
    [false, false, circle],
    [false, false, undefined],
    [false, false, () => hostile],
  ])('online: %s, held: %s, for error %#', async (isOnline, isHeld, error) => {
    const { clock, q, other, page, push } = setUp()
    await page.setOnline(isOnline)
    const id = await push('upload')
    q.work(() => Promise.reject(typeof error === 'function' ? error() : error))
    await clock.advance(0)
    expect(await other.get(id)).toMatchObject({ state: 'delayed', failures: isHeld ? 0 : 1 })
  })
})

test('a job that keeps crashing its consumer comes back at once, and then backs off', async () => {
  const clock = new ManualClock()
  const engine = new Engine({ store: new MemoryStore(), clock })
  const q = createQueue('jobs', { clock }, () => directTransport(engine))
  await q.push('poison', { backoff: { initial: '1m', jitter: 0 } })
  const pauses = []
  for (let crash = 0; crash < 4; crash++) {
    const { job } = await q.reserve()
    await clock.advance('30s')
    const pauseMs = Math.max(0, (await q.get(job.id)).eta - clock.now())
    pauses.push(pauseMs / MINUTE)
    await clock.advance(pauseMs)
  }
  expect(pauses).toEqual([0, 2, 4, 8])
})

test('a server whose alarm is late still asks the holder before it ends a lease', async () => {
  const clock = new ManualClock()
  const store = new MemoryStore()
  // Each call finds the server asleep, and starts an engine.
  const call = async (...operations) => {
    const engine = new Engine({ store, clock, onOutlook() {} })
    return (await engine.execute({ protocol: PROTOCOL_VERSION, operations })).outcomes.at(-1).value
  }
  const { jobs } = await call(
    { op: 'push', items: [encodeValue('upload', 'item')] },
    { op: 'reserve', count: 1, renews: true },
  )
  const get = () => call({ op: 'get', job: jobs[0].id })
  await clock.advance('1m')
  expect(await get()).toMatchObject({ jobs: [{ state: 'reserved', failures: 0 }] })
  await clock.advance('10s')
  expect(await get()).toMatchObject({ jobs: [{ state: 'ready', failures: 1 }] })
})
