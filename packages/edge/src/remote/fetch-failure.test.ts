import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import * as http from 'node:http'
import * as https from 'node:https'
import * as net from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { openQueue } from '../client.ts'
import { Endpoint } from './endpoint.ts'

const folder = mkdtempSync(join(tmpdir(), 'dueq-'))
const servers: net.Server[] = []
afterAll(() => {
  rmSync(folder, { recursive: true })
  for (const server of servers) server.close()
})

function certificate(name: string, ...args: string[]) {
  const newKey = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=${name}`
  const files = ['-keyout', `${name}.key`, '-out', `${name}.pem`]
  execFileSync('openssl', [...newKey.split(' '), ...files, ...args], { cwd: folder, stdio: 'pipe' })
  const [key, cert] = ['key', 'pem'].map((type) => readFileSync(join(folder, `${name}.${type}`)))
  return { key, cert }
}

async function urlOf(server: net.Server, scheme = 'https') {
  servers.push(server)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `${scheme}://127.0.0.1:${server.address().port}`
}

const post = (options) =>
  new Endpoint(options)
    .post('/batch', new Uint8Array(1), new AbortController().signal)
    .catch((error) => error)

const root = certificate('root')
const leaf = certificate('leaf', '-CA', 'root.pem', '-CAkey', 'root.key')

test.each([
  ['a chain that lacks its issuer', () => https.createServer(leaf), 'unable to verify'],
  ['a self-signed certificate', () => https.createServer(root), 'self-signed'],
  ['a server with no TLS', () => http.createServer(), 'begin url with http://'],
  ['a server with no certificate', () => https.createServer(), 'handshake failure'],
  [
    'a server that hangs up on the handshake',
    () => net.createServer((socket) => socket.once('data', () => socket.end())),
    'before secure TLS',
  ],
])('%s is UNAVAILABLE, with the cause', async (_, serve, says) => {
  expect(await post({ url: await urlOf(serve()) })).toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining(says),
    cause: { code: expect.any(String) },
  })
})

test('a push to such a server gives up within seconds', { timeout: 30_000 }, async () => {
  const queue = openQueue('q', { url: await urlOf(https.createServer(leaf)) })
  await expect(queue.push(1)).rejects.toMatchObject({ code: 'UNAVAILABLE' })
})

test('a name whose every address fails is UNAVAILABLE, and so is a 526 from Cloudflare', async () => {
  const each = Object.assign(new Error('connect ENETUNREACH'), { syscall: 'connect' })
  const cause = Object.assign(new AggregateError([each, each]), { code: 'ENETUNREACH' })
  for (const [fetch, says] of [
    [() => Promise.reject(new TypeError('fetch failed', { cause })), 'ENETUNREACH'],
    [async () => new Response('', { status: 526 }), 'certificate'],
  ]) {
    expect(await post({ url: 'http://localhost', fetch })).toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining(says),
    })
  }
})

test('a server that hangs up after the request leaves its outcome in doubt', async () => {
  const url = await urlOf(
    http.createServer(({ socket }) => socket.destroy()),
    'http',
  )
  const error = await post({ url })
  expect([error.code, error.message]).toEqual([undefined, 'fetch failed: other side closed'])
})
