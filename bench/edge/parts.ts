import { OUTCOME_GRACE_MS } from '@dueq/core/limits.ts'
import { openQueue } from 'dueq/client'
import { type Edge, type EdgeOptions, startEdge } from '../../e2e/support/edge.ts'
import { inChromium } from '../browser/driver.ts'
import { interleave, median, type Results, samplesOf } from '../measure.ts'
import { cell, figure, type Part } from '../report.ts'
import { backlogTable, featureTable, scaleTable } from '../shared-parts.ts'
import { asContestant, type Contestant, type Item } from '../workloads/contestant.ts'
import { freshName, type Open } from '../workloads/features.ts'
import { type Runner, runnerOn } from '../workloads/index.ts'
import { type Race, type RaceName, runRace } from '../workloads/races.ts'
import { type Figures, pause } from '../workloads/tools.ts'

const TOKEN = 'benchmark-token-on-loopback-only'
const TIDYING_MS = 10_000
const HEAP_LIMITS_MB = [32, 48, 64, 96, 128]
const DOLLARS_PER_MILLION = { rows: 1, requests: 0.15, cloudflareQueues: 1.2 }

async function atEdge<T>(
  use: (edge: Edge) => Promise<T>,
  options: Partial<EdgeOptions> = {},
): Promise<T> {
  const edge = await startEdge({
    entry: 'bench/peers/edge.js',
    objects: {
      QUEUES: 'MeteredQueue',
      HANDLING: 'HandlingQueue',
      PLAIN: 'PlainObject',
      AGENTS: 'AgentsQueue',
      ACTORS: 'ActorsQueue',
    },
    vars: { DUEQ_TOKEN: TOKEN },
    ...options,
  })
  return use(edge).finally(() => edge.kill())
}

async function post<T>(url: string, body: unknown): Promise<T> {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) })
  if (!response.ok) throw new Error(`${url} answered ${response.status}`)
  return response.json() as Promise<T>
}

/** Runs one of the commands in worker/main.ts. */
function inWorker<T = Figures>(edge: Edge, command: string, ...args: unknown[]): Promise<T> {
  return post(`${edge.url}/bench/${command}`, args)
}

function opener({ url }: Edge, through: string): Open {
  const transport = through === 'HTTP' ? 'http' : 'websocket'
  return (name) => openQueue<Item>(name, { url, token: TOKEN, transport })
}

function runner(edge: Edge, through: string): Runner {
  if (through !== 'RPC') return runnerOn(opener(edge, through))
  return (name, settings) => inWorker(edge, 'workload', name, settings)
}

function plainOverHttp({ url }: Edge): Contestant {
  const base = `${url}/plain/${freshName()}`
  return {
    push: (item) => post(`${base}/push`, [item]),
    pushMany: (items) => post(`${base}/push`, items),
    pop: async () => (await post<Item[]>(`${base}/pop`, 1))[0],
    popMany: (count) => post(`${base}/pop`, count),
    count: () => post(`${base}/count`, null),
    destroy: async () => {},
  }
}

function race(edge: Edge, who: string, name: RaceName, settings: Race): Promise<Figures> {
  if (who.endsWith('RPC')) return inWorker(edge, 'race', who, name, settings)
  const isPlain = who === 'plain object, HTTP'
  const queue = isPlain ? plainOverHttp(edge) : asContestant(opener(edge, who)(freshName()))
  return runRace(queue, name, settings)
}

const RACES: [string, RaceName, Race][] = [
  ['push, 64 in flight', 'push', { lanes: 64 }],
  ['pop, 64 in flight', 'pop', { lanes: 64 }],
  ['`work`, concurrency 64', 'work', { lanes: 64 }],
  ['one awaited push', 'push', {}],
  ['one awaited pop', 'pop', { backlog: 3000 }],
  ['`pushMany` of 1,000', 'push', { batch: 1000 }],
  ['`popMany` of 1,000', 'pop', { batch: 1000, backlog: 30_000 }],
  ['push of 20 B, 64 in flight', 'push', { lanes: 64, bytes: 20 }],
  ['push of 2 KB, 64 in flight', 'push', { lanes: 64, bytes: 2000 }],
  ['pop of 2 KB, 64 in flight', 'pop', { lanes: 64, bytes: 2000, backlog: 10_000 }],
  ['push of 1 MB, 8 in flight', 'push', { lanes: 8, bytes: 1e6 }],
  ['pop of 1 MB, 8 in flight', 'pop', { lanes: 8, bytes: 1e6, backlog: 64 }],
]

const remote: Part = async ({ report, rounds }) => {
  const contestants = ['WebSocket', 'HTTP', 'plain object, HTTP', 'RPC', 'plain object, RPC']
  const table: [string, Results][] = []
  for (const [at, [label, name, settings]] of RACES.entries()) {
    const isTarget = at < 2
    const results = await atEdge((edge) =>
      interleave(contestants, isTarget ? rounds : Math.min(rounds, 3), (who) =>
        race(edge, who, name, settings),
      ),
    )
    table.push([label, results])
    for (const who of isTarget ? ['WebSocket', 'HTTP', 'RPC'] : []) {
      const target = { workload: `Edge: ${who} ${label}`, required: 10, goal: 50 }
      report.ratio(target, results, {
        who,
        peers: [`plain object, ${who === 'RPC' ? who : 'HTTP'}`],
      })
    }
  }
  report.races('workerd, from Node and from a Worker: jobs a second', contestants, table)
}

