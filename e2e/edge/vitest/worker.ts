import { DurableObject } from 'cloudflare:workers'
import { attachQueue } from '@dueq/edge/object/attach.ts'

export class Shop extends DurableObject {
  done = []
  jobs = attachQueue(this.ctx, { handle: (item) => void this.done.push(item) })

  order(item, options) {
    this.jobs.pushSync(item, options)
  }

  shipped() {
    return this.done
  }
}
