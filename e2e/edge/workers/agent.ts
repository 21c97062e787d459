// A real Agent from Cloudflare's `agents` package, with a queue beside its own schedules.
import { Agent } from 'agents'
import { attachQueue } from 'dueq/edge'

export class Shop extends Agent {
  jobs = attachQueue(this.ctx, { handle: (item) => this.ship(item) })

  async onStart() {
    this.hasStarted = true
    this.sql`CREATE TABLE IF NOT EXISTS orders (id TEXT PRIMARY KEY)`
    await this.jobs.schedule('stocktake', { every: '1 day', item: 'stocktake' })
  }

  async ship(id: string) {
    this.setState({ shipped: id })
    await this.tell(this.hasStarted ? `job ${id}` : 'a job before onStart')
    if (id === 'chained') await this.schedule(1, 'tell', 'schedule from a job')
  }

  async tell(line: string) {
    await (await fetch(this.env.LOG_URL, { method: 'POST', body: line })).text()
  }

  async onRequest(request: Request) {
    const { order, delay, remindIn, cancel, destroy } = await request.json()
    if (order) {
      this.ctx.storage.transactionSync(() => {
        this.jobs.pushSync(order, { delay })
        this.sql`INSERT INTO orders VALUES (${order})`
      })
    }
    if (remindIn) {
      const { id } = await this.schedule(remindIn, 'tell', `schedule ${remindIn}`)
      if (cancel) await this.cancelSchedule(id)
    }
    if (destroy) await this.destroy()
    return Response.json(destroy ? null : await this.jobs.count())
  }
}

export default {
  fetch: (request, env) => env.Shop.getByName(new URL(request.url).pathname).fetch(request),
}
