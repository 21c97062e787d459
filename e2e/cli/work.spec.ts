import { existsSync } from 'node:fs'
import { join } from 'node:path'
import {
  expect,
  isRunning,
  jsonLines,
  SECRET,
  STARTED,
  sh,
  startedPids,
  test,
  UNTIL_GO,
} from './fixture.ts'

test('the program gets the item on standard input, the facts in variables, and no token', async ({
  dueq,
  queue,
  folder,
}) => {
  const item = { text: '$(touch hacked); `touch hacked`' }
  const id = await queue.push(item, { name: 'greet', key: 'a\0b' })
  const script =
    'cat; echo "$DUEQ_QUEUE $DUEQ_JOB_ID $DUEQ_JOB_NAME $DUEQ_JOB_KEY $DUEQ_JOB_ATTEMPT [$DUEQ_JOB_GROUP$DUEQ_TOKEN] $0"'
  const run = await dueq(
    ['work', queue.name, '--limit', '1', '--verbose', ...sh(script), '$HOME; --JSON'],
    { env: { DUEQ_JOB_GROUP: 'stale' } },
  )
  expect(run.stdout).toBe(
    `${JSON.stringify(item)}\n${queue.name} ${id} greet a\ufffdb 1 [] $HOME; --JSON\n`,
  )
  expect(run.stderr).toMatch(
    new RegExp(`${id}, attempt 1: started.\n.*${id}, attempt 1: done after`),
  )
  expect(run.code).toBe(0)
  expect(existsSync(join(folder, 'hacked'))).toBe(false)
  expect(await queue.count()).toBe(0)
})

test('--pass-token hands it over, and it stays out of the stored error', async ({
  dueq,
  queue,
}) => {
  const id = await queue.push(1, { maxAttempts: 1 })
  await dueq([
    'work',
    queue.name,
    '--until-empty',
    '--pass-token',
    ...sh('echo "is $DUEQ_TOKEN" >&2; exit 1'),
  ])
  const { message } = (await queue.get(id)).error
  expect(message).toBe('Exited with 1.\nis [token]')
  expect(message).not.toContain(SECRET)
})

test('the exit code is the verdict, and the end of stderr the error', async ({ dueq, queue }) => {
  const items = [
    'exit 0',
    'seq 5000 >&2; exit 3',
    'exit 65',
    'exit 75',
    'kill -9 $$',
    { not: 'text' },
  ]
  const ids = await queue.pushMany(items, { backoff: '1 hour' })
  const run = await dueq(['work', queue.name, '--until-empty', '--text', '--json', '--', 'sh'])
  expect(run.code).toBe(0)
  const endings = jsonLines(run.stdout).filter((event) => event.type !== 'started')
  expect(endings.map((event) => event.type)).toEqual([
    'done',
    'retrying',
    'failed',
    'released',
    'retrying',
    'failed',
  ])
  const jobs = await Promise.all(ids.map((id) => queue.get(id)))
  expect(jobs).toMatchObject([
    undefined,
    {
      state: 'delayed',
      failures: 1,
      error: { message: expect.stringMatching(/^Exited with 3\.\n.*\n5000$/s) },
    },
    { state: 'failed' },
    { state: 'delayed', failures: 0 },
    { state: 'delayed', error: { message: 'Ended by SIGKILL.' } },
    { state: 'failed', error: { message: expect.stringContaining('Leave out --text') } },
  ])
  expect(jobs[1].error.message.length).toBeLessThan(4200)
})

test('--concurrency runs programs side by side, up to --limit', async ({ dueq, queue, file }) => {
  // More than a pipe holds, and never read.
  await queue.pushMany(Array(6).fill('x'.repeat(300_000)))
  const run = dueq([
    'work',
    queue.name,
    '--concurrency',
    '3',
    '--limit',
    '4',
    ...sh(`${STARTED}; ${UNTIL_GO}`),
  ])
  await startedPids(run, 3)
  expect(await queue.count('reserved')).toBe(3)
  file('go', '')
  expect((await run).code).toBe(0)
  expect(await queue.stats()).toMatchObject({ ready: 2, reserved: 0 })
})

test('--exit-after ends a worker that is waiting', async ({ dueq, queue }) => {
  expect(await dueq(['work', queue.name, '--exit-after', '200ms', '--', 'true'])).toEqual({
    code: 0,
    stdout: '',
    stderr: '',
  })
})

test('a program that cannot be run costs no job an attempt', async ({ dueq, queue, file }) => {
  await queue.pushMany([1, 2, 3], { maxAttempts: 1 })
  for (const [program, code] of [
    [['--', './missing'], 127],
    [['--', `./${file('plain', '')}`], 126],
    [sh('./missing'), 127],
  ]) {
    const run = await dueq(['work', queue.name, '--concurrency', '2', ...program])
    expect(run).toMatchObject({ code, stderr: expect.stringContaining('Could not run') })
  }
  expect((await queue.peek(3)).map((job) => [job.item, job.failures])).toEqual([
    [1, 0],
    [2, 0],
    [3, 0],
  ])
})

test("cancelling a job ends its program's children, and no other program", async ({
  dueq,
  queue,
  file,
}) => {
  const run = dueq([
    'work',
    queue.name,
    '--concurrency',
    '2',
    '--limit',
    '2',
    ...sh(`sh -c '${STARTED}; ${UNTIL_GO}' & wait`),
  ])
  const doomed = await queue.push(1)
  await startedPids(run)
  const spared = await queue.push(2)
  const [first, second] = await startedPids(run, 2)
  await queue.cancel(doomed)
  await expect.poll(() => isRunning(first)).toBe(false)
  expect(isRunning(second)).toBe(true)
  file('go', '')
  expect(await run).toMatchObject({ code: 0, stderr: expect.stringContaining('was cancelled') })
  expect(await queue.result(spared)).toBeUndefined()
})

test('--timeout kills even a program that ignores SIGTERM, and fails the attempt @long', async ({
  dueq,
  queue,
}) => {
  const id = await queue.push(1, { maxAttempts: 1 })
  const run = await dueq([
    'work',
    queue.name,
    '--limit',
    '1',
    '--timeout',
    '300ms',
    ...sh(`trap '' TERM; ${STARTED}; ${UNTIL_GO}; echo outlived`),
  ])
  expect(run.stdout).not.toContain('outlived')
  expect((await queue.get(id)).error.message).toBe('Ran past its timeout of 300 ms.')
})

test('a token that may not consume stops it, with one message', async ({ dueq, queue }) => {
  const run = await dueq(['work', queue.name, '--', 'true'], {
    env: { DUEQ_TOKEN: 'not-the-secret' },
  })
  expect(run.code).toBe(4)
  expect(run.stderr).toMatch(/^dueq: [^\n]*DUEQ_TOKEN[^\n]*\n$/)
})
