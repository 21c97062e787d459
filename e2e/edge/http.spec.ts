import { expect } from '@playwright/test'
import { mintToken } from 'dueq/client'
import { curl, failure, range, SECRET, test, until } from './lab.ts'

test('push, count, pop and clear work with plain JSON', async ({ lab }) => {
  const ask = curl(lab)
  const item = JSON.parse('{"to":"é \\"🙂\\"","__proto__":[1.5,null]}')
  expect(await ask('POST push', { item })).toEqual({ status: 201, id: expect.any(String) })
  await ask('POST push?priority=1', '\ufeff{ "item": null }\r\n')
  await ask('POST push', { item: 'later', eta: 'next Monday', timeZone: 'Asia/Tokyo' })
  const many = await ask('POST push-many', {
    items: [0, 1],
    each: [{ priority: 300 }, {}],
    priority: 200,
  })
  expect(many.ids).toHaveLength(2)
  expect(await ask('GET count')).toEqual({ status: 200, count: 5 })
  expect(await ask('GET count?state=delayed')).toEqual({ status: 200, count: 1 })
  expect(await ask('POST pop')).toEqual({ status: 200, item: null })
  expect((await lab.http('POST pop')).text).toBe(JSON.stringify({ item }))
  expect(await ask('POST pop-many?count=9')).toEqual({
    status: 200,
    jobs: [{ item: 1 }, { item: 0 }],
  })
  expect(await ask('POST pop', { wait: '50ms' })).toBe(204)
  expect(await ask('POST clear')).toEqual({ status: 200, count: 1 })
  expect(await ask('POST destroy')).toEqual({ status: 200, destroyed: true })
})

test('a job can be leased, settled, awaited, corrected and cancelled', async ({ lab }) => {
  const ask = curl(lab)
  const reserving = ask('POST reserve', { wait: '30 seconds', lease: '1h', names: ['mail'] })
  await until(() => lab.probe('sockets')).toBe(1)
  await ask('POST push', { item: 'other' })
  const { id } = await ask('POST push', { item: 'draft', name: 'mail', key: 'a/1' })
  let { token, job } = await reserving
  expect(job).toMatchObject({ id, item: 'draft', state: 'reserved', attempt: 1, queue: lab.name })
  expect(await ask(`POST jobs/${id}/extend`, { token })).toBe(204)
  expect(await ask(`POST jobs/${id}/progress`, { token, value: { step: 1 } })).toBe(204)
  expect(await ask('GET keys/a%2F1')).toMatchObject({ id, progress: { step: 1 } })
  expect(await ask(`POST jobs/${id}/fail`, { token, error: 'bounced', permanent: true })).toBe(204)
  expect(await ask(`POST jobs/${id}/ack`, { token })).toEqual(failure(409, 'LEASE_LOST'))
  expect((await ask('GET jobs?state=failed&items=false&limit=5')).jobs).toEqual([
    expect.objectContaining({ id, error: { name: 'Error', message: 'bounced' } }),
  ])

  expect(await ask(`POST jobs/${id}/retry`, { item: 'final' })).toBe(204)
  ;({ token } = await ask('POST reserve-many', { count: 2, names: ['mail'] }))
  expect(await ask(`POST jobs/${id}/release`, { token, delay: '1h' })).toBe(204)
  expect(await ask(`POST jobs/${id}/reschedule`, { eta: 'now' })).toEqual({
    status: 200,
    found: 'waiting',
  })
  ;({ token, job } = await ask('POST reserve', { names: ['mail'] }))
  expect(job.item).toBe('final')
  expect(await ask(`GET jobs/${id}/result`)).toEqual({ status: 200, id, state: 'unfinished' })
  const result = ask(`GET jobs/${id}/result?wait=30s`)
  await until(() => lab.probe('sockets')).toBe(1)
  await ask(`POST jobs/${id}/ack`, { token, result: { sent: true } })
  expect(await result).toEqual({ status: 200, id, state: 'done', result: { sent: true } })

  const [other] = (await ask('GET peek')).jobs
  expect(await ask(`POST jobs/${other.id}/cancel`)).toEqual({ status: 200, found: 'waiting' })
  for (const line of [
    `POST jobs/${other.id}/cancel`,
    `GET jobs/${other.id}`,
    'GET keys/none/result',
  ]) {
    expect(await ask(line)).toEqual(failure(404, 'NOT_FOUND'))
  }
})

test('a wait hears of what happened in the commit of its own first try', async ({ lab }) => {
  const ask = curl(lab)
  await ask('POST resume')
  await lab.probe('followNextCall', { op: 'push', items: ['j1'] })
  const { token, job } = await ask('POST reserve', { wait: '10 seconds' })
  expect(job.item).toBe(1)
  await lab.probe('followNextCall', { op: 'ack', id: job.id, token })
  expect(await ask(`GET jobs/${job.id}/result?wait=10s`)).toMatchObject({ state: 'done' })
})

