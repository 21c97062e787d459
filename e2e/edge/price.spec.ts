// Counts the rows and requests behind the table in docs/edge.md#cost, and prints its lines.
import { expect } from '@playwright/test'
import { range, until } from './lab.ts'
import { testOn } from './strict/fixture.ts'

const test = testOn('priced.ts', ['Handled', 'OneByOne', 'SideBySide', 'Attached', 'Caller'])
const DOLLARS_PER_MILLION = { rows: 1, requests: 0.15 }

for (const [what, binding, perCall, calls, pauseMs, mostDollars] of [
  ['100 a call to handleMany', 'Handled', 100, 600, 0, 0.1],
  ['100 a call to handle', 'OneByOne', 100, 30, 0, 2.5],
  ['100 a call to handle, eight at once', 'SideBySide', 100, 60, 0, 0.4],
  ['one at a time', 'Handled', 1, 600, 25, 7],
  ['one at a time by pushSync', 'Attached', 1, 600, 25, 9],
  ['one in a long while', 'Handled', 1, 2, 35_000, 8],
  ['one in a long while by pushSync', 'Attached', 1, 2, 35_000, 11],
] as const) {
  test(`a million jobs, ${what}, cost under $${mostDollars} @long`, async ({ lab }) => {
    test.setTimeout(300_000)
    const caller = lab.object('Caller', 'caller')
    // The first makes the tables, and lists the queue.
    await caller.push(binding, lab.name, 1, pauseMs)
    const before = await caller.bill(binding, lab.name)
    for (const _ of range(calls)) await caller.push(binding, lab.name, perCall, pauseMs)
    const jobs = calls * perCall
    const handled = async () => (await lab.call('/log', lab.name)).reduce((sum, n) => sum + n, 0)
    await until(handled).toBe(jobs + 1)
    const after = await caller.bill(binding, lab.name)
    const [written, alarms, requests] = ['rows', 'alarms', 'requests'].map(
      (field) => (after[field] - before[field]) / jobs,
    )
    // Each commit's row is deleted at the next checkpoint, which a short run does not reach.
    const owed = (after.journal - before.journal) / jobs
    const rows = written + alarms + owed
    const dollars = rows * DOLLARS_PER_MILLION.rows + requests * DOLLARS_PER_MILLION.requests
    console.log(what, { written, alarms, owed, rows, requests, dollars })
    expect(dollars).toBeGreaterThan(0)
    expect(dollars).toBeLessThan(mostDollars)
  })
}