function costRow(label: string, results: Results, who: string): string[] {
  const [rows = 0, alarms = 0, requests = 0] = ['rows', 'alarms', 'requests'].map((name) =>
    median(samplesOf(results, who, name)),
  )
  const dollars =
    rows * DOLLARS_PER_MILLION.rows + (alarms + requests) * DOLLARS_PER_MILLION.requests
  return [label, figure(rows), figure(alarms), figure(requests), `$${dollars.toFixed(2)}`]
}

const inside: Part = ({ report, rounds }) =>
  atEdge(async (edge) => {
    const packages = ['agents/queue', 'actors/alarms']
    const peers = [...packages, 'plain object']
    const contestants = ['dueq', ...peers, 'plain object, claiming 100 at once']
    const table: [string, Results][] = []
    const costs: string[][] = []
    for (const [batch, required, goal] of [
      [1, 2, 3],
      [100, 30, 80],
    ] as const) {
      const results = await interleave(contestants, rounds, (who) => {
        const jobs = batch === 1 || packages.includes(who) ? 3000 : 30_000
        return inWorker(edge, 'pushAndHandle', who, batch, jobs)
      })
      const label = `pushed and handled, ${batch} a call`
      table.push([label, results])
      const target = { workload: `Edge: ${label}`, required, goal }
      report.ratio(target, results, { peers })
      // The targets were set against this one.
      report.ratio(target, results, { peers: ['agents/queue'] })
      for (const who of contestants) costs.push(costRow(`${who}: ${label}`, results, who))

      const trips = await interleave(['dueq'], 1, () => inWorker(edge, 'roundTrips', batch))
      costs.push(
        costRow(`dueq: pushed, reserved and acknowledged by RPC, ${batch} a call`, trips, 'dueq'),
      )
      if (batch === 1) continue
      const measured = median(samplesOf(trips, 'dueq', 'rows'))
      const workload = 'Edge: rows written a job, 100 a call'
      report.targets.push({
        workload,
        measured,
        required: 0.1,
        goal: 0.05,
        unit: '',
        isCeiling: true,
      })
    }
    report.races('workerd, handled inside the object: jobs a second', contestants, table)
    costs.push([
      'Cloudflare Queues, by its price list',
      '',
      '',
      '',
      `$${DOLLARS_PER_MILLION.cloudflareQueues.toFixed(2)}`,
    ])
    report.table(
      'workerd: cost of a job',
      ['', 'Rows', 'Alarms', 'Requests', 'A million jobs'],
      costs,
    )
  })

const features: Part = (bench) =>
  atEdge((edge) => {
    const runners = ['WebSocket', 'HTTP', 'RPC'].map((through) => [through, runner(edge, through)])
    return featureTable(bench, 'workerd', Object.fromEntries(runners))
  })

const backlog: Part = (bench) => atEdge((edge) => backlogTable(bench, 'Edge', runner(edge, 'HTTP')))

const scale: Part = (bench) =>
  atEdge((edge) => {
    const run = runner(edge, 'HTTP')
    return scaleTable(bench, 'Edge', {
      run,
      async runCold(name, settings) {
        await edge.restart()
        // So that the time is that of opening the queue, and not of starting the Worker.
        await run('openAndTake', await oneJob(edge))
        return run(name, settings)
      },
      async megabytesAfterWindow(name) {
        // No call comes meanwhile: the object's alarm does the tidying.
        await pause(OUTCOME_GRACE_MS + TIDYING_MS)
        return inWorker<number>(edge, 'megabytes', name)
      },
    })
  })

async function oneJob(edge: Edge): Promise<never> {
  const name = freshName()
  await runner(edge, 'HTTP')('grow', { name, jobs: 1 })
  return { name } as never
}

/** A Worker cannot read its heap. So this finds the least limit under which workerd gets through. */
const heap: Part = async ({ report, largeJobs }) => {
  const fitsIn = (megabytes: number): Promise<boolean> =>
    atEdge(
      (edge) =>
        runner(edge, 'RPC')('grow', { name: freshName(), jobs: largeJobs }).then(
          () => true,
          (error) => {
            if (/out of memory|heap limit/i.test(edge.output())) return false
            throw error
          },
        ),
      {
        entry: 'bench/edge/worker/main.ts',
        objects: { QUEUES: 'MeteredQueue' },
        v8Flags: [`--max-heap-size=${megabytes}`],
        quiet: true,
      },
    )
  let measured = Infinity
  for (const megabytes of HEAP_LIMITS_MB) {
    if (!(await fitsIn(megabytes))) continue
    measured = megabytes
    break
  }
  const workload = `Edge: heap limit that is enough to push ${figure(largeJobs)}`
  report.targets.push({ workload, measured, required: 64, goal: 32, unit: ' MB', isCeiling: true })
}

const forward: Part = ({ report, rounds }) =>
  atEdge((edge) =>
    inChromium(async (newTab) => {
      const tab = await newTab()
      const results = await interleave(['dueq'], Math.min(rounds, 3), () =>
        tab('forward', edge.url, TOKEN),
      )
      const rows = [['`forward`', cell(samplesOf(results, 'dueq'))]]
      report.table('Chromium to workerd: jobs a second', ['Workload', 'dueq'], rows)
    }),
  )

export const EDGE_PARTS = {
  'edge-inside': inside,
  'edge-remote': remote,
  'edge-features': features,
  'edge-backlog': backlog,
  'edge-scale': scale,
  'edge-heap': heap,
  forward,
}