test('a queue can be paused, configured, scheduled and retried as a whole', async ({ lab }) => {
  const ask = curl(lab)
  expect(await ask('PATCH settings', { maxLength: 1 })).toBe(204)
  await ask('POST push', { item: 1, maxAttempts: 1 })
  expect(await ask('POST push', { item: 2 })).toEqual(failure(429, 'QUEUE_FULL'))
  expect(await ask('POST pause', { reason: 'lunch' })).toBe(204)
  expect(await ask('POST pop')).toBe(204)
  expect(await ask('GET stats')).toMatchObject({ ready: 1, paused: { reason: 'lunch' } })
  await ask('POST resume')
  const { token, job } = await ask('POST reserve')
  await ask(`POST jobs/${job.id}/fail`, { token })
  expect(await ask('POST destroy?ifEmpty=true')).toEqual({ status: 200, destroyed: false })
  expect(await ask('POST retry-all')).toEqual({ status: 200, count: 1 })
  expect(await ask('PUT schedules/nightly', { cron: '0 3 * * *', item: { n: 1 } })).toBe(204)
  expect((await ask('GET schedules')).schedules).toMatchObject([
    { name: 'nightly', item: { n: 1 } },
  ])
  expect(await ask('DELETE schedules/nightly')).toEqual({ status: 200, removed: true })
})

test('an item that is not JSON comes with its encoding, and can be pushed back whole', async ({
  lab,
}) => {
  const queue = lab.open()
  const items = [new Map([[1n, new Date(0)]]), new Uint8Array(20_000).fill(7), 'd["Date",0]']
  await queue.pushMany(items)
  const { jobs } = (await lab.http('POST pop-many', { count: 3 })).json
  expect(jobs.map(({ encoding }) => encoding)).toEqual(['dueq', 'dueq-base64', undefined])
  for (const job of jobs) expect((await lab.http('POST push', job)).status).toBe(201)
  expect(await queue.popMany(3)).toEqual(items)
})

test('bad input is refused with its cause, and stores nothing', async ({ lab }) => {
  const ask = curl(lab)
  const cases = {
    '{"item": 1': 'must be JSON',
    '[1]': 'JSON object',
    '{}': 'item is required',
    '{"item": 1, "etaa": "now"}': 'etaa',
    '{"item": 1, "eta": "+5 secnds"}': 'secnds',
    '{"item": 1, "eta": 1700000000}': 'eta',
    '{"item": {"id": 12345678901234567891}}': '12345678901234567891 would be rounded',
    '{"item": 1e999}': 'would be rounded',
    '{"item": "nonsense", "encoding": "dueq"}': 'not in the encoding',
  }
  for (const [body, says] of Object.entries(cases)) {
    expect(await ask('POST push', body), body).toEqual(failure(400, 'INVALID_ARGUMENT', says))
  }
  expect(await ask('POST pop?wait=1h')).toEqual(failure(413, 'TOO_LARGE', 'wait'))
  expect(await ask('GET push')).toMatchObject({ status: 404 })
  expect((await lab.probe('storage')).tables).toEqual([])
  expect(await ask('GET /unbound/queues/a/count')).toEqual(
    failure(400, 'INVALID_ARGUMENT', 'MISSING'),
  )
})

test('an Idempotency-Key makes a request take effect once, even across a reset', async ({
  lab,
}) => {
  const ask = curl(lab)
  const key = { 'idempotency-key': 'k1' }
  const pushes = await Promise.all(range(3).map(() => ask('POST push', { item: 'once' }, key)))
  await lab.reset()
  expect([...pushes, await ask('POST push', { item: 'once' }, key)]).toEqual(
    Array(4).fill(pushes[0]),
  )
  expect(await ask('POST push', { item: 'twice' }, key)).toEqual(
    failure(400, 'INVALID_ARGUMENT', 'different'),
  )
  await ask('POST push', { item: 'next' })
  // The same key on another route is another request.
  for (const _ of range(2))
    expect(await ask('POST pop', '', key)).toEqual({ status: 200, item: 'once' })
  expect(await ask('POST clear', '', key)).toEqual({ status: 200, count: 1 })
  await ask('POST push', { item: 'after the clear' })
  expect(await ask('POST clear', '', key)).toEqual({ status: 200, count: 1 })
  expect(await lab.rpc('pop')).toBe('after the clear')

  const waiting = ask('POST pop?wait=30s', '', { 'idempotency-key': 'k2' })
  await until(() => lab.probe('sockets')).toBe(1)
  await lab.rpc('push', 'awaited')
  expect([await waiting, await ask('POST pop?wait=30s', '', { 'idempotency-key': 'k2' })]).toEqual(
    Array(2).fill({ status: 200, item: 'awaited' }),
  )
})

