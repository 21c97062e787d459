// Runs Durable Objects in local workerd under production's rules. See scope.ts.
import { applyAlarmRules, realAlarm, ringStrictly } from './alarms.ts'
import { freezeClock } from './clock.ts'
import { EVICTED, Life, lives } from './scope.ts'
import { limitBindings, limitFetch } from './subrequests.ts'

freezeClock()
limitFetch()

function stepOnStorage(life: Life) {
  const { storage } = life.ctx
  const exec = storage.sql.exec.bind(storage.sql)
  const sync = storage.sync.bind(storage)
  storage.sql.exec = (...args) => {
    life.step()
    return exec(...args)
  }
  storage.sync = () => sync().then(() => life.step())
}

function asEvent(life: Life, depth: number, run: () => unknown) {
  life.beginEvent(depth)
  life.tick()
  return lives.run(life, run)
}

/** Export `strict(YourClass)` in place of the class. */
export function strict(Base) {
  class Strict extends Base {
    callAtDepth(depth: number, method: string, args: unknown[]) {
      return asEvent(lifeOf.get(this.ctx), depth, () => this[method](...args))
    }

    /** Evicts the object after this many more steps, or now. */
    evict(steps = 0) {
      if (steps === 0) this.ctx.abort(EVICTED)
      lifeOf.get(this.ctx).stepsLeft = steps
    }

    /** Calls off an eviction. Returns how many steps were left. */
    spare() {
      const life = lifeOf.get(this.ctx)
      const { stepsLeft } = life
      life.stepsLeft = Infinity
      return stepsLeft
    }

    realAlarm() {
      return realAlarm(this.ctx.storage, 'getAlarm')
    }

    /** As the platform does after the sixth retry, without the two minutes' wait. */
    async dropAlarmAndEvict() {
      await realAlarm(this.ctx.storage, 'deleteAlarm')
      await this.ctx.storage.sync()
      this.evict()
    }
  }
  const lifeOf = new WeakMap<object, Life>()

  return class extends Strict {
    // biome-ignore lint/correctness/noUnreachableSuper: it constructs its base inside `run`.
    constructor(ctx, env) {
      const life = new Life(ctx)
      lifeOf.set(ctx, life)
      applyAlarmRules(life)
      stepOnStorage(life)
      const object = lives.run(life, () => Reflect.construct(Strict, [ctx, limitBindings(env)]))
      const alarm = object.alarm?.bind(object)
      if (alarm) object.alarm = (info) => lives.run(life, () => ringStrictly(life, alarm, info))
      for (const name of ['fetch', 'webSocketMessage', 'webSocketClose', 'webSocketError']) {
        const handler = object[name]?.bind(object)
        if (handler) object[name] = (...args) => asEvent(life, 1, () => handler(...args))
      }
      // biome-ignore lint/correctness/noConstructorReturn: see above.
      return object
    }
  }
}

/** Export `strictWorker(app)` as the default, so that its calls to objects follow the rules too. */
export function strictWorker(app) {
  return { fetch: (request, env, ctx) => app.fetch(request, limitBindings(env), ctx) }
}
