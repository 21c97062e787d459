import { afterEach, expect, test, vi } from 'vitest'
import { setUp, until } from '../../../../e2e/outbox/rig.ts'
import { outbox } from './outbox.ts'

afterEach(() => vi.unstubAllGlobals())

async function setUpTablet(credentials?) {
  const tablet = { user: 'ann' }
  const rig = await setUp({
    owner: async () => tablet.user,
    credentials: credentials ?? (() => ({ authorization: tablet.user })),
  })
  const signIn = (user) => {
    tablet.user = user
    return rig.box.retryNow()
  }
  const sent = () => rig.api.seen.map(({ path, headers }) => `${path} as ${headers.authorization}`)
  const heldFor = (cause) =>
    until(async () => expect((await rig.box.status()).held?.cause).toBe(cause))
  return { ...rig, tablet, signIn, sent, heldFor }
}

test('a 401 holds the request for fresh credentials, which are never stored', async () => {
  const { api, queue, box, send, sent, heldFor } = await setUpTablet((_, { wasRefused }) => ({
    authorization: wasRefused ? 'fresh-secret' : 'stale-secret',
  }))
  api.script.push(401, 401)
  const { id, response } = await send('/')
  await heldFor('credentials')
  const job = await queue.get(id)
  expect(job).toMatchObject({ failures: 0, item: { owner: 'ann' } })
  expect(JSON.stringify(job)).not.toContain('secret')
  await box.retryNow()
  await response()
  expect(sent()).toEqual(['/ as stale-secret', '/ as fresh-secret', '/ as fresh-secret'])
})

test("one person's requests neither go as another's, nor block or replace theirs", async () => {
  const { clock, queue, send, sent, signIn, settled } = await setUpTablet()
  await queue.pause()
  const anns = await send('/ann', { key: 'profile', replace: true, group: 'me' })
  await send('/ann2', { after: [anns.id] })
  await signIn('bob')
  await send('/bob', { key: 'profile', replace: true, group: 'me' })
  await queue.resume()
  await (await send('/bob2')).response()
  await until(async () => expect(await queue.count()).toBe(2))
  await clock.advance('1 day')
  expect((await queue.get(anns.id)).attempt).toBe(0)
  expect(sent().sort()).toEqual(['/bob as bob', '/bob2 as bob'])

  await signIn('ann')
  await settled()
  expect(sent().slice(2)).toEqual(['/ann as ann', '/ann2 as ann'])
})

test('a change of user that nobody announced is noticed at the moment of sending', async () => {
  const { api, clock, queue, send, sent, tablet, settled } = await setUpTablet()
  api.script.push(503)
  const { id } = await send('/ann')
  await settled()
  const bobs = await send('/bob', { owner: 'bob' })
  tablet.user = 'bob'
  await clock.advance(1000)
  await bobs.response()
  await clock.advance('1 hour')
  expect(sent()).toEqual(['/ann as ann', '/bob as bob'])
  expect(await queue.get(id)).toMatchObject({ attempt: 2, failures: 0 })
})

test('credentials that were fetched while the user changed are not used', async () => {
  const { api, queue, send, tablet } = await setUpTablet(async () => {
    tablet.user = 'bob'
    return { authorization: 'bob' }
  })
  const { id } = await send('/ann')
  await until(async () => expect((await queue.get(id)).progress?.cause).toBe('owner'))
  expect(api.seen).toEqual([])
})

test('with nobody signed in, a request needs an owner or goes without credentials', async () => {
  const { queue, send, sent, signIn } = await setUpTablet()
  await signIn(undefined)
  await expect(send('/whose')).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
  await expect(send('/whose', { owner: 7 })).rejects.toThrow('must be text')
  expect(await queue.count()).toBe(0)
  await signIn('ann')
  await (await send('/public', { owner: null })).response()
  expect(sent()).toEqual(['/public as undefined'])
})

