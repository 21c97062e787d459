import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { codeOf, frameOf, Lab, range, test, until } from './lab.ts'

/** The runtime hibernates an object after 10 seconds with no request and no timer. */
const HIBERNATION_MS = 11_000
const typesIn = ({ notice }) => notice.events.map(([type]) => type)

/** Each leaves its queue idle, and returns what to check once the object has hibernated. */
const BEFORE_HIBERNATION = {
  async waiters(lab: Lab) {
    await lab.open({ transport: 'http' }).resume()
    const waits = [
      lab.open({ transport: 'websocket' }).pop({ wait: Infinity }),
      lab.open({ transport: 'http' }).pop({ wait: Infinity }),
      lab.rpc('pop', { wait: '1 minute' }),
      lab.http('POST pop', { wait: '1 minute' }).then(({ json }) => json.item),
    ]
    await until(() => lab.probe('sockets')).toBe(4)
    return async () => {
      await lab.rpc('pushMany', range(4))
      expect((await Promise.all(waits)).sort()).toEqual(range(4))
    }
  },
  async subscriber(lab: Lab) {
    const queue = lab.open({ transport: 'websocket' })
    const heard: unknown[] = []
    queue.subscribe((_, events) => heard.push(...events))
    await queue.resume()
    return async () => {
      // The commit that wakes the object is the one whose events would be easiest to lose.
      const id = await lab.rpc('push', 1)
      await until(() => heard).toEqual([{ type: 'pushed', id }])
    }
  },
  async silentSocket(lab: Lab) {
    const [silent, pinging] = [await lab.socket(), await lab.socket()]
    await pinging.ask('ping')
    await lab.probe('ageSockets', 6 * 60_000)
    return async () => {
      await lab.rpc('push', 1)
      await until(() => silent.socket.readyState).not.toBe(WebSocket.OPEN)
      expect((await pinging.ask(frameOf([{ op: 'stats' }]))).outcomes[0].value.ready).toBe(1)
    }
  },
  async slowSubscriber(lab: Lab) {
    const { ask, socket, next } = await lab.socket()
    await ask({ type: 'watch', id: 1, level: 'events' })
    await lab.rpc('push', 1)
    socket.send('ping')
    expect(await next()).toBe('pong')
    return async () => {
      const message = await ask({ type: 'ack', id: 1 })
      expect([typesIn(message), message.notice.stats.ready]).toEqual([['missed'], 1])
    }
  },
}

test('an idle queue with waiters does no work and hibernates, and a push wakes them @long', async ({
  edge,
}) => {
  const scenarios = Object.values(BEFORE_HIBERNATION).map(async (setUp) => {
    const lab = new Lab(edge)
    const checkAwake = await setUp(lab)
    // A queue that is new has an alarm ten seconds off, which would put off its hibernation.
    await lab.probe('dropAlarm')
    const { life } = await lab.probe('usage')
    // A timer, or any request in the meantime, keeps the old instance alive. On a slow machine the
    // set-up's last messages may do so for a while.
    const usageLater = () => sleep(HIBERNATION_MS).then(() => lab.probe('usage'))
    let usage = await usageLater()
    for (const _ of range(3)) if (usage.life === life) usage = await usageLater()
    expect(usage.life).not.toBe(life)
    expect(usage).toMatchObject({ rows: 0, alarms: 0, commits: 0 })
    await checkAwake()
    await lab.close()
  })
  await Promise.all(scenarios)
})

test('a subscriber that does not acknowledge is sent nothing, then one merged notice', async ({
  lab,
}) => {
  const { ask, heard } = await lab.socket()
  await ask({ type: 'watch', id: 7, level: 'events' })
  const ids = []
  for (const at of range(10)) ids.push(await lab.rpc('push', at))
  expect([await ask('ping'), heard]).toEqual(['pong', []])
  const { notice } = await ask({ type: 'ack', id: 7 })
  expect(notice.events.flatMap(([, each]) => each)).toEqual(ids)
  expect(notice.stats.ready).toBe(10)
})

test('a subscriber that long-polls misses no event between its requests', async ({ lab }) => {
  const heard: unknown[] = []
  const queue = lab.open({ transport: 'http' })
  queue.subscribe((_, events) => heard.push(...events))
  await until(() => queue.snapshot()).toBeDefined()
  const ids = []
  for (const at of range(20)) ids.push(await lab.rpc('push', at))
  await until(() => heard).toEqual(ids.map((id) => ({ type: 'pushed', id })))
})

test('a waiting request whose caller has gone takes no job', async ({ lab }) => {
  const leave = new AbortController()
  const headers = { authorization: 'Bearer anyone' }
  const address = `${lab.url}/anyone/queues/${lab.name}/pop?wait=1m`
  const waiting = fetch(address, { method: 'POST', headers, signal: leave.signal })
  await until(() => lab.probe('sockets')).toBe(1)
  leave.abort()
  await expect(waiting).rejects.toThrow()
  await lab.rpc('push', 'still here')
  // A caller that stays goes through the same steps, and begins them later.
  const staying = lab.http('POST pop', { wait: '1 minute', names: ['mine'] })
  await until(() => lab.probe('sockets')).toBe(1)
  await lab.rpc('push', 'mine', { name: 'mine' })
  expect((await staying).json).toEqual({ item: 'mine' })
  expect(await lab.rpc('pop')).toBe('still here')
})

test('a waiting request takes a job only by coming back, as behind a proxy', async ({ lab }) => {
  const init = { method: 'POST', headers: { authorization: 'Bearer anyone' }, redirect: 'manual' }
  for (const route of ['pop?', 'pop-many?count=2&', 'reserve?']) {
    const address = `${lab.url}/anyone/queues/${lab.name}/${route}wait=1m`
    const waiting = fetch(address, init)
    await until(() => lab.probe('sockets')).toBe(1)
    await lab.rpc('push', 'kept')
    const { status, headers } = await waiting
    expect([status, await lab.rpc('count', 'ready')]).toEqual([307, 1])
    const again = await fetch(new URL(headers.get('location'), address), init)
    expect(await again.text()).toContain('"item":"kept"')
    await until(() => lab.probe('sockets')).toBe(0)
  }
})

test('a wait that comes back keeps its deadline, and ends after eight turns', async ({ lab }) => {
  for (const soFar of [`1-${Date.now() + 200}`, `8-${Date.now() + 600_000}`]) {
    expect((await lab.http(`POST pop?wait=2m&comeback=${soFar}`)).status).toBe(204)
  }
})

test('sockets and waiting requests share one limit, and calls go on beyond it', async ({ lab }) => {
  lab.mount = '/small'
  const sockets = await Promise.all(range(3).map(() => lab.socket()))
  await expect(lab.socket()).rejects.toMatchObject({ type: 'error' })
  const { status, json } = await lab.http('POST pop', { wait: 5000 })
  expect([status, json.error.message]).toEqual([503, expect.stringContaining('maxSockets')])
  const queue = lab.open({ transport: 'websocket' })
  expect((await queue.stats()).transport).toBe('http')

  const waiting = queue.pop({ wait: '1 minute' })
  sockets[0].socket.close()
  await lab.rpc('push', 'made it')
  expect(await waiting).toBe('made it')
})

test('the default transport takes to a socket when calls come fast, and lets it go', async ({
  lab,
}) => {
  const queue = lab.open()
  expect((await queue.stats()).transport).toBe('http')
  expect(await lab.probe('sockets')).toBe(0)
  while ((await queue.stats()).transport !== 'websocket');
  await until(() => lab.probe('sockets')).toBe(0)
  expect(await codeOf(queue.push(1))).toBe('no error')
})
