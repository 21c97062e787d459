import { once } from 'node:events'
import { request } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { OPERATIONS } from '@dueq/core/protocol/operations.ts'
import { expect } from '@playwright/test'
import { type Action, listQueues, mintToken } from 'dueq/client'
import { codeOf, frameOf, type Lab, SECRET, test, until } from './lab.ts'

const ACTIONS: Action[] = ['push', 'consume', 'read', 'manage']
const bearer = (token: string) => ({ authorization: `Bearer ${token}` })
const mint = (lab: Lab, actions: Action[], rest = {}) =>
  mintToken(SECRET, { queues: [lab.name], actions, ...rest })

test('the API is closed without a token, and says how to open it', async ({ lab }) => {
  for (const authorization of [undefined, 'Bearer wrong', `Bearer ${SECRET}x`, `Basic ${SECRET}`]) {
    const { status, headers } = await lab.http('POST push', { item: 1 }, { authorization })
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer'])
  }
  expect(
    (await lab.http('GET count', undefined, { authorization: `bearer  ${SECRET}` })).json,
  ).toEqual({ count: 0 })
  lab.mount = '/closed'
  for (const token of [SECRET, '', 'undefined']) {
    await expect(lab.open({ token }).push(1)).rejects.toMatchObject({
      code: 'UNAUTHORIZED',
      message: expect.stringContaining('DUEQ_TOKEN'),
    })
  }
  await expect(lab.socket()).rejects.toMatchObject({ type: 'error' })
})

for (const transport of ['http', 'websocket'] as const) {
  test(`over ${transport}, a push-only token cannot pop, list, subscribe or reach another queue`, async ({
    lab,
  }) => {
    const token = await mint(lab, ['push'])
    const errors: string[] = []
    const queue = lab.open({ token, transport, onError: (error) => errors.push(error.code) })
    // These share one batch, in which each is judged alone.
    const calls = [queue.pop(), queue.push('mine'), queue.list(), queue.clear(), queue.count()]
    const no = 'UNAUTHORIZED'
    expect(await Promise.all(calls.map(codeOf))).toEqual([no, 'no error', no, no, no])
    expect(await codeOf(queue.pop({ wait: 5000 }))).toBe(no)
    expect(await codeOf(queue.destroy())).toBe(no)
    queue.subscribe(() => errors.push('heard'))
    await until(() => errors).toEqual([no])
    expect(await codeOf(lab.open({ token, transport }, `${lab.name}2`).push(1))).toBe(no)
    expect(await codeOf(lab.open({ token, transport, settings: { maxLength: 1 } }).push(1))).toBe(
      no,
    )
    expect(await codeOf(listQueues({ url: lab.url, token }))).toBe(no)
    expect(await lab.rpc('popMany', 5)).toEqual(['mine'])
  })
}

test('every operation, route and watch needs its own action, which no other gives', async ({
  lab,
}) => {
  const { paths } = (await lab.http('GET /openapi.json')).json
  for (const action of ACTIONS) {
    const token = await mint(
      lab,
      ACTIONS.filter((other) => other !== action),
    )
    const { ask } = await lab.socket(token)
    const needing = Object.entries(OPERATIONS).filter(([, each]) => each.action === action)
    for (const [op] of needing) {
      expect((await ask(frameOf([{ op }]))).error.code, op).toBe('UNAUTHORIZED')
      expect((await lab.http('POST batch', frameOf([{ op }]), bearer(token))).status, op).toBe(403)
    }
    for (const [path, methods] of Object.entries<object>(paths)) {
      for (const [method, { description = '' }] of Object.entries(methods)) {
        if (!description.includes(`\`${action}\``)) continue
        const line = `${method.toUpperCase()} ${path.replace(/{\w+}/g, lab.name)}`
        expect((await lab.http(line, undefined, bearer(token))).status, line).toBe(403)
      }
    }
    const level = { consume: 'hints', read: 'events' }[action]
    if (!level) continue
    expect((await ask({ type: 'watch', id: 1, level })).error.code).toBe('UNAUTHORIZED')
    expect((await lab.http(`GET watch?level=${level}`, undefined, bearer(token))).status).toBe(403)
  }
  expect((await lab.probe('storage')).tables).toEqual([])
})

