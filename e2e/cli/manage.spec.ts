import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { expect, jsonLines, SECRET, test } from './fixture.ts'

test('help needs no set-up, and wrong usage says what to do', async ({ dueq, cli }) => {
  const bare = { env: { DUEQ_URL: undefined, DUEQ_TOKEN: undefined } }
  expect(readFileSync(cli, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/)
  expect(await dueq(['--help'], bare)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('export'),
  })
  expect((await dueq(['help', 'WORK'], bare)).stdout).toContain('--exit-after DURATION')
  expect(await dueq(['lsit'], bare)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('one of queues, count, stats'),
  })
  expect(await dueq(['stats', 'q'], bare)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Set DUEQ_URL'),
  })
})

test('an argument that would have no effect is refused', async ({ dueq, queue }) => {
  const cases = [
    [['--version', 'extra'], '"extra" does not go'],
    [['help', 'push', 'extra'], '"extra" does not go'],
    [['retry', queue.name, '--all', '--text'], '--text goes only with --item'],
    [['push', queue.name, '1', '--time-zone', 'UTC'], '--time-zone goes only with --eta or'],
    [['export', queue.name, '--force'], '--force goes only with a FILE'],
    [['token', queue.name, '--allow', 'read', '--url', 'x'], 'Unknown option --url'],
  ]
  expect(await Promise.all(cases.map(([words]) => dueq(words)))).toMatchObject(
    cases.map(([, message]) => ({ code: 2, stderr: expect.stringContaining(message) })),
  )
})

test('a wrong path in the address names DUEQ_URL', async ({ dueq, edge }) => {
  for (const words of [['stats', 'q'], ['queues']]) {
    expect(await dueq(words, { env: { DUEQ_URL: `${edge.url}/wrong` } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Check DUEQ_URL'),
    })
  }
})

test('queues, stats, peek and list show a queue, and change nothing', async ({ dueq, queue }) => {
  const ids = await queue.pushMany([{ n: 1 }, new Map([[1, 2]]), 3], (_, at) =>
    at === 2 ? '+1 hour' : undefined,
  )
  await expect
    .poll(async () => (await dueq(['queues', 'q'])).stdout.split('\n'))
    .toContain(queue.name)
  expect((await dueq(['count', queue.name])).stdout).toBe('3\n')
  expect((await dueq(['stats', queue.name])).stdout).toMatch(/^delayed +1\nblocked +0\nready +2\n/)
  expect((await dueq(['peek', queue.name])).stdout).toMatch(
    new RegExp(`^ID .*ITEM\n${ids[0]} +ready .* {"n":1}\n$`),
  )
  const ready = jsonLines((await dueq(['LIST', queue.name, '--State', 'READY', '--JSON'])).stdout)
  expect(ready).toMatchObject([
    { item: { n: 1 }, attempt: 0 },
    { itemPreview: 'Map(1) { 1 => 2 }' },
  ])
  expect(ready[1]).not.toHaveProperty('item')
})

test('list says when there are more, pages with --all, and is quiet before head', async ({
  dueq,
  queue,
}) => {
  await queue.pushMany(Array.from({ length: 1500 }, (_, n) => n))
  expect((await dueq(['list', queue.name, '--limit', '2'])).stderr).toContain('There are more')
  const all = jsonLines((await dueq(['list', queue.name, '--all', '--json'])).stdout)
  expect(all.map((job) => job.item)).toEqual([...Array(1500).keys()])
  expect(
    (await dueq(['list', queue.name, '--all', '--json'], { shell: '"$@" | head -1' })).stderr,
  ).toBe('')
})

test('retry and cancel act on each job named, and tell of those that are missing', async ({
  dueq,
  queue,
}) => {
  const [a, b, c] = await queue.pushMany(['a', 'b', 'c'], (key) => ({ key }))
  for (const lease of await queue.reserveMany(3))
    await lease.abort(new Error('first line\nsecond line'))
  expect((await dueq(['get', queue.name, a])).stdout).toMatch(
    /error +Error: first line\n +second line\n$/,
  )
  await dueq(['retry', queue.name, '--key', 'a', '--item', '{"fixed":true}'])
  expect(await queue.get(a)).toMatchObject({ state: 'ready', item: { fixed: true } })
  const cancelled = await dueq(['cancel', queue.name, 'nothing', b, '--json'])
  expect(cancelled.code).toBe(3)
  expect(JSON.parse(cancelled.stderr).error.message).toContain('job nothing')
  expect(jsonLines(cancelled.stdout)).toEqual([{ id: b, was: 'failed' }])
  expect((await dueq(['retry', queue.name, '--all'])).stdout).toBe('Retried 1 job.\n')
  expect((await queue.get(c)).state).toBe('ready')
})

test('pause and resume; clear needs --force', async ({ dueq, queue }) => {
  await queue.pushMany([1, 2, 3], (n) => ({ delay: n === 3 ? '1h' : 0 }))
  await dueq(['pause', queue.name, '--until', '+1 hour', '--reason', 'Deploy'])
  expect(JSON.parse((await dueq(['stats', queue.name, '--json'])).stdout).paused.reason).toBe(
    'Deploy',
  )
  await dueq(['resume', queue.name])
  expect(await dueq(['clear', queue.name])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--force'),
  })
  expect(await queue.stats()).toMatchObject({ paused: false, outstanding: 3 })
  expect((await dueq(['clear', queue.name, '--state', 'Delayed', '--force'])).stdout).toBe(
    'Removed 1 job.\n',
  )
  expect((await dueq(['clear', queue.name, '--force', '--json'])).stdout).toBe('{"removed":2}\n')
})