test.each([
  ['nothing', () => undefined],
  ['an error', () => Promise.reject(new Error('secret'))],
  ['a bad header', () => ({ authorization: 'secret\nsecret' })],
  ['no answer', () => new Promise(() => {})],
])('credentials that give %s hold the request', async (_, credentials) => {
  const { api, clock, queue, send } = await setUpTablet(credentials)
  const { id } = await send('/', { backoff: '1 hour' })
  await clock.advance('2 minutes')
  const job = await queue.get(id)
  expect(job).toMatchObject({ state: 'delayed', failures: 0, progress: { cause: 'credentials' } })
  expect(JSON.stringify(job)).not.toContain('secret')
  expect(api.seen).toEqual([])
})

test('an outbox whose owner callback throws at first starts once it answers', async () => {
  let calls = 0
  const owner = () => (calls++ === 0 ? Promise.reject(new Error('not yet')) : 'ann')
  const { clock, send, errors } = await setUp({ owner })
  const { response } = await send('/', { owner: 'ann' })
  await clock.advance('5 seconds')
  expect((await response()).status).toBe(200)
  expect(errors).toMatchObject([{ message: 'not yet' }])
})

test("the status counts only the user's own requests, or all when nobody is signed in", async () => {
  const { api, box, send, signIn, settled } = await setUpTablet()
  const heard = []
  box.subscribe((status) => heard.push(status))
  api.script.push(422, 'drop')
  api.answer = () => 'drop'
  await send('/refused')
  await send('/held')
  await send('/behind')
  await settled()
  expect(await box.status()).toMatchObject({ pending: 2, failed: 1, held: { cause: 'offline' } })

  await signIn('bob')
  expect(await box.status()).toEqual({ pending: 0, failed: 0 })
  await until(() => expect(heard.at(-1)).toEqual({ pending: 0, failed: 0 }))
  await send('/bob', { delay: '1 hour' })
  expect(await box.status()).toEqual({ pending: 1, failed: 0 })
  await signIn(undefined)
  expect(await box.status()).toMatchObject({ pending: 3, failed: 1, held: { cause: 'owner' } })
})

test("a request queued for someone else does not show in a lone user's status", async () => {
  const { box, send } = await setUpTablet()
  await send('/ann', { delay: '1 hour' })
  expect(await box.status()).toEqual({ pending: 1, failed: 0 })
  await send('/bob', { owner: 'bob' })
  expect(await box.status()).toEqual({ pending: 1, failed: 0 })
})

test('in a browser an outbox needs owner, if only to say that there is no sign-in', async () => {
  const { queue } = await setUp()
  vi.stubGlobal('location', { href: 'https://app.example/' })
  expect(() => outbox(queue)).toThrow('needs owner')
  await outbox(queue, { owner: false }).stop()
})

test('an app with no sign-in may still have credentials', async () => {
  const { api, send } = await setUp({ owner: false, credentials: () => ({ authorization: 'app' }) })
  await (await send('/')).response()
  await (await send('/', { owner: null })).response()
  expect(api.seen.map(({ headers }) => headers.authorization)).toEqual(['app', undefined])
})

test.each([1, 5])(
  'the first 401 after a day offline is refreshed at once, with %i groups',
  async (groups) => {
    const { api, queue, box, send, pass } = await setUpTablet((_, { wasRefused }) => ({
      authorization: wasRefused ? 'fresh' : 'stale',
    }))
    api.answer = () => 'drop'
    for (let at = 0; at < groups; at++) await send('/', { group: `g${at}` })
    await pass(20 * 60_000)
    api.answer = ({ headers }) => (headers.authorization === 'fresh' ? 200 : 401)
    await box.retryNow()
    // The clock stands still.
    await until(async () => expect(await queue.count()).toBe(0))
  },
)

test('credentials that are always refused do not spin', async () => {
  const { api, send, pass } = await setUpTablet()
  api.answer = () => 401
  await Promise.all(['a', 'b', 'c', 'd'].map((group) => send('/', { group })))
  await pass(5 * 60_000)
  expect(api.seen.length).toBeLessThan(45)
})

test('pauses grow though each 503 follows a 401', async () => {
  const { api, send, pass } = await setUpTablet((_, { wasRefused }) => ({
    authorization: wasRefused ? 'fresh' : 'stale',
  }))
  api.answer = ({ headers }) => (headers.authorization === 'fresh' ? 503 : 401)
  await send('/')
  await pass(5 * 60_000)
  expect(api.seen.length).toBeLessThan(30)
})