test('a session cannot end the leases, or read the receipts, of another', async ({ lab }) => {
  await lab.rpc('pushMany', ['a', 'b'])
  const batch = async (operation, rest, token = SECRET) =>
    (await lab.http('POST batch', frameOf([operation], rest), bearer(token))).json
  await batch({ op: 'reserve', count: 1 }, { session: 'holder' })
  const abandon = { op: 'abandon', holder: 'holder', crashed: true }
  expect((await batch(abandon, { session: 'other' })).error.code).toBe('UNAUTHORIZED')
  const ofTheObject = await batch(
    { ...abandon, holder: 'object:handler' },
    { session: 'object:handler' },
  )
  expect(ofTheObject.error.code).toBe('INVALID_ARGUMENT')
  expect(await lab.rpc('count', 'reserved')).toBe(1)

  // Even with the session's id, a token that may not pop is not shown what was popped.
  const sent = { session: 'popper', number: 1 }
  expect((await batch({ op: 'pop', count: 1 }, sent)).outcomes[0].value.items).toEqual(['j"b"'])
  const token = await mint(lab, ['push'])
  expect((await batch({ op: 'pop', count: 1 }, sent, token)).error.code).toBe('UNAUTHORIZED')
  expect((await batch({ op: 'push', items: ['j1'] }, sent, token)).error.code).toBe(
    'INVALID_ARGUMENT',
  )
})

test('an expired token is refused, on an open socket too, and a function renews it @long', async ({
  lab,
}) => {
  await lab.rpc('resume')
  const lifeMs = 3000
  const token = await mint(lab, ACTIONS, { expiresIn: lifeMs })
  const { ask, say, next } = await lab.socket(token)
  await ask({ type: 'watch', id: 1, level: 'events' })
  let current = token
  const [fixed, renewing] = [token, () => current].map((each) =>
    lab.open({ token: each, transport: 'websocket' }),
  )
  await fixed.count()
  const waiting = renewing.pop({ wait: '1 minute' })
  current = await mint(lab, ACTIONS).then((fresh) => sleep(lifeMs, fresh))

  await lab.rpc('push', 'news')
  say({ type: 'ack', id: 1 })
  expect(await next()).toMatchObject({ type: 'error', error: { code: 'UNAUTHORIZED' } })
  expect((await ask(frameOf([{ op: 'stats' }]))).error.message).toContain('expired')
  expect((await lab.http('GET count', undefined, bearer(token))).status).toBe(401)
  expect(await codeOf(fixed.push('late'))).toBe('UNAUTHORIZED')
  expect(await waiting).toBe('news')
  await renewing.push('renewed')
  expect(await lab.rpc('popMany', 5)).toEqual(['renewed'])
})

test('a token lists only the queues that it may read', async ({ lab }) => {
  const names = ['a/1', 'a/2', 'ab', 'b'].map((name) => `${lab.name}-${name}`)
  for (const name of names) await lab.open({}, name).push(1)
  const queues = [{ prefix: `${lab.name}-a/` }, names[3]]
  const token = await mintToken(SECRET, { queues, actions: ['read'] })
  expect(await listQueues({ url: lab.url, token })).toEqual([names[0], names[1], names[3]])
})

test('authorize decides by queue, on requests and sockets, and its errors leak nothing', async ({
  lab,
}) => {
  lab.mount = '/asked'
  for (const transport of ['http', 'websocket'] as const) {
    const mine = lab.open({ token: 'ann-1', transport }, `ann/${lab.name}`)
    await mine.push(1)
    expect((await mine.stats()).transport).toBe(transport)
    expect(await codeOf(lab.open({ token: 'ann-1', transport }).push(1))).toBe('UNAUTHORIZED')
  }
  const list = (prefix: string) => listQueues({ url: lab.url, token: 'ann-1', prefix })
  expect(await list(`ann/${lab.name}`)).toEqual([`ann/${lab.name}`])
  expect(await codeOf(list(''))).toBe('UNAUTHORIZED')
  const { status, text } = await lab.http('GET count', undefined, bearer('explosive-token'))
  expect(status).toBe(401)
  expect(text + lab.edge.output()).not.toContain('explosive-token')
})

