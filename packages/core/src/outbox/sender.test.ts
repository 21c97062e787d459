import { afterEach, expect, test, vi } from 'vitest'
import { setUp, startApi, until } from '../../../../e2e/outbox/rig.ts'
import { outbox } from './outbox.ts'

const MINUTE = 60_000
const groups = (count) => Array.from({ length: count }, (_, at) => ({ group: `g${at}` }))
const slowDown = (status, seconds) => ({ status, headers: { 'retry-after': `${seconds}` } })

/** Gives the outbox a page's events. */
function fakePage() {
  const page = new EventTarget()
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
  return () => page.dispatchEvent(new Event('online'))
}
afterEach(() => vi.unstubAllGlobals())

test('a request outlasts a 500 and a hang', async () => {
  const { api, clock, queue, box, send, settled, seen } = await setUp()
  api.script.push(500, 'hang')
  const { id, response } = await send('/')
  await settled()
  await clock.advance(1000)
  await seen(2)
  await clock.advance(MINUTE - 1000)
  expect((await queue.get(id)).state).toBe('reserved')
  await clock.advance(1000)
  await until(async () => expect((await box.status()).held.reason).toContain('over 60000 ms'))
  await clock.advance(2000)
  expect((await response()).status).toBe(200)
  expect(api.seen).toHaveLength(3)
  expect(await queue.count()).toBe(0)
})

test('a large upload is given longer', async () => {
  const { api, clock, queue, send, seen } = await setUp()
  api.script.push('hang')
  const { id } = await send('/', { body: new Uint8Array(2 ** 20) })
  await seen(1)
  await clock.advance(2 * MINUTE)
  expect(await queue.get(id)).toMatchObject({ state: 'reserved', attempt: 1 })
})

test('an hour of 503s uses no attempts, and only the first in line is tried', async () => {
  const { api, queue, box, send, pass } = await setUp()
  api.answer = () => 503
  const { id } = await send('/0')
  for (const at of [1, 2, 3]) await send(`/${at}`)
  await pass(60 * MINUTE)
  expect(new Set(api.paths)).toEqual(new Set(['/0']))
  expect(api.seen.length).toBeGreaterThan(60)
  expect(api.seen.length).toBeLessThan(90)
  const { failures, eta } = await queue.get(id)
  expect(failures).toBe(0)
  const reason = 'The server answered 503 Service Unavailable.'
  const held = { cause: 'server', reason, retryAt: eta }
  expect(await box.status()).toEqual({ pending: 4, failed: 0, held })

  api.answer = () => 200
  await pass(MINUTE)
  expect(api.paths.slice(-4)).toEqual(['/0', '/1', '/2', '/3'])
  expect(await box.status()).toEqual({ pending: 0, failed: 0 })
})

test('a request pushed while an earlier one is failing stays behind it', async () => {
  const { api, send, pass, seen } = await setUp()
  const first = new Promise((resolve) => api.script.push(resolve))
  await send('/a')
  await seen(1)
  await send('/b')
  await first.then((held) => held.writeHead(500).end())
  await pass(1000)
  expect(api.paths).toEqual(['/a', '/a', '/b'])
})

test('a group waits out its own backoff while others go on', async () => {
  const { api, send, pass, settled } = await setUp()
  api.script.push(503)
  await send('/create', { group: 'a', backoff: '5 seconds' })
  await settled()
  await send('/update', { group: 'a' })
  await send('/other', { group: 'b' })
  await pass(4999)
  expect(api.paths).toEqual(['/create', '/other'])
  await pass(1)
  expect(api.paths).toEqual(['/create', '/other', '/create', '/update'])
})

test('a refusal is kept, and blocks only an explicit group', async () => {
  const { api, queue, box, send, settled } = await setUp()
  api.answer = ({ path }) => (path === '/bad' ? { status: 422, body: 'No title' } : 200)
  const bad = await send('/bad')
  await send('/next')
  await send('/bad', { group: 'a' })
  await send('/blocked', { group: 'a' })
  await settled()
  expect(api.paths.sort()).toEqual(['/bad', '/bad', '/next'])
  expect(await box.status()).toEqual({ pending: 1, failed: 2 })
  expect((await queue.get(bad.id)).error.message).toMatch(/422.*No title/)
  await expect(bad.response()).rejects.toMatchObject({ code: 'JOB_FAILED' })
})

test('requests that wait for one behind a refusal let the rest of their line go on', async () => {
  const { api, queue, send, pass } = await setUp()
  api.script.push(422)
  const bad = await send('/bad', { group: 'a' })
  const parent = await send('/parent', { group: 'a' })
  const child = await send('/child', { after: [parent.id] })
  await send('/1')
  await send('/grandchild', { after: [child.id] })
  await send('/sibling', { after: [parent.id] })
  await send('/2')
  await pass(MINUTE)
  await until(() => expect(api.paths).toEqual(['/bad', '/1', '/2']))
  await pass(MINUTE)
  await send('/3')
  await pass(MINUTE)
  await until(() => expect(api.paths.at(-1)).toBe('/3'))

  await queue.retry(bad.id)
  await pass(MINUTE)
  expect(api.paths.slice(4)).toEqual(['/bad', '/parent', '/child', '/grandchild', '/sibling'])
})

