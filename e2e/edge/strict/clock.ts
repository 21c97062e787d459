// The clock advances only after I/O (/workers/runtime-apis/performance/). Here that is an event, a
// timer or a subrequest. A wait for storage is not, as it need not take a millisecond.
import { lives, realNow } from './scope.ts'

export function freezeClock() {
  Date.now = () => {
    const life = lives.getStore()
    if (!life) return realNow()
    life.now ??= realNow()
    return life.now
  }
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => new target(...(args.length > 0 ? args : [Date.now()])),
  })
  const setRealTimeout = setTimeout
  globalThis.setTimeout = (callback, delayMs, ...args) => {
    const life = lives.getStore()
    const fire = () => {
      life?.tick()
      callback(...args)
    }
    return setRealTimeout(fire, delayMs)
  }
}
