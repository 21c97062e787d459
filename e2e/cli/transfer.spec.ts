import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, jsonLines, test } from './fixture.ts'

const refused = (text) => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) })

test('push takes JSON, text or bytes, from an argument, a file or standard input', async ({
  dueq,
  queue,
  file,
}) => {
  const push = (args, input) => dueq(['push', queue.name, ...args], { input })
  const { stdout } = await push([
    '{"a":1}',
    '--eta',
    '-1 hour',
    '--priority',
    '-5',
    '--Max-Attempts',
    'infinity',
  ])
  expect(await queue.get(stdout.trim())).toMatchObject({ priority: -5, maxAttempts: Infinity })
  await push(['--text', '42'])
  await push(['--file', file('item.json', '\ufeff{\r\n  "b": "é"\r\n}\r\n')])
  await push(['--text'], 'two\nlines\n')
  await push(['--bytes'], Uint8Array.of(0, 255))
  expect(await queue.popMany(9)).toEqual([
    { a: 1 },
    '42',
    { b: 'é' },
    'two\nlines',
    Uint8Array.of(0, 255),
  ])
})

test('push guesses nothing', async ({ dueq, queue }) => {
  const push = (args, input) => dueq(['push', queue.name, ...args], { input })
  expect(
    await Promise.all([
      push(['hello']),
      push([], '1\n2\n'),
      push(['--text'], ''),
      push(['--text'], Uint8Array.of(0xe9)),
      push(['1', '--eta', '03/04/2027']),
      push(['--lines', '--key', 'k'], '1\n2\n'),
      push(['--lines'], '1\n{"id":9007199254740993}\n'),
      push(['--file', 'missing']),
    ]),
  ).toMatchObject(
    [
      'add --text',
      'add --lines',
      'is empty',
      'not UTF-8',
      '03/04/2027',
      'do not go together',
      'Line 2 holds the number',
      'no such file',
    ].map(refused),
  )
  expect(await queue.count()).toBe(0)
})

test('an argument that is not UTF-8 is refused, not stored with a stand-in', async ({
  dueq,
  queue,
}) => {
  const shell = `"$@" "$(printf 'caf\\351')"`
  const runs = [['--text'], ['1', '--key']].map((words) =>
    dueq(['push', queue.name, ...words], { shell }),
  )
  expect(await Promise.all(runs)).toMatchObject([refused('not UTF-8'), refused('not UTF-8')])
  expect(await queue.count()).toBe(0)
})

test('--lines reads a file as people save it', async ({ dueq, queue }) => {
  const input = '\ufeff{"a":1}\r\n\r\n  \r\n"b"\r3'
  expect((await dueq(['push', queue.name, '--lines'], { input })).stdout).toBe('Pushed 3 jobs.\n')
  await dueq(['push', queue.name, '--lines', '--text'], { input })
  expect(await queue.popMany(9)).toEqual([{ a: 1 }, 'b', 3, '{"a":1}', '"b"', '3'])
})

test('a bad line is named, with how much went in before it', async ({ dueq, queue }) => {
  const push = (input) => dueq(['push', queue.name, '--lines'], { input })
  expect((await push('1\n\n{oops\n')).stderr).toMatch(/Line 3 is not JSON.*Nothing was pushed/)
  expect((await push(`${'1\n'.repeat(10_002)}oops\n`)).stderr).toMatch(
    /Line 10003 .*Pushed 10,000 jobs, up to but not including line 10001/,
  )
  expect(await queue.clear()).toBe(10_000)
  const imported = await dueq(['import', queue.name], {
    input: '{"item":1}\n{"item":2,"eta":"banana"}\n',
  })
  expect(imported).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Line 2: .*1 job was imported/),
  })
})

test('an export imports whole into another queue, and only once', async ({
  dueq,
  queue,
  folder,
  file,
}) => {
  await queue.pushMany([{ a: 1 }, new Map([[1, new Date(0)]])], { priority: 3 })
  expect((await dueq(['export', queue.name, 'all.jsonl'])).stdout).toBe(
    'Exported 2 jobs to all.jsonl.\n',
  )
  const exported = readFileSync(join(folder, 'all.jsonl'), 'utf8')
  const copy = `${queue.name}-copy`
  const resaved = file(
    'resaved.jsonl',
    `\ufeff${exported.replaceAll('\n', '\r\n\r\n').replace('"ready"', '" READY "')}`,
  )
  expect((await dueq(['import', copy, resaved])).stdout).toBe('Imported 2 jobs.\n')
  expect(JSON.parse((await dueq(['import', copy, '--json'], { input: exported })).stdout)).toEqual({
    imported: 0,
    skipped: 2,
  })
  const jobsIn = (text) =>
    jsonLines(text)
      .filter((line) => !line.dueq)
      .map(({ id, item, priority }) => ({ id, item, priority }))
  expect(jobsIn((await dueq(['export', copy])).stdout)).toEqual(jobsIn(exported))
  expect(jobsIn(exported)).toHaveLength(2)
})

test('an earlier backup is replaced only on request, and only by a whole export', async ({
  dueq,
  queue,
  folder,
  file,
}) => {
  const backup = file('backup', 'old')
  expect(await dueq(['export', queue.name, backup])).toMatchObject(refused('--force'))
  expect(
    (await dueq(['export', queue.name, backup, '--force'], { env: { DUEQ_TOKEN: 'wrong' } })).code,
  ).toBe(4)
  expect([readdirSync(folder), readFileSync(join(folder, backup), 'utf8')]).toEqual([
    [backup],
    'old',
  ])
})

test('input that is no export is refused with its cause', async ({ dueq, queue }) => {
  const inputs = ['', '[\n{"item":1}\n]\n', '{"id":"a","item":1}\n']
  const runs = await Promise.all(inputs.map((input) => dueq(['import', queue.name], { input })))
  expect(runs).toMatchObject(['is empty', 'a JSON array', 'an id and no state'].map(refused))
})

test('an interrupted import says how far it got', async ({ dueq, queue }) => {
  const run = dueq(['import', queue.name], {
    input: '{"item":1}\n'.repeat(1001),
    keepsInputOpen: true,
  })
  await expect.poll(() => queue.count()).toBe(1000)
  run.child.kill('SIGINT')
  expect(await run).toMatchObject({
    code: 130,
    stderr: expect.stringMatching(/Interrupted. 100[01] jobs were imported/),
  })
})
