// Durable Objects with attachQueue, under production's rules.
import { DurableObject } from 'cloudflare:workers'
import { attachQueue } from 'dueq/edge'
import { strict } from '../strict/strict.ts'
import { flags, nameOf, note, probes } from './probes.ts'
import { withShop } from './shop.ts'

export default probes

export const Shop = strict(
  withShop(
    class extends DurableObject {
      jobs = attachQueue(this.ctx, {
        handle: (item) => note(this.ctx, item),
        workOptions: { names: ['run'] },
        queueOptions: { onError: ({ code }) => note(this.ctx, `error ${code}`) },
      })

      add(item, options) {
        this.jobs.pushSync(item, options)
      }
    },
  ),
)

class Reminder extends DurableObject {
  constructor(ctx, env) {
    super(ctx, env)
    if (flags[nameOf(ctx)] === 'early') this.remind(300)
  }

  remind(inMs: number) {
    return this.ctx.storage.setAlarm(Date.now() + inMs)
  }

  alarm() {
    note(this.ctx, 'alarm')
  }
}

/** Gets its queue once its flag is set, as by a deploy. */
export const Upgraded = strict(
  class extends Reminder {
    jobs =
      flags[nameOf(this.ctx)] && attachQueue(this.ctx, { handle: (item) => note(this.ctx, item) })

    add(item, options) {
      this.jobs.pushSync(item, options)
    }
  },
)

/** Has no alarm method, and makes mistakes on request. */
export const Bare = strict(
  class extends DurableObject {
    jobs = attachQueue(this.ctx, { handle: (item) => note(this.ctx, item) })

    add(item, options) {
      this.jobs.pushSync(item, options)
    }

    attach(what: string, options) {
      attachQueue(what === 'ctx' ? this.ctx : this, options)
    }
  },
)