test('a caller with no right to a queue is refused before a large batch is read', async ({
  lab,
}) => {
  lab.mount = '/asked'
  const elsewhere = await mintToken(SECRET, { queues: ['another'], actions: ACTIONS })
  for (const [token, status] of [
    ['nobody', 401],
    [elsewhere, 403],
  ] as const) {
    for (const size of [{ 'content-length': 2 ** 20 }, { 'transfer-encoding': 'chunked' }]) {
      const headers = { ...bearer(token), ...size }
      const sent = request(`${lab.url}/queues/${lab.name}/batch`, { method: 'POST', headers })
      // The body never ends.
      sent.write('x')
      const [response] = await once(sent, 'response', { signal: AbortSignal.timeout(30_000) })
      sent.destroy()
      expect(response.statusCode).toBe(status)
    }
  }
  const large = new Uint8Array(2 ** 20)
  expect(await codeOf(lab.open({ token: 'nobody' }).push(large))).toBe('UNAUTHORIZED')
  expect(await codeOf(lab.open({ token: 'ann-1' }, `ann/${lab.name}`).push(large))).toBe('no error')
})

test("CORS is by origin, and another site's page cannot ride on a cookie", async ({ lab }) => {
  const allowed = async (line: string, origin: string) =>
    (await lab.http(line, undefined, { origin, authorization: undefined })).headers.get(
      'access-control-allow-origin',
    )
  expect(await allowed('OPTIONS batch', 'https://app.example')).toBe(null)
  lab.mount = '/asked'
  for (const line of [
    'OPTIONS batch',
    'POST batch',
    'GET /queues',
    'GET /ping',
    'OPTIONS /queues/a%0Ab/batch',
  ]) {
    expect(await allowed(line, 'https://app.example'), line).toBe('https://app.example')
    expect(await allowed(line, 'https://evil.example'), line).toBe(null)
  }

  const path = `/queues/ann%2F${lab.name}`
  const withCookie = (origin: string) => ({
    origin,
    cookie: 'user=ann-1',
    authorization: undefined,
  })
  const upgrade = async (origin: string) => {
    const headers = {
      origin,
      cookie: 'user=ann-1',
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
      'sec-websocket-protocol': 'dueq.v1',
    }
    const sent = request(`${lab.url}${path}/socket`, { headers }).end()
    const [response] = await Promise.race([once(sent, 'upgrade'), once(sent, 'response')])
    response.socket.destroy()
    return response.statusCode
  }
  for (const [origin, statuses] of [
    [lab.edge.url, [201, 101]],
    ['https://app.example', [201, 101]],
    ['https://evil.example', [403, 403]],
  ] as const) {
    const pushed = await lab.http(`POST ${path}/push`, { item: 1 }, withCookie(origin))
    expect([pushed.status, await upgrade(origin)], origin).toEqual(statuses)
  }
})

test('cookies are allowed only to a named origin, and only where authorize can use them', async ({
  lab,
}) => {
  const allowed = async (mount: string, origin: string) => {
    lab.mount = mount
    const { headers } = await lab.http('OPTIONS batch', undefined, { origin })
    return ['origin', 'credentials'].map((each) => headers.get(`access-control-allow-${each}`))
  }
  const named = 'http://127.0.0.1:1'
  expect(await allowed('/cors/any,1', named)).toEqual([named, 'true'])
  expect(await allowed('/cors/any,1', 'https://other.example')).toEqual(['*', null])
  expect(await allowed('/cors/1', 'https://other.example')).toEqual([null, null])
  expect(await allowed('/tokens', named)).toEqual([named, null])
})
