import { OUTCOME_GRACE_MS } from '@dueq/core/limits.ts'
import { interleave, type Results } from '../measure.ts'
import { figure, type Part } from '../report.ts'
import { backlogTable, featureTable, scaleTable } from '../shared-parts.ts'
import { freshName } from '../workloads/features.ts'
import type { Runner } from '../workloads/index.ts'
import type { Race, RaceName } from '../workloads/races.ts'
import { expectCount, perSecond, several } from '../workloads/tools.ts'
import { inChromium, type Tab } from './driver.ts'
import { inEngine } from './engines.ts'
import type { Durability, Interface } from './page.ts'

const OURS: Interface[] = ['dueq', 'dueq, no worker']
const PEERS = ['plain idb', 'Workbox', 'idb-queue', 'Workglow']

type Row = [label: string, name: RaceName, race: Race, target?: [required: number, goal: number]]

const MAIN_RACES: Row[] = [
  ['push, 64 in flight', 'push', { lanes: 64 }, [10, 25]],
  ['pop, 64 in flight', 'pop', { lanes: 64 }, [10, 25]],
  ['`work`, concurrency 64', 'work', { lanes: 64 }, [15, 40]],
  ['`work`, concurrency 1', 'work', { backlog: 3000 }, [1.5, 2]],
  ['`pushMany` of 1,000', 'push', { batch: 1000 }, [5, 15]],
  ['`popMany` of 1,000', 'pop', { batch: 1000, backlog: 30_000 }, [15, 40]],
]

const SINGLE_CALLS: Row[] = [
  ['one awaited push', 'push', {}],
  ['one awaited pop', 'pop', { backlog: 3000 }],
]

const SIZES: Row[] = (
  [
    ['20 B', 20, 20_000],
    ['2 KB', 2000, 10_000],
    ['1 MB', 1e6, 64],
  ] as const
).flatMap(([size, bytes, backlog]): Row[] => [
  [`push of ${size}`, 'push', { lanes: bytes < 1e6 ? 64 : 8, bytes }],
  [`pop of ${size}`, 'pop', { lanes: bytes < 1e6 ? 64 : 8, bytes, backlog }],
])

/** One call at a time waits on the machine's scheduler, which makes its rounds differ the most. */
function roundsFor({ lanes, batch }: Race, rounds: number): number {
  return lanes || batch ? rounds : 2 * rounds + 1
}

async function runRows(
  tab: Tab,
  rows: Row[],
  contestants: string[],
  rounds: number,
  durabilityOf: (who: string) => Durability = () => 'strict',
): Promise<[string, Results][]> {
  const table: [string, Results][] = []
  for (const [label, name, race] of rows) {
    const run = (who: string) =>
      tab('race', who.replace(' (relaxed)', ''), durabilityOf(who), name, race)
    table.push([label, await interleave(contestants, roundsFor(race, rounds), run)])
  }
  return table
}

function runnerIn(tab: Tab, through: Interface): Runner {
  return (name, settings) => tab('workload', through, name, settings as never)
}

const peers: Part = ({ report, rounds }) =>
  inChromium(async (newTab) => {
    const table = await runRows(await newTab(), MAIN_RACES, [...OURS, ...PEERS], rounds)
    report.races('Chromium, all strict: jobs a second', [...OURS, ...PEERS], table)
    for (const [at, [label, results]] of table.entries()) {
      const [required = 1, goal = 1] = MAIN_RACES[at]?.[3] ?? []
      report.ratio({ workload: `Browser: ${label}`, required, goal }, results, { peers: PEERS })
    }
  })

const single: Part = ({ report, rounds }) =>
  inChromium(async (newTab) => {
    const tab = await newTab()
    const contestants = [...OURS, 'bare put', 'plain idb']
    const table: [string, Results][] = []
    for (const [label, name, race] of SINGLE_CALLS) {
      const results = await interleave(contestants, roundsFor(race, rounds), (who) =>
        tab('race', who, 'strict', who === 'bare put' ? 'push' : name, race),
      )
      table.push([label, results])
      const target = { workload: `Browser: ${label}`, required: 0.8, goal: 0.95 }
      report.ratio(target, results, { peers: ['bare put'] })
    }
    report.races('Chromium, single calls, all strict: calls a second', contestants, table)
  })

const defaults: Part = ({ report, rounds }) =>
  inChromium(async (newTab) => {
    const contestants = ['dueq', ...['dueq', ...PEERS].map((who) => `${who} (relaxed)`)]
    const durabilityOf = (who: string): Durability => (who === 'dueq' ? 'strict' : 'relaxed')
    const rows = [...SINGLE_CALLS, ...MAIN_RACES]
    const table = await runRows(
      await newTab(),
      rows,
      contestants,
      Math.min(rounds, 3),
      durabilityOf,
    )
    report.races('Chromium, each at its own default durability: jobs a second', contestants, table)
  })

