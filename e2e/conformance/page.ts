// What runs in each tab. The address names a task, whose outcome is posted back to the server.
import { IdbStore } from '@dueq/idb/store.ts'
import { listQueues, openQueue } from 'dueq/browser'
import { storeCases } from 'dueq/testing'
import { LOCAL_SIZES } from '../../packages/core/conformance/backend.ts'
import { range } from '../../packages/core/conformance/helpers.ts'
import { type CaseResult, resultOf, runSuite } from '../../packages/core/conformance/run.ts'

const query = Object.fromEntries(new URLSearchParams(location.search))
if (query.transport === 'direct') Reflect.deleteProperty(window, 'SharedWorker')

const uncaught: CaseResult[] = []
const note = (error: unknown) =>
  uncaught.push({ name: 'uncaught', elapsedMs: 0, error: `${error}\n${(error as Error)?.stack}` })
addEventListener('error', ({ error }) => note(error))
addEventListener('unhandledrejection', ({ reason }) => note(reason))

const TASKS: Record<string, () => Promise<unknown>> = {
  async queue() {
    const transports = [query.transport as 'direct' | 'shared-worker']
    const list = (prefix: string) => listQueues({ prefix })
    const backend = { ...LOCAL_SIZES, transports, open: openQueue, listQueues: list }
    return [...(await runSuite(backend, query.only)), ...uncaught]
  },

  async store() {
    const results: CaseResult[] = []
    for (const { name, run } of storeCases) {
      results.push(await resultOf(name, () => run(() => new IdbStore(`store: ${name}`))))
    }
    return [...results, ...uncaught]
  },

  /** A worker in a burst takes turns with an engine that it has not heard of. */
  async burst() {
    const appends: string[] = []
    const tally = new BroadcastChannel('appends')
    tally.onmessage = ({ data }) => appends.push(data)
    const worker = () => new SharedWorker('/deaf-worker.js', { type: 'module' })
    await using deaf = openQueue<number>('burst', { worker })
    await using other = openQueue<number>('burst', { worker: false })
    let pushed = 0
    while (appends.length === 0) await deaf.push(pushed++)
    // The last is enough for two checkpoints.
    for (const commits of [1, 2, 300]) {
      for (const _ of range(commits)) await other.push(pushed++)
      for (const _ of range(3)) await deaf.push(pushed++)
    }
    const popped = await other.popMany(9999)
    tally.close()
    return { pushed, popped, refused: appends.filter((each) => each === 'refused').length }
  },

  /** Pushes this tab's share of the numbers, and pops until all tabs together have had them all. */
  async share() {
    const [tab, tabs, each] = [query.tab, query.tabs, query.each].map(Number)
    await using queue = openQueue<number>(`shared by ${query.transport}`)
    const { transport } = await queue.stats()
    // Posted, since a browser may hold back a GET until another tab's is answered.
    await fetch('/start', { method: 'POST' })
    const popped: number[] = []
    const push = async (): Promise<void> => {
      for (const round of range(each / 10)) {
        await Promise.all(range(10).map((at) => queue.push(tab * each + 10 * round + at)))
      }
    }
    const pop = async (): Promise<void> => {
      while ((await queue.stats()).totals.done < tabs * each) {
        const items = await Promise.all(range(10).map(() => queue.pop({ wait: 100 })))
        popped.push(...items.filter((item) => item !== undefined))
      }
    }
    await Promise.all([push(), pop()])
    return { transport, popped, uncaught }
  },
}

const report = (outcome: object) =>
  fetch(`/report/${query.id}`, { method: 'POST', body: JSON.stringify(outcome) })
TASKS[query.task]().then(
  (value) => report({ value }),
  (error) => report({ error: `${error}\n${error?.stack}` }),
)
