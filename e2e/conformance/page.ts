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

  /** The one put of a commit fails, as it would past the quota. */
  async refusedPut() {
    await using queue = openQueue<string>('refused put', { worker: false })
    const { put, add } = IDBObjectStore.prototype
    let lastKey: IDBValidKey | undefined
    IDBObjectStore.prototype.put = function (value, key) {
      lastKey = key
      return put.call(this, value, key)
    }
    await queue.push('kept')
    IDBObjectStore.prototype.put = function (value) {
      IDBObjectStore.prototype.put = put
      return add.call(this, value, lastKey)
    }
    const { code, cause } = await queue.push('refused').catch((error) => error)
    return { code, cause: cause?.name, items: await queue.popMany(9) }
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
