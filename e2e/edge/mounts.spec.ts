import { expect } from '@playwright/test'
import { curl, failure, test, until } from './lab.ts'

const MOUNTS = ['t/acme', 'org/acme', 'all/a/b/c', 'queues/v1', 'text', 'json', 'form']

for (const mount of MOUNTS) {
  test(`the whole API works under /site/${mount}`, async ({ lab }) => {
    lab.mount = `/site/${mount}`
    const ask = curl(lab)
    const reserving = ask('POST reserve', { wait: '1 minute' })
    await until(() => lab.probe('sockets')).toBe(1)
    // curl's default is a form's.
    const type = `application/${mount === 'form' ? 'x-www-form-urlencoded' : 'json'}`
    const { id } = await ask('POST push', '\ufeff{"item":"é\ufffd","key":"k"}', {
      'content-type': type,
    })
    const { token, job } = await reserving
    expect(job).toMatchObject({ id, item: 'é\ufffd', queue: lab.name })
    expect(await ask('GET keys/k')).toMatchObject({ id })
    expect(await ask(`POST jobs/${id}/release`, { token })).toBe(204)
    expect(await ask(`POST jobs/${id}/ack`, { token: (await ask('POST reserve')).token })).toBe(204)
    expect(await ask('GET count')).toEqual({ status: 200, count: 0 })
    expect(await ask('PUT schedules/daily', { every: '1 day', item: 1 })).toBe(204)
    expect(await ask('DELETE schedules/daily')).toEqual({ status: 200, removed: true })
    expect((await ask('GET /openapi.json')).servers).toEqual([{ url: lab.url }])
    expect((await ask(`GET /queues?prefix=${lab.name}`)).queues).toEqual([lab.name])

    const bytes = new Uint8Array(20_000).fill(200)
    for (const transport of ['http', 'websocket'] as const) {
      const queue = lab.open({ transport })
      await queue.push(bytes)
      expect([await queue.pop(), (await queue.stats()).transport]).toEqual([bytes, transport])
    }
  })
}

test('a body that middleware has used up or changed is refused, with the remedy', async ({
  lab,
}) => {
  lab.mount = '/site/raw'
  expect(await curl(lab)('POST push', { item: 1 })).toEqual(
    failure(400, 'INVALID_ARGUMENT', 'c.req'),
  )
  lab.mount = '/site/json'
  const latin1 = Buffer.from('{"item":"café"}', 'latin1')
  expect(await curl(lab)('POST push', latin1, { 'content-type': 'application/json' })).toEqual(
    failure(400, 'INVALID_ARGUMENT', 'UTF-8'),
  )
  expect(await lab.rpc('count')).toBe(0)
})

test("a wrong route under a mount gets the JSON error, and the app's own routes stand", async ({
  lab,
}) => {
  lab.mount = '/site/t/acme'
  for (const line of [
    'GET push',
    'POST psh',
    'POST push/',
    'GET pop',
    'POST /queues',
    'POST /queue/a/push',
    'GET /nothing',
  ]) {
    expect(await curl(lab)(line), line).toEqual(failure(404, 'INVALID_ARGUMENT', 'no such'))
  }
  await expect(lab.open({ url: `${lab.url}/wrong` }).push(1)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  })

  const textOf = async (line: string, headers = {}) =>
    (await lab.http(line, undefined, headers)).text
  expect(await textOf('POST audit')).toBe(`audit of ${lab.name}`)
  expect(await textOf('POST /form')).toBe('thanks')
  expect(await textOf('POST /proxied')).toBe('"proxied"')
  expect(await textOf('GET /page', { authorization: undefined })).toBe('<p>The app')
  expect(await textOf('POST /page', { accept: 'text/html' })).toBe('<p>The app')
  lab.mount = ''
  expect(await textOf('POST /app/page')).toBe('<p>The app')
  expect(await curl(lab)('POST psh')).toEqual(failure(404, 'INVALID_ARGUMENT', 'no such'))
})
