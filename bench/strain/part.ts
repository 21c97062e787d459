import { figure, type Part } from '../report.ts'
import { ENDINGS } from './cases.ts'
import { runCase } from './run-case.ts'

const endings = Object.keys(ENDINGS)

/** Each case runs at this size, and at ten times that. */
const SIZES: [name: string, size: number][] = [
  ...endings.map((ending): [string, number] => [`children, ${ending}`, 100_000]),
  ...endings.map((ending): [string, number] => [`chain, ${ending}`, 20_000]),
  ['retries with 30 KB errors', 2000],
  ['pushes after a 60 KB result', 10_000],
  ['100 pops, 1 name', 50_000],
  ['100 pops, 300 names', 50_000],
  ['100 pops, 1,000 names', 50_000],
  ['100 pops, 3 of 1,000 names', 50_000],
  ['a key replaced after each failure', 4000],
  ['pending results', 30_000],
  ['waiting pops', 3000],
  ['an export of ready names', 1500],
  ['an export of schedules of 10 KB', 2600],
  ['a damaged page of jobs', 50_000],
]

export const strain: Part = async ({ report }) => {
  const rows: string[][] = []
  let cascadeWaitMs = 0
  for (const [name, size] of SIZES) {
    const runs = [await runCase(name, size), await runCase(name, 10 * size)]
    const both = (of: (run: (typeof runs)[number]) => number): string =>
      runs.map((run) => figure(of(run))).join(' → ')
    const waits = runs.map(({ waitMs }) => waitMs)
    if (/^(children|chain)/.test(name)) cascadeWaitMs = Math.max(cascadeWaitMs, ...waits)
    const heap = both(({ heapBytes }) => heapBytes / 1e6)
    rows.push([name, figure(size), both(({ ms }) => ms), heap, both(({ waitMs }) => waitMs)])
  }
  const head = ['Case', 'Size', 'Time, ms', 'Most heap, MB', "Another call's longest wait, ms"]
  report.table('Node with 128 MB: each case at its size → at ten times that', head, rows)
  const workload = 'Longest wait of another call during a cascade'
  report.targets.push({
    workload,
    measured: cascadeWaitMs,
    required: 250,
    goal: 100,
    unit: ' ms',
    isCeiling: true,
  })
}
