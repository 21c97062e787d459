import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test } from '@playwright/test'
import { type Edge, startEdge } from '../support/edge.ts'
import { until } from './lab.ts'

let edge: Edge
let heard: string[]
const listener = createServer(async (request, response) => {
  heard.push(await text(request))
  response.end()
})

test.beforeAll(async () => {
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  edge = await startEdge({
    entry: new URL('./workers/agent.ts', import.meta.url),
    objects: { Shop: 'Shop' },
    vars: { LOG_URL: `http://127.0.0.1:${listener.address().port}` },
    quiet: !process.env.DUEQ_LOUD,
  })
})
test.beforeEach(() => {
  heard = []
})
test.afterAll(async () => {
  await edge.stop()
  listener.close()
})

const ask = (name: string, body: object) =>
  fetch(`${edge.url}/${name}`, { method: 'POST', body: JSON.stringify(body) })
const allHeard = () => until(() => [...heard].sort())

test("an Agent's jobs commit with its rows, and outlive a schedule that it cancels", async () => {
  expect((await ask('a', { order: 'A' })).status).toBe(200)
  expect((await ask('a', { order: 'A' })).status).toBe(500)
  await ask('a', { order: 'B', delay: 300, remindIn: 1, cancel: true })
  await allHeard().toEqual(['job A', 'job B'])
})

test("an Agent's schedules and its jobs all run after a restart, with nobody calling @long", async () => {
  await ask('b', { order: 'chained', delay: '3 seconds', remindIn: 4 })
  await ask('b', { order: 'last', delay: '6 seconds', remindIn: 7 })
  await edge.kill()
  expect(heard).toEqual([])
  await edge.restart()
  const lines = ['job chained', 'job last', 'schedule 4', 'schedule 7', 'schedule from a job']
  await allHeard().toEqual(lines)
})

test('an Agent that is destroyed takes its jobs with it', async () => {
  expect(await (await ask('c', { order: 'A', delay: '1 hour' })).json()).toBe(1)
  await ask('c', { destroy: true }).catch(() => {})
  await until(async () => (await ask('c', {})).text()).toBe('0')
})