test('a request that waits for a group which is only held keeps its place', async () => {
  const { api, send, pass } = await setUp()
  api.script.push(422, slowDown(503, 30))
  const options = { group: 'a', groupFailure: 'continue' } as const
  await send('/bad', options)
  await send('/held', options)
  const parent = await send('/parent', options)
  await send('/child', { after: [parent.id] })
  await send('/next')
  await pass(MINUTE)
  expect(api.paths).toEqual(['/bad', '/held', '/held', '/parent', '/child', '/next'])
})

test('a redirect to a sign-in page is not taken for success', async () => {
  const { api, send } = await setUp()
  api.answer = ({ path }) => (path === '/' ? { status: 302, headers: { location: '/to' } } : 200)
  await expect((await send('/')).response()).rejects.toThrow('redirected')
  expect((await (await send('/', { redirect: 'follow' })).response()).status).toBe(200)
})

test('a server that is down gets a probe now and then, however many groups wait', async () => {
  const { api, queue, box, send, pass } = await setUp()
  const other = await startApi()
  api.answer = () => 'drop'
  await Promise.all(groups(40).map((init) => send('/', init)))
  await pass(5 * MINUTE)
  expect(api.seen.length).toBeLessThan(25)
  expect((await box.status()).held.cause).toBe('offline')
  expect((await (await box.send(other.url, { group: 'x' })).response()).status).toBe(200)

  api.answer = () => 200
  api.seen.length = 0
  await box.retryNow()
  await until(async () => expect(await queue.count()).toBe(0))
  expect(api.seen).toHaveLength(40)
})

test('a few requests that always get a 500 do not starve the rest', async () => {
  const { api, queue, send, pass } = await setUp()
  api.answer = ({ path }) => (path === '/poison' ? 500 : 200)
  await Promise.all(groups(3).map((init) => send('/poison', init)))
  await pass(10 * MINUTE)
  await send('/good')
  await pass(15 * MINUTE)
  expect(api.paths).toContain('/good')
  expect(await queue.count()).toBe(3)
})

test('"retry now" works when another tab, which knows of the outage, takes the request', async () => {
  const { api, queue, send, pass } = await setUp()
  api.answer = () => slowDown(503, 600)
  await Promise.all(groups(5).map((init) => send('/', init)))
  await pass(MINUTE)
  const otherTab = outbox(queue)
  await otherTab.stop()
  api.answer = () => 200
  await otherTab.retryNow()
  await until(async () => expect(await queue.count()).toBe(0))
})

test('Retry-After outlasts a reconnect and a start-up, and a 429 holds every group', async () => {
  const reconnect = fakePage()
  const { api, queue, send, pass, settled } = await setUp()
  api.script.push(slowDown(429, 120))
  await send('/a', { group: 'a' })
  await settled()
  await send('/b', { group: 'b' })
  await settled()
  reconnect()
  await outbox(queue, { untilEmpty: true }).done
  await pass(119_999)
  expect(api.seen).toHaveLength(1)
  await pass(1)
  await until(async () => expect(await queue.count()).toBe(0))
})

test('a reconnect or a start-up ends a backoff, but not a delay', async () => {
  const reconnect = fakePage()
  const { api, queue, box, send, settled, seen } = await setUp()
  api.script.push('drop', 'drop')
  await send('/later', { delay: '1 hour' })
  await send('/now')
  await settled()
  reconnect()
  await seen(2)
  await settled()
  await box.stop()
  await outbox(queue, { untilEmpty: true }).done
  expect(api.paths).toEqual(['/now', '/now', '/now'])
  expect(await box.status()).toEqual({ pending: 1, failed: 0 })
})

test('a wake-up during an attempt that then fails is not lost', async () => {
  const { api, box, send, seen } = await setUp()
  const first = new Promise((resolve) => api.script.push(resolve))
  const { response } = await send('/')
  await seen(1)
  await box.retryNow()
  await first.then((held) => held.destroy())
  expect((await response()).status).toBe(200)
})

test('a request outlives any number of holders that die', async () => {
  const { clock, queue, box, send } = await setUp()
  await box.stop()
  const { response } = await send('/')
  for (let deaths = 0; deaths < 30; deaths++) {
    expect(await queue.reserve({ lease: 1000 })).toBeDefined()
    await clock.advance(MINUTE + 1000)
  }
  outbox(queue)
  expect((await response()).status).toBe(200)
})

test('cancelling aborts the fetch, and closing the queue ends the outbox', async () => {
  const { api, queue, box, send, seen, errors } = await setUp()
  const closed = new Promise((resolve) => api.script.push((held) => held.on('close', resolve)))
  const { id } = await send('/')
  await seen(1)
  await queue.cancel(id)
  await closed
  await queue.close()
  await box.done
  expect(errors).toEqual([])
})

test('subscribers hear why work is held', async () => {
  const { api, queue, box, send } = await setUp()
  const heard = []
  box.subscribe((status) => heard.push(status))
  await until(() => expect(heard).toEqual([{ pending: 0, failed: 0 }]))
  api.script.push(503)
  await send('/')
  await until(() => expect(heard.at(-1).held.cause).toBe('server'))
  await queue.pause({ reason: 'On mobile data' })
  await until(() => expect(heard.at(-1).held).toEqual({ cause: 'app', reason: 'On mobile data' }))
  await queue.resume()
  await box.retryNow()
  await until(() => expect(heard.at(-1)).toEqual({ pending: 0, failed: 0 }))
})
