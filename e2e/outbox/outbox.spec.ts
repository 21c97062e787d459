import type { ServerResponse } from 'node:http'
import { type BrowserContext, expect } from '@playwright/test'
import { startServer } from '../support/server.ts'
import { drained, eventually, heldFor, post, statusOf, test } from './fixture.ts'

/** So long that only a wake-up can explain a second attempt. */
const NO_RETRY = 'backoff=1h'
const HOUR_MS = 60 * 60_000
const START = Date.parse('2027-01-04T09:00:00Z')

/** It does not reach a SharedWorker, so pages that use it run the engine `inTab`. */
async function stopClock({ clock }: BrowserContext): Promise<void> {
  await clock.install({ time: START - HOUR_MS })
  await clock.pauseAt(START)
}

test('create then update survives an hour of 503s, a reload mid-request and a change of user @long', async ({
  api,
  context,
  open,
}) => {
  await stopClock(context)
  const page = await open('inTab')
  const signIn = (user: string) =>
    page.evaluate((user) => {
      localStorage.user = user
      return box.retryNow()
    }, user)

  api.answer = () => 503
  const create = await post(page, '/api/notes', { json: { text: 'draft' }, meta: 'create' })
  const update = { method: 'PUT', json: { text: 'final' }, meta: 'update', after: [create] }
  await post(page, '/api/notes', update)
  for (let now = START; now < START + HOUR_MS; ) {
    const retryAt = await page.evaluate(
      (now) =>
        new Promise<number>((resolve) => {
          const stop = box.subscribe(({ held: { retryAt = 0 } = {} }) => {
            if (retryAt <= now) return
            stop()
            resolve(retryAt)
          })
        }),
      now,
    )
    await context.clock.fastForward(retryAt - now)
    now = retryAt
  }
  await heldFor(page, 'server')
  expect(await page.evaluate((id) => queue.get(id), create)).toMatchObject({ failures: 0 })
  const attempts = api.seen.length
  expect(attempts).toBeGreaterThan(60)
  expect(attempts).toBeLessThan(90)

  // The server makes the note, but the page reloads, for someone else, before it answers.
  api.answer = () => 'hang'
  await page.evaluate(() => box.retryNow())
  await eventually(() => api.seen).toHaveLength(attempts + 1)
  await page.evaluate(() => localStorage.setItem('user', 'bob'))
  api.answer = ({ path }) => (path === '/api/notes' ? { status: 201, body: '{"id":7}' } : 200)
  await page.reload()
  await post(page, '/api/b')
  await drained(page)
  expect(await page.evaluate(() => queue.count())).toBe(2)
  await signIn('ann')
  await drained(page)

  expect(
    api.seen.slice(attempts).map((it) => `${it.headers.authorization} ${it.path} ${it.body}`),
  ).toEqual([
    'ann first /api/notes {"text":"draft"}',
    'bob first /api/b ',
    'ann first /api/notes {"text":"draft"}',
    'ann first /api/notes/7 {"text":"final"}',
  ])
  const creates = api.seen.filter(({ path }) => path === '/api/notes')
  expect(new Set(creates.map(({ key }) => key)).size).toBe(1)
  const saved = await page.evaluate(() => ({ ...localStorage }))
  expect(saved).toMatchObject({ 'saved create': '201', 'saved update': '200' })
})

test('three tabs come online, and the request is sent once', async ({ api, context, open }) => {
  const tabs = [await open(NO_RETRY), await open(NO_RETRY), await open(NO_RETRY)] as const
  await context.setOffline(true)
  const id = await post(tabs[0], '/api/a')
  for (const tab of tabs) await heldFor(tab, 'offline')
  api.answer = () => ({ status: 200, body: 'thanks' })
  await context.setOffline(false)
  for (const tab of tabs) {
    expect(await tab.evaluate(async (id) => (await box.response(id)).text(), id)).toBe('thanks')
  }
  expect(api.paths).toEqual(['/api/a'])
})

test('start-up, going online and "retry now" together send once', async ({
  api,
  context,
  open,
}) => {
  const first = await open(NO_RETRY)
  await context.setOffline(true)
  await post(first, '/api/a')
  await heldFor(first, 'offline')
  await first.close()
  await context.setOffline(false)
  await context.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => {
      dispatchEvent(new Event('online'))
      void box.retryNow()
    }),
  )
  await drained(await open(NO_RETRY))
  expect(api.paths).toEqual(['/api/a'])
})

test('after a reload while offline, it drains on reconnect with no further push', async ({
  api,
  context,
  open,
}) => {
  // The page itself must still load, so only the API is cut off at first.
  await context.route('**/api/*', (route) => route.abort('internetdisconnected'))
  const page = await open(NO_RETRY)
  const id = await post(page, '/api/a')
  await heldFor(page, 'offline')
  await page.reload()
  const job = () => page.evaluate((id) => queue.get(id), id)
  await eventually(job).toMatchObject({ state: 'delayed', attempt: expect.not.closeTo(1) })
  await context.setOffline(true)
  await context.unrouteAll()
  await context.setOffline(false)
  await drained(page)
  expect(api.paths).toEqual(['/api/a'])
})

test('a request is kept through a 500 and a timeout', async ({ api, context, open }) => {
  await stopClock(context)
  const page = await open('inTab&backoff=0s&timeout=5s')
  api.script.push(500, 'hang')
  await post(page, '/api/a')
  await eventually(() => api.seen).toHaveLength(2)
  expect(await statusOf(page)).toMatchObject({ pending: 1 })
  await context.clock.fastForward(5000)
  await drained(page)
  expect(api.seen).toHaveLength(3)
})

