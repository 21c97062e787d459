import { expect } from '@playwright/test'
import { curl, failure, test } from './lab.ts'

test('a query gives what the same body would', async ({ lab }) => {
  const ask = curl(lab)
  await ask('POST push?item=caf%C3%A9+100%&name=a&key=12345678901234567890&replace=True')
  await ask('POST push?item=-0&name=b%2Cc&backoff={"initial":"1s"}')
  await ask('POST push?item={"a":1}&name=7')
  await ask('POST push-many?items=1&items=two&name=d')
  await ask('POST push-many?items=[3,"4"]&name=e')
  expect((await ask('GET keys/12345678901234567890')).item).toBe('café 100%')
  expect(await ask('POST pop?names=b%2Cc')).toEqual({ status: 200, item: 0 })
  expect(await ask('POST pop?names=7')).toEqual({ status: 200, item: '{"a":1}' })
  const itemsOf = async (line: string) => (await ask(line)).jobs.map(({ item }) => item)
  expect(await itemsOf('POST pop-many?count=9&names=a&names=d')).toEqual(['café 100%', 1, 'two'])
  expect(await itemsOf('POST pop-many?count=9&names=["e"]')).toEqual([3, '4'])

  const parent = await ask('POST push?item=parent')
  const child = await ask(`POST push?item=child&after=${parent.id}`)
  expect(await ask(`GET jobs/${child.id}`)).toMatchObject({ state: 'blocked', after: [parent.id] })
  await ask('PATCH settings?maxLength=5&rateLimit={"max":1,"per":"1s"}')
  await ask('PATCH settings?maxLength=null')
  expect(Object.keys((await ask('GET stats')).settings)).toEqual(['rateLimit'])
})

test('a value that would be changed or passed over is refused', async ({ lab }) => {
  const cases = [
    ['POST push?item=12345678901234567890', 'would be rounded'],
    ['POST push-many?items=[12345678901234567890]', 'would be rounded'],
    ['POST push?item=caf%E9', 'not UTF-8'],
    ['POST push?item=1&key=%ED%A0%80', 'not UTF-8'],
    ['GET /queues?prefix=%FF', 'not UTF-8'],
    ['POST push?item=1&item=2', 'item twice'],
    ['POST push?item=1', 'both give item', { item: 2 }],
    ['POST pop?names=a,b', 'names=a&names=b'],
    ['POST push?encoding=dueq-base64&item=aiL+++++Ig==', '%2B'],
    ['POST jobs/a/retry', 'needs an item', { encoding: 'dueq' }],
    ['POST push?item=1&constructor=1', 'Unknown option'],
    ['POST push', 'Unknown option', '{"item":1,"__proto__":{"priority":1}}'],
  ] as const
  for (const [line, says, body] of cases) {
    expect(await curl(lab)(line, body), line).toEqual(failure(400, 'INVALID_ARGUMENT', says))
  }
  expect((await lab.probe('storage')).tables).toEqual([])
})

test('every route refuses a field that it does not know', async ({ lab }) => {
  const samples = { item: 1, items: [1], token: 't', count: 1, value: 1, eta: 'now' }
  const { paths } = (await lab.http('GET /openapi.json')).json
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const [method, { requestBody }] of Object.entries(methods)) {
      const required = requestBody?.content['application/json'].schema.required
      const body = required && Object.fromEntries(required.map((name) => [name, samples[name]]))
      const line = `${method.toUpperCase()} ${path.replace(/{\w+}/g, lab.name)}?nonsense=1`
      expect((await curl(lab)(line, body)).error?.message, line).toContain('"nonsense"')
    }
  }
})

test('a number that is surely seconds is refused in every duration, naming the unit', async ({
  lab,
}) => {
  const ask = curl(lab)
  const job = { item: 1, key: 'k' }
  const cases = [
    ['POST reserve', 'lease', { lease: 60 }],
    ['POST reserve?lease=600', 'lease'],
    ['POST pop', 'wait', { wait: 20 }],
    ['GET jobs/a/result?wait=0.5', 'wait'],
    ['POST jobs/a/extend', 'lease', { token: 't', lease: 300 }],
    ['POST jobs/a/release', 'delay', { token: 't', delay: 30 }],
    ['POST push', 'delay', { ...job, delay: 5 }],
    ['POST push', 'expires', { ...job, expires: 900 }],
    ['POST push', 'remember', { ...job, remember: 600 }],
    ['POST push', 'backoff', { ...job, backoff: 10 }],
    ['POST push', 'backoff.max', { ...job, backoff: { max: 60 } }],
    ['POST push-many', 'each.1.delay', { items: [1, 2], each: [{}, { delay: 5 }] }],
    ['PUT schedules/s', 'every', { item: 1, every: 300 }],
    ['PATCH settings', 'keep.age', { keep: { age: 600 } }],
    ['PATCH settings', 'rateLimit.per', { rateLimit: { max: 5, per: 60 } }],
  ] as const
  for (const [line, name, body] of cases) {
    const { status, error } = await ask(line, body)
    expect([status, error?.message], line).toEqual([
      400,
      expect.stringMatching(`^${name} is .*milliseconds.*\\ds"`),
    ])
  }
  expect((await lab.probe('storage')).tables).toEqual([])

  const item = { lease: 60, delay: 5 }
  await ask('POST push', { item, priority: 5, delay: 0, backoff: { initial: 250, factor: 2 } })
  expect((await ask('POST reserve', { lease: 60_000, wait: 500 })).job.item).toEqual(item)
  expect(await ask('POST reserve', { lease: '60ms' })).toBe(204)
})

test('OpenAPI gives the unit of every duration and time', async ({ lab }) => {
  const { json } = await lab.http('GET /openapi.json')
  const timed =
    /^(lease|wait|delay|maxDelay|expires|remember|backoff|initial|every|age|per|eta|until|\w+At)$/
  const seen = new Set<string>()
  const visit = (node) => {
    const fields = node.in === 'query' ? { [node.name]: node.schema } : (node.properties ?? {})
    for (const [name, schema] of Object.entries(fields)) {
      if (!timed.test(name)) continue
      seen.add(name)
      expect(JSON.stringify(schema), name).toMatch(/milliseconds/i)
    }
    for (const inner of Object.values(node)) if (Object(inner) === inner) visit(inner)
  }
  visit(json)
  expect([...seen]).toEqual(
    expect.arrayContaining(['lease', 'wait', 'expires', 'per', 'createdAt']),
  )
})
