import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, jsonLines, test } from './fixture.ts'

/** As on a disk that fills: a write past 8 KiB is cut short, and the next one fails. */
const onSmallDisk = (redirect = '') => ({ shell: `ulimit -f 16; exec "$@" ${redirect}` })
const failed = (text) => ({ code: 1, stderr: expect.stringMatching(text) })
const LARGE = 'x'.repeat(20_000)

test('pop keeps a job whose item only partly fits on the disk', async ({ dueq, queue }) => {
  await queue.push(new Uint8Array(20_000))
  expect(await dueq(['pop', queue.name, '--bytes'], onSmallDisk('>out'))).toMatchObject(
    failed(/stays in the queue.*EFBIG/),
  )
  expect(await queue.peek()).toMatchObject([{ failures: 0 }])
})

test('pop removes just the items that fit, and the rest can be appended later', async ({
  dueq,
  queue,
  folder,
}) => {
  await queue.pushMany([1, 2, LARGE, 4])
  const pop = ['pop', queue.name, '--count', '9']
  expect((await dueq(pop, onSmallDisk('>>out'))).code).toBe(1)
  expect(await queue.count()).toBe(2)
  expect((await dueq(pop, { shell: '"$@" >>out' })).code).toBe(0)
  expect(jsonLines(readFileSync(join(folder, 'out'), 'utf8'))).toEqual([1, 2, LARGE, 4])
})

test('a command whose output is cut short fails', async ({ dueq, queue }) => {
  const id = await queue.push(LARGE)
  const commands = [['export'], ['get', id], ['list', '--json'], ['peek', '--json']]
  const runs = commands.map(([name, ...rest]) =>
    dueq([name, queue.name, ...rest], onSmallDisk(`>${name}`)),
  )
  expect(await Promise.all(runs)).toMatchObject(commands.map(() => failed(/Could not write/)))
})

test('an export that does not fit leaves the earlier one, and no other file', async ({
  dueq,
  queue,
  folder,
  file,
}) => {
  await queue.push(LARGE)
  const backup = file('backup', 'old')
  expect(await dueq(['export', queue.name, backup, '--force'], onSmallDisk())).toMatchObject(
    failed(/Could not write .*backup: EFBIG/),
  )
  expect(readdirSync(folder)).toEqual([backup])
  expect(readFileSync(join(folder, backup), 'utf8')).toBe('old')
})

test('a push whose id cannot be printed says that the job is in the queue', async ({
  dueq,
  queue,
}) => {
  const run = await dueq(['push', queue.name, '1'], { shell: '"$@" >/dev/full' })
  const [{ id }] = await queue.peek()
  expect(run).toMatchObject(failed(new RegExp(`ENOSPC.*did take effect: ${id}`)))
})

test("work stops, and keeps the job, when a program's output does not fit", async ({
  dueq,
  queue,
}) => {
  await queue.pushMany([LARGE, 2], { maxAttempts: 1 })
  const work = ['work', queue.name, '--until-empty', '--', 'sh', '-c', 'cat; true']
  expect(await dueq(work, onSmallDisk('>out'))).toMatchObject(failed(/program's output.*EFBIG/))
  expect(await queue.peek(2)).toMatchObject([{ failures: 0 }, { attempt: 0 }])
})

test('work goes on when only its log is full', async ({ dueq, queue }) => {
  await queue.pushMany([LARGE, LARGE])
  const work = ['work', queue.name, '--until-empty', '--verbose', '--', 'sh', '-c', 'cat >&2']
  expect((await dueq(work, onSmallDisk('2>log'))).code).toBe(0)
  expect((await queue.stats()).totals).toMatchObject({ done: 2 })
})
