// Each case checks its own outcome, and its process dies if it needs over 128 MB of heap.
import { expect, test } from 'vitest'
import { ENDINGS } from './cases.ts'
import { killCase, runCase } from './run-case.ts'

const MIB = 2 ** 20
const PATIENCE = { timeout: 30 * 60_000 }
const SHAPES = [
  ['children', 1_000_000],
  ['chain', 200_000],
]

for (const [shape, size] of SHAPES) {
  test.for(Object.keys(ENDINGS))(`${shape} of ${size}: %s`, PATIENCE, async (ending) => {
    const { largestWriteBytes } = await runCase(`${shape}, ${ending}`, size)
    expect(largestWriteBytes).toBeLessThan(16 * MIB)
  })

  test.for([
    ['acknowledged', ({ outstanding, totals }) => outstanding + totals.done],
    ['failed', ({ failed }) => failed],
    ['cancelled', ({ failed }) => failed + 1],
  ])(`${shape} of ${size}: %s, and killed in the middle`, PATIENCE, async ([ending, accounted]) => {
    const stats = await killCase(`${shape}, ${ending}`, size)
    expect([accounted(stats), stats.lost]).toEqual([size + 1, 0])
    if (shape === 'children') expect(stats.blocked).toBe(0)
  })

  test(`${shape} of ${size}: a kill while clearing leaves the rest whole`, PATIENCE, async () => {
    const { outstanding, ready, lost } = await killCase(`${shape}, cleared`, size)
    expect([ready, lost]).toEqual([1, 0])
    expect(size + 1 - outstanding).toBeGreaterThan(0)
    expect(size + 1 - outstanding).toBeLessThanOrEqual(5 * 2000)
  })
}

test.for([
  ['retries with 30 KB errors', 2000],
  ['pushes after a 60 KB result', 10_000],
  ['a key replaced after each failure', 4000],
  ['a damaged page of jobs', 50_000],
])('%s, %i of them', PATIENCE, async ([name, size]) => {
  expect((await runCase(name, size)).largestWriteBytes).toBeLessThan(8 * MIB)
})