test("one caller's Idempotency-Key is not another's, and follows a subject", async ({ lab }) => {
  const idFor = async (token: string, line = 'POST push') => {
    const headers = { authorization: `Bearer ${token}`, 'idempotency-key': 'shared' }
    return (await lab.http(line, { item: 1 }, headers)).json.id
  }
  const subjects = [undefined, undefined, 'ann', 'bob', 'ann']
  const ids = [await idFor(SECRET)]
  for (const subject of subjects) {
    ids.push(
      await idFor(await mintToken(SECRET, { queues: [lab.name], actions: ['push'], subject })),
    )
  }
  expect(new Set(ids).size).toBe(5)
  expect(ids[5]).toBe(ids[3])

  const asked = `POST /asked/queues/ann%2F${lab.name}/push`
  expect(await idFor('ann-1', asked)).toBe(await idFor('ann-2', asked))
  lab.mount = '/anyone'
  const nameless = await lab.http(
    'POST push',
    { item: 1 },
    { authorization: undefined, 'idempotency-key': 'k' },
  )
  expect(nameless.json.error.message).toContain('subject')
})

test('the OpenAPI document describes the routes where they are mounted', async ({ lab }) => {
  lab.mount = '/small'
  const { json, text } = await lab.http('GET /openapi.json', undefined, {
    authorization: undefined,
  })
  expect(json.servers).toEqual([{ url: lab.url }])
  const { schema } = json.paths['/queues/{queue}/push'].post.requestBody.content['application/json']
  expect(schema).toMatchObject({ required: ['item'], additionalProperties: false })
  expect(schema.properties.priority.anyOf[0]).toMatchObject({
    type: 'integer',
    maximum: 2 ** 31 - 1,
  })
  for (const [, name] of text.matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    expect(json.components.schemas[name].properties).toBeDefined()
  }
  const ids = [...text.matchAll(/"operationId":"(\w+)"/g)].map(([, id]) => id)
  expect(new Set(ids).size).toBe(ids.length)

  const options = { key: 'k', group: 'g', name: 'n', expires: '1h' }
  await lab.http('POST push', { item: 1, ...options })
  const { job } = (await lab.http('POST reserve')).json
  const { properties, required } = json.components.schemas.Job
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(job)))
  expect(Object.keys(job)).toEqual(expect.arrayContaining(required))
})

test('maxDelay, inOrder and null mean over HTTP what they do in a push', async ({ lab }) => {
  const ask = curl(lab)
  const save = { item: 'save', key: 'k', replace: true, maxDelay: '2h', group: 'g', inOrder: true }
  const { id } = await ask('POST push', { ...save, delay: '1h' })
  await ask('POST push', { ...save, delay: '9h' })
  const { eta, createdAt } = await ask(`GET jobs/${id}`)
  expect(eta - createdAt).toBe(2 * 3_600_000)
  const { ids } = await ask('POST push-many', {
    items: ['submit'],
    group: 'g',
    eta: null,
    each: [{ group: null }],
  })
  expect(await ask(`GET jobs/${ids[0]}`)).toMatchObject({ state: 'blocked', group: 'g' })
  expect(await ask('POST push', { ...save, maxDelay: 10 })).toEqual(
    failure(400, 'INVALID_ARGUMENT', 'milliseconds'),
  )

  const { paths } = (await lab.http('GET /openapi.json')).json
  const { schema } = paths['/queues/{queue}/push'].post.requestBody.content['application/json']
  expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(['maxDelay', 'inOrder']))
})

test("an error's cause, inner errors and fields are kept, and OpenAPI allows them", async ({
  lab,
}) => {
  const ask = curl(lab)
  const { id } = await ask('POST push', { item: 1 })
  const inner = { name: 'OSError', message: 'refused', errno: 111 }
  const error = { name: 'URLError', message: 'no', status: 502, cause: inner, errors: [inner] }
  const { token } = await ask('POST reserve')
  expect(await ask(`POST jobs/${id}/fail`, { token, error, permanent: true })).toBe(204)
  expect((await ask(`GET jobs/${id}`)).error).toEqual(error)
  expect((await ask(`GET jobs/${id}/result`)).error).toEqual(error)
  const { Job } = (await lab.http('GET /openapi.json')).json.components.schemas
  expect(Job.properties.error.additionalProperties).not.toBe(false)
})
