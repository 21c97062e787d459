// Objects that do nothing with their jobs, and count what Cloudflare would bill them for.
import { DurableObject } from 'cloudflare:workers'
import { attachQueue, openQueue, QueueObject } from 'dueq/edge'
import { strict } from '../strict/strict.ts'
import { Meter } from './meter.ts'
import { nameOf, note, probes, sleep } from './probes.ts'

export default probes

/** By name, over all of an object's lives. */
const bills = {}

const billed = (Base) =>
  strict(
    class extends Base {
      constructor(ctx, env) {
        const meter = new Meter(ctx.storage)
        super(ctx, env)
        bills[nameOf(ctx)] ??= { meters: [], requests: 0 }
        const bill = bills[nameOf(ctx)]
        bill.meters.push(meter)
        for (const name of ['alarm', 'dueqCall', 'order']) {
          const method = this[name]?.bind(this)
          if (!method) continue
          this[name] = (...args) => {
            bill.requests++
            return method(...args)
          }
        }
      }

      journal() {
        const query = "SELECT count(*) AS count FROM dueq_records WHERE key >= 'z/'"
        return this.ctx.storage.sql.exec(query).one().count
      }
    },
  )

export const Handled = billed(
  class extends QueueObject {
    handleMany(items) {
      note(this.ctx, items.length)
    }
  },
)

export const OneByOne = billed(
  class extends QueueObject {
    handle() {
      note(this.ctx, 1)
    }
  },
)

export const SideBySide = billed(
  class extends QueueObject {
    workOptions = { concurrency: 8 }

    handle() {
      note(this.ctx, 1)
    }
  },
)

export const Attached = billed(
  class extends DurableObject {
    jobs = attachQueue(this.ctx, { handleMany: (items) => note(this.ctx, items.length) })

    order(items) {
      for (const item of items) this.jobs.pushSync(item)
    }
  },
)

/** Stands for the Worker that pushes. */
export const Caller = strict(
  class extends DurableObject {
    async push(binding: string, name: string, count: number, pauseMs: number) {
      const items = Array(count).fill('x'.repeat(200))
      const namespace = this.env[binding]
      if (binding === 'Attached') await namespace.getByName(name).order(items)
      else await openQueue(name, { namespace }).pushMany(items)
      await sleep(pauseMs)
    }

    async bill(binding: string, name: string) {
      const journal = await this.env[binding].getByName(name).journal()
      const { meters, requests } = bills[name]
      const sum = (field: string) => meters.reduce((all, meter) => all + meter.read()[field], 0)
      return { rows: sum('rows'), alarms: sum('alarms'), requests, journal }
    }
  },
)
