import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'
import { type Lab, SECRET, test, until } from './lab.ts'

const PYTHON = `
import sys, urllib.request as web
url, token, body = sys.argv[1:]
headers = {'Authorization': token, 'Idempotency-Key': 'k'}
opener = web.build_opener(web.ProxyHandler({}))
print(opener.open(web.Request(url, body.encode(), headers)).read().decode())`

const curl = (url: string, token: string, body: string) => [
  ...['curl', '-sSL', '--noproxy', '*', url, '-d', body],
  ...['-H', `Authorization: ${token}`, '-H', 'Idempotency-Key: k'],
]
const CLIENTS = {
  urllib: (...args: string[]) => ['python3', '-c', PYTHON, ...args],
  'curl -L': curl,
  'curl -L -X POST': (url: string, token: string, body: string) => [
    ...curl(url, token, body),
    '-X',
    'POST',
  ],
}

for (const [client, commandOf] of Object.entries(CLIENTS)) {
  test(`a take that waits works from ${client}, with its fields and its key`, async ({ lab }) => {
    lab.mount = '/site/t/acme'
    await lab.rpc('push', 'not mine')
    for (const route of ['reserve?lease=1h', 'pop-many?count=2']) {
      const url = `${lab.url}/queues/${lab.name}/${route}`
      const [program, ...args] = commandOf(url, `Bearer ${SECRET}`, '{"wait":"1m","names":["é"]}')
      const take = async () => JSON.parse((await promisify(execFile)(program, args)).stdout)
      const waiting = take()
      await until(() => lab.probe('sockets')).toBe(1)
      await lab.rpc('push', 'mine', { name: 'é' })
      const taken = await waiting
      expect((taken.job ?? taken.jobs[0]).item).toBe('mine')
      if (taken.job) expect(taken.job.leaseEnds).toBeGreaterThan(Date.now() + 3_000_000)
      expect(await take()).toEqual(taken)
      await until(() => lab.probe('sockets')).toBe(0)
    }
  })
}

/** The redirect that a waiting `pop` gets, from a client that is not `fetch`. */
async function redirectOf(lab: Lab, headers: object, body: string) {
  const url = `${lab.url}/queues/${lab.name}/pop?wait=1m`
  const answering = once(request(url, { method: 'POST', headers }).end(body), 'response')
  await until(() => lab.probe('sockets')).toBe(1)
  await lab.rpc('push', 'kept')
  const [response] = await answering
  response.destroy()
  return { status: response.statusCode, location: new URL(response.headers.location, url) }
}

test('only the GET that follows a 303 takes a job, and no page can send that', async ({ lab }) => {
  lab.mount = '/anyone'
  const headers = { authorization: 'Bearer anyone' }
  const { status, location } = await redirectOf(lab, headers, '{}')
  expect(status).toBe(303)
  for (const init of [{ headers: { cookie: 'user=ann' } }, { method: 'HEAD', headers }]) {
    expect((await fetch(location, init)).status).toBe(404)
  }
  expect((await lab.http('GET pop')).status).toBe(404)
  expect(await lab.rpc('count', 'ready')).toBe(1)
  expect(await (await fetch(location, { headers })).json()).toEqual({ item: 'kept' })
})

test('a caller with no bearer token, or a long body, is asked to repeat its POST', async ({
  lab,
}) => {
  lab.mount = '/anyone'
  for (const [headers, body] of [
    [{ cookie: 'user=ann' }, '{}'],
    [{ authorization: 'Bearer anyone' }, '{}'.padEnd(5000)],
  ] as const) {
    expect((await redirectOf(lab, headers, body)).status).toBe(307)
    expect(await lab.rpc('pop')).toBe('kept')
    await until(() => lab.probe('sockets')).toBe(0)
  }
})