test('a form with a photo is the same on every attempt', async ({ api, open }) => {
  const page = await open('backoff=10ms')
  api.script.push('drop', 'drop', { status: 200, body: 'x'.repeat(100_000) })
  const error = await page.evaluate(async () => {
    const body = new FormData()
    const bytes = Uint8Array.from({ length: 300_000 }, (_, at) => at % 251)
    body.set('photo', new File([bytes], 'photo.jpg', { type: 'image/jpeg' }))
    const { response } = await box.send('/api/a', { method: 'POST', body })
    return (await response()).text().catch(({ code }) => code)
  })
  expect(error).toBe('TOO_LARGE')
  const [first, ...others] = api.seen
  expect(others).toEqual([first, first])
  const headers = { 'content-type': `${first?.headers['content-type']}` }
  const photo = (await new Response(first?.body, { headers }).formData()).get('photo') as File
  const bytes = await photo.bytes()
  expect([bytes.length, bytes.every((byte, at) => byte === at % 251)]).toEqual([300_000, true])
})

test('a request that every tab left in flight is sent again with its key', async ({
  api,
  open,
}) => {
  const page = await open(NO_RETRY)
  api.script.push('hang')
  await post(page, '/api/a', { meta: 'note' })
  await eventually(() => api.seen).toHaveLength(1)
  await page.close()
  const next = await open(NO_RETRY)
  await drained(next)
  expect(api.seen.map(({ key }) => key)).toEqual(Array(2).fill(api.seen[0]?.key))
  expect(await next.evaluate(() => localStorage['saved note'])).toBe('200')
})

test('a 401 holds the request until there are fresh credentials', async ({ api, open }) => {
  const [page, other] = [await open(NO_RETRY), await open(NO_RETRY)]
  api.answer = ({ headers }) => (headers.authorization === 'ann second' ? 200 : 401)
  await post(page, '/api/a')
  await heldFor(other, 'credentials')
  await page.evaluate(() => localStorage.setItem('token', 'second'))
  await eventually(() => other.evaluate(() => localStorage.token)).toBe('second')
  await other.evaluate(() => box.retryNow())
  await drained(page)
  expect(api.seen.at(-1)?.headers.authorization).toBe('ann second')
})

test('a failing request keeps its place, while other groups go on', async ({ api, open }) => {
  const page = await open(NO_RETRY)
  const first = new Promise<ServerResponse>((resolve) => api.script.push(resolve))
  await post(page, '/api/a')
  const inFlight = await first
  await post(page, '/api/b')
  inFlight.writeHead(503).end()
  await heldFor(page, 'server')
  await post(page, '/api/c', { group: 'other' })
  await eventually(() => statusOf(page)).toMatchObject({ pending: 2 })
  await page.evaluate(() => box.retryNow())
  await drained(page)
  expect(api.paths).toEqual(['/api/a', '/api/c', '/api/a', '/api/b'])
})

test('page.route sees the fetch', async ({ api, open }) => {
  const page = await open()
  await page.route('**/api/a', (route) => route.fulfill({ json: route.request().postDataJSON() }))
  const echoed = await page.evaluate(async () => {
    const { response } = await box.send('/api/a', { method: 'POST', json: { text: 'hello' } })
    return (await response()).json()
  })
  expect([echoed, api.seen]).toEqual([{ text: 'hello' }, []])
})

test("a redirect is kept as failed, and nobody's request goes without cookies", async ({
  api,
  open,
}) => {
  const page = await open()
  await page.context().addCookies([{ name: 'session', value: 'ann', url: page.url() }])
  api.script.push({ status: 302, headers: { location: '/api/b' } })
  const id = await post(page, '/api/a')
  await post(page, '/api/c', { owner: null })
  await eventually(() => statusOf(page)).toEqual({ pending: 0, failed: 1 })
  expect((await page.evaluate((id) => queue.get(id), id))?.error?.message).toContain('redirected')
  const cookies = Object.fromEntries(api.seen.map(({ path, headers }) => [path, headers.cookie]))
  expect(cookies).toStrictEqual({ '/api/a': 'session=ann', '/api/c': undefined })
})

test("a page must give owner, and then no request goes with another user's cookies", async ({
  api,
  context,
  open,
}) => {
  const page = await open(`cookies&${NO_RETRY}`)
  await expect(page.evaluate('void outbox(queue)')).rejects.toThrow('needs owner')
  const signIn = (user: string) =>
    page.evaluate(`document.cookie = 'session=${user}'; localStorage.user = '${user}'`)
  await signIn('ann')
  await context.setOffline(true)
  await post(page, '/api/a')
  await heldFor(page, 'offline')
  await signIn('bob')
  await context.setOffline(false)
  await post(page, '/api/b')
  await drained(page)
  await signIn('ann')
  await page.evaluate(() => box.retryNow())
  await drained(page)
  expect(api.seen.map(({ path, headers }) => `${path} ${headers.cookie}`)).toEqual([
    '/api/b session=bob',
    '/api/a session=ann',
  ])
})

test('a server on another origin is heard to say Retry-After once it exposes it', async ({
  api,
  open,
}) => {
  const headers = {
    'access-control-allow-origin': '*',
    'access-control-allow-headers': 'authorization, idempotency-key',
    'access-control-expose-headers': 'Retry-After',
  }
  const other = await startServer({ routes: { '/api/a': api.handle }, headers })
  api.answer = ({ method }) =>
    method === 'OPTIONS' ? 204 : { status: 429, headers: { 'retry-after': '7200' } }
  const page = await open()
  await post(page, `${other.url}/api/a`)
  await heldFor(page, 'server')
  expect((await statusOf(page)).held?.retryAt).toBeGreaterThan(Date.now() + HOUR_MS)
  await other.close()
})