const sizes: Part = ({ report, rounds }) =>
  inChromium(async (newTab) => {
    const contestants = [...OURS, 'plain idb']
    const table = await runRows(await newTab(), SIZES, contestants, Math.min(rounds, 3))
    report.races(
      'Chromium, item sizes, 64 in flight (8 at 1 MB): jobs a second',
      contestants,
      table,
    )
  })

const tabs: Part = ({ report, rounds }) =>
  inChromium(async (newTab) => {
    const all = await Promise.all(several(8, newTab))
    const contestants = [...OURS, 'plain idb' as const]
    const table: [string, Results][] = []
    for (const count of [1, 8]) {
      const results = await interleave(contestants, Math.min(rounds, 3), async (who) => {
        const [name, jobs] = [freshName(), who === 'plain idb' ? 800 : 4000]
        const rate = await perSecond(jobs, async () => {
          const shares = all.slice(0, count).map((tab) => tab('share', who, name, jobs / count))
          expectCount(
            (await Promise.all(shares)).reduce((a, b) => a + b),
            jobs,
            'jobs popped',
          )
        })
        return { rate }
      })
      table.push([count === 1 ? '1 tab' : `${count} tabs`, results])
    }
    report.races(
      'Chromium, pushed and popped, 8 in flight in each tab: jobs a second',
      contestants,
      table,
    )
  })

const shuffled: Part = async ({ report, largeJobs }) => {
  const contestants = ['dueq', 'plain idb']
  const results = await interleave(contestants, 1, (who) =>
    inChromium(async (newTab) =>
      (await newTab())('race', who, 'strict', 'shuffled', { backlog: largeJobs }),
    ),
  )
  const subject = `${figure(largeJobs)} in random order`
  const rows = ['push', 'take'].map((name): [string, Results, string] => [name, results, name])
  report.races(`Chromium, ${subject}, 1,000 a call: jobs a second`, contestants, rows)
  for (const [name] of rows) {
    const target = { workload: `Browser: ${subject}, ${name}`, required: 1, goal: 5 }
    report.ratio(target, results, { peers: ['plain idb'], name })
  }
}

const engines: Part = async ({ report, rounds }) => {
  const contestants = [...OURS, 'plain idb']
  for (const engine of ['Firefox', 'WebKit'] as const) {
    const rows = [...SINGLE_CALLS, ...MAIN_RACES]
    const table = await inEngine(engine, (tab) =>
      runRows(tab, rows, contestants, Math.min(rounds, 3)),
    )
    const storage = engine === 'WebKit' ? 'IndexedDB in memory' : 'all strict'
    report.races(`${engine}, ${storage}: jobs a second`, contestants, table)
  }
}

const features: Part = (bench) =>
  inChromium(async (newTab) => {
    const tab = await newTab()
    const runners = Object.fromEntries(OURS.map((through) => [through, runnerIn(tab, through)]))
    await featureTable(bench, 'Chromium', runners)
  })

const backlog: Part = (bench) =>
  inChromium(async (newTab) => backlogTable(bench, 'Browser', runnerIn(await newTab(), 'dueq')))

const scale: Part = (bench) =>
  inChromium(async (newTab) => {
    const tab = await newTab()
    await scaleTable(bench, 'Browser', {
      run: runnerIn(tab, 'dueq'),
      runCold: runnerIn(tab, 'dueq, no worker'),
      async megabytesAfterWindow(name) {
        await tab('skipTime', OUTCOME_GRACE_MS)
        await runnerIn(tab, 'dueq, no worker')('idle', { name })
        return (await tab('storedMegabytes', name)).megabytes as number
      },
    })
  })

const heap: Part = async ({ report, largeJobs }) => {
  const rows: string[][] = []
  let measured = 0
  for (const jobs of [largeJobs / 10, largeJobs]) {
    const settings = { name: freshName(), jobs } as never
    const figures = await inChromium(async (newTab) => (await newTab())('heap', 'grow', settings))
    measured = figures.megabytes as number
    rows.push([figure(jobs), figure(measured)])
  }
  report.table('Chromium: most live heap while pushing in random order', ['Jobs', 'MB'], rows)
  const workload = `Browser: engine heap with ${figure(largeJobs)} waiting`
  report.targets.push({ workload, measured, required: 64, goal: 32, unit: ' MB', isCeiling: true })
}

export const BROWSER_PARTS = {
  peers,
  single,
  shuffled,
  defaults,
  sizes,
  tabs,
  features,
  backlog,
  scale,
  heap,
  engines,
}