test('job text cannot drive the terminal', async ({ dueq, queue }) => {
  const text = '\x1b[2J\x9b1m\r\x07\u202e\x7f'
  const id = await queue.push(text, { name: text, key: text })
  await (await queue.reserve()).fail(new Error(text))
  await queue.retry(id)
  await queue.pause({ reason: text })
  const commands = [
    ['list'],
    ['list', '--json'],
    ['get', id],
    ['stats'],
    ['cancel', '--key', `${text}!`],
  ]
  const runs = await Promise.all(
    commands.map(([name, ...rest]) => dueq([name, queue.name, ...rest])),
  )
  await queue.resume()
  runs.push(await dueq(['pop', queue.name]))
  for (const { stdout, stderr } of runs) {
    expect(stdout + stderr).toContain('\\u001b[2J\\u009b')
    expect((stdout + stderr).replaceAll('\n', '')).toMatch(/^[ -~]+$/)
  }
  expect(JSON.parse(runs.at(-1).stdout)).toBe(text)
})

test('a minted token can do what it names, and no more', async ({ dueq, queue }) => {
  const minted = await dueq(['token', queue.name, '--allow', 'Push, READ', '--expires-in', '1h'])
  const limited = { env: { DUEQ_TOKEN: minted.stdout } }
  expect(minted.stdout).not.toContain(SECRET)
  expect((await dueq(['push', queue.name, '1'], limited)).code).toBe(0)
  expect((await dueq(['pop', queue.name], limited)).code).toBe(4)
  expect((await dueq(['push', 'other', '1'], limited)).code).toBe(4)
  expect((await dueq(['token', 'other', '--allow', 'manage'], limited)).code).toBe(2)
  expect(await queue.count()).toBe(1)
})

test('no error shows the token', async ({ dueq, edge, queue }) => {
  const runs = await Promise.all([
    dueq(['stats', queue.name, `--token=${SECRET}`]),
    dueq([SECRET]),
    dueq(['stats', queue.name], { env: { DUEQ_TOKEN: `${SECRET}\nmore` } }),
    dueq(['stats', queue.name, '--json'], { env: { DUEQ_TOKEN: `${SECRET}-wrong` } }),
    dueq(['stats', queue.name, '--url', edge.url.replace('//', `//user:${SECRET}@`)]),
  ])
  expect(runs.map((run) => run.code)).toEqual([2, 2, 2, 4, 2])
  for (const { stdout, stderr } of runs) expect(stdout + stderr).not.toContain(SECRET)
  expect(JSON.parse(runs[3].stderr).error.code).toBe('UNAUTHORIZED')
})

test('a server that is down gives exit code 5', async ({ dueq }) => {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  await once(server.close(), 'close')
  expect(await dueq(['queues', '--url', url])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('ECONNREFUSED'),
  })
})

test('https to a server with no TLS gives exit code 5, and says what to change', async ({
  dueq,
  edge,
}) => {
  expect(await dueq(['queues', '--url', edge.url.replace('http:', 'https:')])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('begin DUEQ_URL or --url with http://'),
  })
})
