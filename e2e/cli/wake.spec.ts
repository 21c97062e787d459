import { openQueue } from 'dueq/client'
import { startEdge } from '../support/edge.ts'
import { expect, SECRET, test } from './fixture.ts'

test('wake sets lost alarms again, and names each queue that cannot start', async ({ dueq }) => {
  const edge = await startEdge({
    entry: new URL('../edge/workers/subclasses.ts', import.meta.url),
    objects: { Counter: 'Counter' },
    vars: { DUEQ_TOKEN: SECRET },
    quiet: true,
  })
  const post = (path: string, ...args: unknown[]) =>
    fetch(edge.url + path, { method: 'POST', body: JSON.stringify(args) }).then((r) => r.json())
  const runs = async (name: string) => (await post('/log', name)).value.length
  const url = `${edge.url}/Counter`
  try {
    for (const name of ['a', 'b', 'broken']) {
      await using queue = openQueue(name, { url, token: SECRET })
      await queue.schedule('tick', { every: 300, item: 0 })
      await post('/probe', 'Counter', name, 'dropAlarmAndEvict')
    }
    await post('/flag', 'broken', true)
    const before = { a: await runs('a'), b: await runs('b') }
    expect(await dueq(['wake', '--url', url])).toEqual({
      code: 5,
      stdout: 'Woke 2 of 3 queues.\n',
      stderr: expect.stringMatching(/^dueq: broken: .*a bad deploy/),
    })
    for (const name of ['a', 'b'])
      await expect.poll(() => runs(name)).toBeGreaterThan(before[name] + 1)
    expect((await dueq(['wake', 'a', '--url', url, '--json'])).stdout).toBe(
      '{"woken":1,"failed":0}\n',
    )
  } finally {
    await edge.stop()
  }
})
